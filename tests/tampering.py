"""Changes each value of a result in turn, to see which changes `check` lets pass."""

import contextlib
import copy

import exactsmatch

# Any unit proves a bound with no shares, and other draws can give the same interval.
HARMLESS = {"certificate.unit", "intervals.seed", "intervals.resamples"}


def unnoticed_edits(files, result, within=()):
    """The last two keys of each value, below the path `within`, that can change unnoticed."""
    part = result
    for key in within:
        part = part[key]
    unnoticed = set()
    for path in _places(part, within):
        with contextlib.suppress(exactsmatch.InputError):
            if exactsmatch.check(**files, result=_edited(result, path)).valid:
                unnoticed.add(".".join(map(str, path[-2:])))
    return unnoticed - HARMLESS


def _places(value, path):
    """The path to every value in a JSON document that holds no other."""
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    found = [place for key, child in children for place in _places(child, (*path, key))]
    return found or [path]


def _edited(document, path):
    changed = holder = copy.deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    old = holder[path[-1]]
    if isinstance(old, bool):
        holder[path[-1]] = not old
    elif isinstance(old, int | float):
        holder[path[-1]] = old + 1
    else:
        holder[path[-1]] = f"{old}x" if isinstance(old, str) else "x"
    return changed
