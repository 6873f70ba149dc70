"""The other scorers, called through their own interfaces on the graphs' text."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import smatch
from smatchpp import Smatchpp, solvers
from smatchpp.formalism.generic.tools import GenericStandardizer

Peer = Callable[[list[str], list[str]], float]
MEMORY_CAP = 8 * 2**30


def with_smatch(pred: list[str], gold: list[str]) -> float:
    matched = 0
    for one, other in zip(pred, gold, strict=True):
        matched += smatch.get_amr_match(one.replace("\n", " "), other.replace("\n", " "))[0]
        smatch.match_triple_dict.clear()
    return matched


def with_smatchpp(pred: list[str], gold: list[str]) -> float:
    scorer = Smatchpp(alignmentsolver=solvers.ILP(), graph_standardizer=GenericStandardizer())
    return sum(scorer.process_pair(*pair)[0]["main"][0] for pair in zip(pred, gold, strict=True))


def _timed(peer: Peer, pred: list[str], gold: list[str], most_seconds: int) -> tuple[float, float]:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
    peer(["(a / b)"], ["(a / b)"])  # loading its solver is not part of the time
    start = time.perf_counter()
    matched = peer(pred, gold)
    return time.perf_counter() - start, matched


def capped(
    peer: Peer, pred: list[str], gold: list[str], most_seconds: int
) -> tuple[float, float] | None:
    """The seconds taken and the triples matched, or None past the caps on time and memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        try:
            return process.submit(_timed, peer, pred, gold, most_seconds).result()
        except MemoryError, RuntimeError:
            return None
