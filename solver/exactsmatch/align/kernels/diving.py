"""Finds good alignments of long documents, where the gap is far too wide for branching.

A *dive* fixes the pairs that the linear assignment takes most often, lets the shares settle, and
fixes more. It never backtracks, so it proves nothing.
"""

from typing import NamedTuple

from .climbing import FEW_ROWS
from .layout import UNIT
from .memory import NONE, STOP, Ints, copy, fill, reserve
from .problem import QuadraticProblem
from .search import Schedule, Search, deactivate, most_picks, open_gap, prune, reactivate, tighten

LEAST_GAP = 3 * UNIT
MOST_REDUCED_COST = UNIT // 6  # of the pairs that a dive looks at
FIXED_AT_ONCE = 8  # one in this many of the rows that are left
IN_A_DIVE = Schedule(
    rounds=3,
    step_factor=500,
    patience=1,
    horizon=0,
    rounds_per_climb=1,
    first_step=UNIT // 16,
    prunes=True,
)
AFTER_A_DIVE = IN_A_DIVE._replace(rounds=8, step_factor=200, rounds_per_climb=8)


class Dive(NamedTuple):
    """Tables that are empty where there are few rows."""

    fixed_in_row: Ints  # by row: its fixed pair, or NONE
    fixed_in_column: Ints  # by column
    share: Ints  # by end: as it was before the dive


def new_dive(arena: Ints, problem: QuadraticProblem) -> Dive:
    """Reserve the tables. Each dive fills them."""
    is_needed = problem.rows > FEW_ROWS
    return Dive(
        fixed_in_row=reserve(arena, problem.rows if is_needed else 0),
        fixed_in_column=reserve(arena, problem.columns if is_needed else 0),
        share=reserve(arena, problem.ends if is_needed else 0),
    )


def fix_surest(search: Search, dive: Dive, wanted: int) -> int:
    """Fix up to `wanted` of the assigned pairs, the most picked first. Returns how many."""
    problem, state, count = search.problem, search.relaxation, 0
    for picks in range(most_picks(search), -1, -1):
        for row in range(problem.rows):
            pair = state.rows.matched[row]
            is_open = pair != NONE and dive.fixed_in_row[row] == NONE and state.is_active[pair]
            if is_open and search.picks[pair] == picks and count < wanted:
                dive.fixed_in_row[row] = dive.fixed_in_column[problem.column[pair]] = pair
                count += 1
    for position in range(search.active_count[0] - 1, -1, -1):
        pair = search.active[position]
        in_row = dive.fixed_in_row[problem.row[pair]]
        if in_row != pair and max(in_row, dive.fixed_in_column[problem.column[pair]]) != NONE:
            deactivate(search, position)
    return count


def dive_once(search: Search, dive: Dive) -> None:
    """Dive until nothing better is left. The same pairs and shares are there afterwards."""
    problem, at_root = search.problem, search.active_count[0]
    copy(search.relaxation.share, dive.share, problem.ends)
    fill(dive.fixed_in_row, problem.rows, NONE)
    fill(dive.fixed_in_column, problem.columns, NONE)
    prune(search, MOST_REDUCED_COST)
    rows_left, fixed = problem.rows, 1
    while fixed:
        reactivate(search, search.active_count[0])
        if open_gap(search, tighten(search, IN_A_DIVE)) < 0 or search.arena[STOP]:
            break
        fixed = fix_surest(search, dive, rows_left // FIXED_AT_ONCE + 1)
        rows_left -= fixed
    reactivate(search, at_root)
    copy(dive.share, search.relaxation.share, problem.ends)


def dive_while_it_helps(search: Search, dive: Dive, bound: int) -> int:
    """Narrow a wide gap. Returns the bound, which a better incumbent helps to lower."""
    before = NONE
    while search.problem.rows > FEW_ROWS and open_gap(search, bound) > LEAST_GAP:
        if search.best.gain[0] == before or search.arena[STOP]:
            break
        before = search.best.gain[0]
        dive_once(search, dive)
        bound = min(bound, tighten(search, AFTER_A_DIVE))
    return bound
