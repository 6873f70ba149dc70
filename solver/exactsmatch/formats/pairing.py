"""Finds each gold graph's prediction."""

from typing import Literal

from ..errors import InputError, quote
from .entry import Entry

PairedBy = Literal["id", "position"]


def pair_up(
    pred: list[Entry], gold: list[Entry], pair_by: str, sides: tuple[str, str]
) -> tuple[list[Entry | None], PairedBy]:
    """The predictions in gold order, with None for those that are missing."""
    side, gold_side = sides
    if not gold:
        raise _error(gold_side, "there are no graphs")
    in_pred, in_gold = _obstacle_to_ids(pred, side), _obstacle_to_ids(gold, gold_side)
    obstacle = in_pred or in_gold
    gold_ids = {entry.id for entry in gold}
    if pair_by == "auto":
        # A tuple file always names its sentences, so other names mean other sentences.
        named = all(entries and entries[0].format == "camr-tuples" for entries in (pred, gold))
        shared = named or any(entry.id in gold_ids for entry in pred)
        pair_by = "id" if shared and not obstacle else "position"
    if pair_by == "position":
        if len(pred) != len(gold):
            reason = f" (they cannot pair by id: {in_pred})" if in_pred and not in_gold else ""
            raise InputError(
                f"{side} has {len(pred):,} graphs and {gold_side} has {len(gold):,}; "
                f"to pair by position the numbers must be equal{reason}"
            )
        return list(pred), "position"
    if obstacle:
        raise obstacle
    for entry in pred:
        if entry.id not in gold_ids:
            raise _error(
                side, f"{gold_side} has no graph with the id {quote(entry.id)}", entry.line
            )
    by_id = {entry.id: entry for entry in pred}
    return [by_id.get(entry.id) for entry in gold], "id"


def _obstacle_to_ids(entries: list[Entry], side: str) -> InputError | None:
    seen = set()
    for entry in entries:
        if entry.id is None:
            return _error(side, "this graph has no id", entry.line)
        if entry.id in seen:
            return _error(side, f"the id {quote(entry.id)} is used twice", entry.line)
        seen.add(entry.id)
    return None


def _error(side: str, cause: str, line: int | None = None) -> InputError:
    error = InputError(cause, line=line)
    error.side = side
    return error
