"""The best connected graph as an integer program for OR-tools' CP-SAT."""

from collections import defaultdict
from typing import Any

import numpy as np
from exactsmatch import SolverError
from ortools.sat.python import cp_model

from .arcs import Candidates, Floats, Subgraph, whole_numbers

type Variable = Any  # CP-SAT's, which has no type stubs


def solve_connected(
    arcs: Candidates, tops: Floats, time_limit: float
) -> tuple[Subgraph | None, bool]:
    """The best connected graph, if one is found in time, and whether it is proven to be the best.

    A positive arc without rivals belongs in any graph that touches it. So the words that such
    arcs join form a *part*, which is taken or left as a whole. That leaves few choices.
    """
    may_be_top = np.isfinite(tops)
    scores = whole_numbers(np.concatenate([np.where(may_be_top, tops, 0), arcs.score]))
    top_scores, arc_scores = np.split(scores, [len(tops)])
    is_sure = (arcs.score > 0) & ~arcs.has_rival()
    part = arcs.take(is_sure).parts(len(tops))
    is_open = ~is_sure & ((arcs.score > 0) | (part[arcs.head] != part[arcs.dependent]))
    choices = arcs.take(is_open)
    ends = list(zip(part[choices.head].tolist(), part[choices.dependent].tolist(), strict=True))
    top_of = {
        int(part[word]): int(word) for word in np.argsort(tops, stable=True) if may_be_top[word]
    }
    parts = sorted({*top_of, *part[arcs.head].tolist(), *part[arcs.dependent].tolist()})

    model = cp_model.CpModel()
    has_arc = [model.new_bool_var("") for _ in ends]
    has_part = {one: model.new_bool_var("") for one in parts}
    has_top = {one: model.new_bool_var("") for one in top_of}
    _forbid_rivals(model, choices, has_arc)
    _require_tree(model, ends, has_arc, has_part, has_top)
    worth = np.bincount(part[arcs.head[is_sure]], arc_scores[is_sure], len(tops)).astype(np.int64)
    model.maximize(
        cp_model.LinearExpr.weighted_sum(
            [*has_arc, *has_part.values(), *has_top.values()],
            np.concatenate(
                [arc_scores[is_open], worth[parts], top_scores[[*top_of.values()]]]
            ).tolist(),
        )
    )

    solver = _solver(time_limit)
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        return None, False
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise SolverError(f"OR-tools could not connect the arcs: {solver.status_name(status)}")
    taken_parts = [one for one in parts if solver.value(has_part[one])]
    is_taken = is_sure & np.isin(part[arcs.head], taken_parts)
    is_taken[is_open] = [solver.value(variable) for variable in has_arc]
    [top] = [word for one, word in top_of.items() if solver.value(has_top[one])]
    return Subgraph(arcs.take(is_taken), top), status == cp_model.OPTIMAL


def _forbid_rivals(model: cp_model.CpModel, arcs: Candidates, has_arc: list[Variable]) -> None:
    for groups in arcs.pair, arcs.slot:
        members = defaultdict(list)
        for group, variable in zip(groups.tolist(), has_arc, strict=True):
            members[group].append(variable)
        for rivals in members.values():
            if len(rivals) > 1:
                model.add_at_most_one(rivals)


def _require_tree(
    model: cp_model.CpModel,
    ends: list[tuple[int, int]],
    has_arc: list[Variable],
    has_part: dict[int, Variable],
    has_top: dict[int, Variable],
) -> None:
    """The parts are connected if each but the top's hangs, by an arc, from one less deep."""
    between = defaultdict(list)
    for (first, second), variable in zip(ends, has_arc, strict=True):
        model.add_implication(variable, has_part[first])
        if first != second:
            model.add_implication(variable, has_part[second])
            between[min(first, second), max(first, second)].append(variable)
    depth = {part: model.new_int_var(0, len(has_part), "") for part in has_part}
    supports = {part: [has_top[part]] if part in has_top else [] for part in has_part}
    for (first, second), links in between.items():
        directions = []
        for parent, child in (first, second), (second, first):
            hangs = model.new_bool_var("")
            model.add(depth[child] > depth[parent]).only_enforce_if(hangs)
            supports[child].append(hangs)
            directions.append(hangs)
        model.add(sum(directions) <= sum(links))
    for part, variable in has_part.items():
        model.add_exactly_one(~variable, *supports[part])
    model.add_exactly_one(has_top.values())


def _solver(time_limit: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    # One worker, and a clock that counts work done, give the same graph on every run.
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = time_limit
    solver.parameters.catch_sigint_signal = False  # or Ctrl-C would stop one sentence only
    # Most programs are so small that simplifying them takes longer than solving them.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 2
    return solver
