"""Scores a small, easy pair at once. The process that does this needs no store and no workers."""

from collections.abc import Collection

import exactsmatch
from exactsmatch.metrics import METRICS
from exactsmatch.report.rendering import render
from exactsmatch.scoring.metric_names import base_of

from ..schema.bodies import PairBody, checked, fields_in_json
from .context import Layout

QUICK_BYTES = 16_384
QUICK_SECONDS = 0.05
QUICK_RESTARTS = 100
LONGEST_QUICK_ANSWER = 65_536


def score_quickly(content: bytes, layout: Layout, files: Collection[str] = ()) -> str | None:
    """The answer, or None if getting it would keep other requests waiting.

    `files` are the options for which the operator has named a file. This process reads none.
    """
    body = checked(PairBody, fields_in_json(content))
    is_graded = any(METRICS[name].is_graded for name in body["metrics"] or ())
    slow = body["solver"] != "auto" or body["certificate"] or is_graded
    if slow or body["restarts"] > QUICK_RESTARTS:
        return None
    body["time_limit"] = min(body["time_limit"], QUICK_SECONDS)
    result = exactsmatch.score(**body)
    for name, score in result.scores.items():
        if _reads_any(name, files):
            return None
        if not score.exact.optimal or (score.hill_climbing and not score.hill_climbing.complete):
            return None
    answer = render(result, *layout)
    return answer if len(answer) <= LONGEST_QUICK_ANSWER else None


def _reads_any(metric: str, files: Collection[str]) -> bool:
    configured = METRICS[base_of(metric) or metric]
    return any(key.replace("-", "_") in files for key in configured.signature_keys)


def warm_up() -> None:
    """Score something, so that the first real request finds everything loaded."""
    score_quickly(b'{"pred": "(a / a)", "gold": "(a / a)"}', Layout())
