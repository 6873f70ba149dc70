"""Work that the service sends to its worker processes."""

import exactsmatch
from exactsmatch.tables import Output, render

from .bodies import PairBody, arguments, parse

QUICK_SECONDS = 0.05
QUICK_RESTARTS = 100


def score_pair(body: PairBody, output: Output, vectors: str | None) -> str:
    return render(exactsmatch.score(**arguments(body, vectors)), output)


def score_pair_quickly(content: bytes, output: Output) -> str | None:
    """The same answer as `score_pair`, or None if it would keep other requests waiting."""
    body = parse(PairBody, content)
    slow = body["solver"] != "auto" or body["certificate"] or "s2match" in (body["metrics"] or ())
    if slow or body["restarts"] > QUICK_RESTARTS:
        return None
    body["time_limit"] = min(body["time_limit"], QUICK_SECONDS)
    result = exactsmatch.score(**arguments(body, None))
    for score in result.scores.values():
        if not score.exact.optimal or (score.hill_climbing and not score.hill_climbing.complete):
            return None
    return render(result, output)


def warm_up() -> None:
    score_pair_quickly(b'{"pred": "(a / a)", "gold": "(a / a)"}', "json")
