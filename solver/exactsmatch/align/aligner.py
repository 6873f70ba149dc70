"""Finds a problem's best alignment: section by section, and then the best of those that tie."""

import math
import time
from typing import get_args

from .kernels.layout import UNIT
from .kernels.memory import NONE
from .matches import count_matches
from .problem import AlignmentProblem
from .records import Alignment, Method, Proof
from .requests import GRADED_TOLERANCE
from .sections import Section, sections_of
from .solving import solve
from .triples import label_bound

TIE_BONUSES = (UNIT // 8, UNIT // 64, UNIT // 512, 2)
ROUNDING = 1e-9  # of a sum of floats


def align(problem: AlignmentProblem, method: Method, deadline: float) -> Alignment:
    """The best alignment that is found by `deadline`, a reading of `time.monotonic`."""
    pred = problem.pred.triples
    if pred.groups and (sections := sections_of(problem)) is not None:
        return _align_sections(sections, len(pred.names), method, deadline)
    found = solve(problem, method, deadline)
    if pred.tie_breakers and found.proof:
        found.ties_are_broken = _break_ties(problem, found, method._replace(starts=0), deadline)
    return found


def _align_sections(
    sections: list[Section], rows: int, method: Method, deadline: float
) -> Alignment:
    """Each section may take half of the time that is left, since few need any to speak of."""
    columns, climbed_columns, parts = [NONE] * rows, [NONE] * rows, []
    for section in sections:
        halfway = (time.monotonic() + deadline) / 2
        part = align(section.problem, method, deadline if section is sections[-1] else halfway)
        section.write(part.columns, into=columns)
        section.write(part.climbed_columns, into=climbed_columns)
        parts.append(part)
    proofs: list[Proof] = [part.proof for part in parts if part.proof]
    costliest: Proof = max(proofs or ["bound"], key=get_args(Proof).index)
    add = math.fsum if any(section.problem.is_graded for section in sections) else sum
    return Alignment(
        matched=add(part.matched for part in parts),
        upper_bound=add(part.upper_bound for part in parts),
        proof=costliest if len(proofs) == len(parts) else None,
        columns=columns,
        climbed=add(part.climbed for part in parts),
        climbed_columns=climbed_columns,
        climb_complete=all(part.climb_complete for part in parts),
        ties_are_broken=all(part.ties_are_broken for part in parts),
    )


def _break_ties(
    problem: AlignmentProblem, found: Alignment, method: Method, deadline: float
) -> bool:
    """Change an optimum into the one that matches the most tie-breakers. False if that fails.

    Each of them earns a bonus. If the best alignment then still has the optimal score, no other
    with that score has more of them. Otherwise the bonus was too high.
    """
    ours, theirs = problem.pred.triples.tie_breakers, problem.gold.triples.tie_breakers
    if count_matches(ours, theirs, found.columns) == label_bound(ours, theirs):
        return True
    for bonus in TIE_BONUSES:
        if problem.is_graded and bonus <= GRADED_TOLERANCE:
            return True  # the scores that are left to tell apart differ by less than a proof allows
        favoured = solve(problem, method, deadline, bonus)
        if not favoured.proof:
            return False
        if favoured.matched > found.matched - ROUNDING:
            found.matched, found.columns = max(found.matched, favoured.matched), favoured.columns
            return True
    return False
