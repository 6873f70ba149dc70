"""An integer program for OR-tools' CP-SAT: the best graph, with fines for loose pieces."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from ortools.sat.python import cp_model

from exactsmatch import SolverError

from .arcs import Candidates, Floats, Subgraph, whole_numbers

type Variable = Any  # CP-SAT's, which has no type stubs


class Solution(NamedTuple):
    """The best graph that was found, if any, and the deterministic seconds that this took."""

    graph: Subgraph | None
    pays_fine: bool
    is_proven: bool
    seconds: float


class Support(NamedTuple):
    """One way for a part to be in a tree: below a `parent`, or without one as a root."""

    parent: int | None
    is_used: Variable


def solve(arcs: Candidates, tops: Floats, fine: float, time_limit: float) -> Solution:
    """The best graph without rivals, if each piece that is cut off from the top costs a `fine`.

    A positive arc without rivals belongs in any graph that touches it. So the words that such
    arcs join form a *part*, which is taken or left as a whole. That leaves few choices.
    """
    arcs = arcs.take(np.argsort(-arcs.score, stable=True))
    is_sure = (arcs.score > 0) & ~arcs.has_rival()
    part = arcs.take(is_sure).parts(len(tops))
    is_open = ~is_sure & ((arcs.score > 0) | (part[arcs.head] != part[arcs.dependent]))
    choices = arcs.take(is_open)
    ends = list(zip(part[choices.head].tolist(), part[choices.dependent].tolist(), strict=True))
    # The words come from worst to best, so each part is left with its best top.
    top_of = {int(part[word]): int(word) for word in np.argsort(tops) if tops[word] > -np.inf}
    parts = sorted({*top_of, *part[arcs.head].tolist(), *part[arcs.dependent].tolist()})
    worth = np.bincount(part[arcs.head[is_sure]], arcs.score[is_sure], minlength=len(tops))

    model = cp_model.CpModel()
    has_arc = [model.new_bool_var("") for _ in ends]
    has_part = {one: model.new_bool_var("") for one in parts}
    has_top = {one: model.new_bool_var("") for one in top_of}
    is_fined = {one: model.new_bool_var("") for one in parts}
    model.add_exactly_one(has_top.values())
    _forbid_rivals(model, choices, has_arc)
    supports = _require_trees(model, ends, has_arc, has_part, [*has_top.items(), *is_fined.items()])
    # These follow from the rest, but tighten the bound: a cluster cannot hang from itself.
    for cluster in _clusters(ends):
        ways_in = [way for one in cluster for parent, way in supports[one] if parent not in cluster]
        model.add_bool_or(~has_part[max(cluster, key=worth.item)], *ways_in)
    variables = [*has_arc, *has_part.values(), *has_top.values(), *is_fined.values()]
    scores = [choices.score, worth[parts], tops[list(top_of.values())], np.full(len(parts), -fine)]
    coefficients = whole_numbers(np.concatenate(scores)).tolist()
    model.maximize(cp_model.LinearExpr.weighted_sum(variables, coefficients))

    solver = _solver(time_limit)
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        return Solution(None, pays_fine=False, is_proven=False, seconds=solver.deterministic_time)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise SolverError(f"OR-tools could not connect the arcs: {solver.status_name(status)}")
    is_part_taken = np.zeros(len(tops), bool)
    is_part_taken[parts] = [solver.value(variable) for variable in has_part.values()]
    is_taken = is_sure & is_part_taken[part[arcs.head]]
    is_taken[is_open] = [solver.value(variable) for variable in has_arc]
    [top] = [word for one, word in top_of.items() if solver.value(has_top[one])]
    return Solution(
        graph=Subgraph(arcs.take(is_taken), top),
        pays_fine=any(map(solver.value, is_fined.values())),
        is_proven=status == cp_model.OPTIMAL,
        seconds=solver.deterministic_time,
    )


def _forbid_rivals(model: cp_model.CpModel, arcs: Candidates, has_arc: list[Variable]) -> None:
    for groups in arcs.pair, arcs.slot:
        members = defaultdict(list)
        for group, variable in zip(groups.tolist(), has_arc, strict=True):
            members[group].append(variable)
        for rivals in members.values():
            if len(rivals) > 1:
                model.add_at_most_one(rivals)


def _require_trees(
    model: cp_model.CpModel,
    ends: list[tuple[int, int]],
    has_arc: list[Variable],
    has_part: dict[int, Variable],
    roots: list[tuple[int, Variable]],
) -> dict[int, list[Support]]:
    """Each part that is taken is one of the `roots`, or hangs by an arc from a part less deep."""
    between = defaultdict(list)
    for (first, second), variable in zip(ends, has_arc, strict=True):
        model.add_implication(variable, has_part[first])
        if first != second:
            model.add_implication(variable, has_part[second])
            between[min(first, second), max(first, second)].append(variable)
    supports: dict[int, list[Support]] = defaultdict(list)
    for part, variable in roots:
        supports[part].append(Support(None, variable))
    depth = {part: model.new_int_var(0, len(has_part), "") for part in has_part}
    for (first, second), links in between.items():
        directions = []
        for parent, child in (first, second), (second, first):
            hangs = model.new_bool_var("")
            model.add(depth[child] > depth[parent]).only_enforce_if(hangs)
            supports[child].append(Support(parent, hangs))
            directions.append(hangs)
        model.add(sum(directions) <= sum(links))
    for part, variable in has_part.items():
        model.add_exactly_one(~variable, *(support.is_used for support in supports[part]))
    return supports


def _clusters(ends: list[tuple[int, int]]) -> Iterator[set[int]]:
    """The sets of parts that form as the arcs, from the best down, join them."""
    cluster_of = {part: {part} for pair in ends for part in pair}
    for first, second in ends:
        if second not in cluster_of[first]:
            joined = cluster_of[first] | cluster_of[second]
            cluster_of |= dict.fromkeys(joined, joined)
            yield joined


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
    solver.parameters.cut_level = 0
    # The linear relaxation gives the bound that proves the optimum, so all of it is used at once.
    solver.parameters.linearization_level = 2
    solver.parameters.add_lp_constraints_lazily = False
    return solver
