"""Work that the service sends to its worker processes."""

import exactsmatch
from exactsmatch.tables import Output, render

from .bodies import PairBody, arguments, parse

QUICK_SECONDS = 0.05
QUICK_RESTARTS = 100


def score_pair(body: PairBody, output: Output) -> str:
    return render(exactsmatch.score(**arguments(body)), output)


def score_pair_quickly(content: bytes, output: Output) -> str | None:
    """The same answer as `score_pair`, or None if it would keep other requests waiting."""
    body = parse(PairBody, content)
    if body["solver"] != "auto" or body["restarts"] > QUICK_RESTARTS:
        return None
    body["time_limit"] = min(body["time_limit"], QUICK_SECONDS)
    result = exactsmatch.score(**arguments(body))
    for score in result.scores.values():
        if not score.exact.optimal or (score.hill_climbing and not score.hill_climbing.complete):
            return None
    return render(result, output)


def warm_up() -> None:
    score_pair_quickly(b'{"pred": "(a / a)", "gold": "(a / a)"}', "json")
