"""Several processes give the same result as one, and survive each other's deaths."""

import errno
import os
import time
from concurrent.futures import CancelledError
from functools import partial

import pytest

import exactsmatch
from exactsmatch.errors import OutOfMemoryError, WorkerLostError
from exactsmatch.options import Options
from exactsmatch.parallel.pool import Lane, Pool
from exactsmatch.parallel.processes import Process
from exactsmatch.parallel.retries import Retries
from exactsmatch.parallel.runner import Runner
from exactsmatch.scoring.corpus import score_pairs
from exactsmatch.scoring.each_pair import map_pairs
from exactsmatch.scoring.pairs import load_pairs
from exactsmatch.scoring.plan import make_plan
from exactsmatch.validation import complete
from fatal import die_once, score_unless_fatal
from graphs import random_corpus
from support import wait_for

PRED, GOLD = random_corpus(1, 400), random_corpus(2, 400)


@pytest.fixture(scope="module")
def pool():
    with Pool(2) as running:
        yield running


def test_workers_change_no_byte_of_the_result(pool):
    seen = []
    alone = exactsmatch.score_corpus(PRED, GOLD, details=True)
    shared = exactsmatch.score_corpus(
        PRED, GOLD, details=True, jobs=pool, progress=lambda *step: seen.append(step)
    )
    assert exactsmatch.render(shared, "json") == exactsmatch.render(alone, "json")
    wait_for(lambda: seen[-1] == (400, 400))
    assert len(seen) > 3


def test_the_first_bad_gold_graph_is_the_one_reported(pool):
    broken = GOLD.replace("s399\n(", "s399\n((").replace("s150\n(", "s150\n((")
    with pytest.raises(exactsmatch.GraphError, match=r"^gold, graph 151 \(id s150\), line \d+"):
        exactsmatch.score_corpus(PRED, broken, jobs=pool)


def test_a_pair_that_keeps_killing_workers_fails_alone(pool, monkeypatch):
    options = complete(Options, {})
    pairs = load_pairs(PRED.replace("s7\n(n0 / ", "s7\n(n0 / fatal"), GOLD, None, options)
    with monkeypatch.context() as patch:
        patch.setattr("exactsmatch.scoring.corpus.score_graphs", score_unless_fatal)
        result = score_pairs(pairs, make_plan(options, pairs.kind), Runner(pool))
    assert [(item.index, item.kind) for item in result.invalid] == [(7, "failed")]
    assert not result.optimal
    listed = result.scores["smatch"].pairs
    wanted = exactsmatch.score_corpus(PRED, GOLD).scores["smatch"].pairs
    assert listed[:7] + listed[8:] == wanted[:7] + wanted[8:]


def test_an_analysis_never_counts_such_a_pair_as_empty(pool):
    options = complete(Options, {})
    pairs = load_pairs("(a / fatal)", "(a / b)", None, options)
    with pytest.raises(WorkerLostError):
        map_pairs(partial(score_unless_fatal, make_plan(options, pairs.kind)), pairs, Runner(pool))


def test_a_single_call_is_redone_too(pool, tmp_path):
    assert Runner(pool).call(partial(die_once, tmp_path / "died")) == "done"


def test_shutting_a_lane_stops_its_work_and_no_other(pool):
    stopped, other = Lane(pool, "a"), Lane(pool, "b")
    sleeping = [stopped.submit(time.sleep, 600) for _ in range(4)]
    wait_for(sleeping[1].running)
    waiting = other.submit(os.getpid)
    stopped.shutdown()
    assert waiting.result(60) != os.getpid()
    for future in sleeping:
        with pytest.raises(CancelledError):
            future.result(60)


def test_owners_take_turns():
    with Pool(1) as single:
        blocker = Lane(single, "c")
        wait_for(blocker.submit(time.sleep, 600).running)
        greedy = [Lane(single, "a").submit(time.monotonic) for _ in range(20)]
        modest = Lane(single, "b").submit(time.monotonic)
        blocker.shutdown()
        assert modest.result(60) < greedy[1].result(60)


def test_an_owner_with_nothing_running_gets_a_spare_and_no_more():
    with Pool(1, spares=2) as shared:
        greedy = [Lane(shared, "a").submit(time.sleep, 600) for _ in range(3)]
        assert Lane(shared, "b").submit(os.getpid).result(60) != os.getpid()
        assert [future.running() for future in greedy] == [True, False, False]


def starting_after(failures):
    """Makes workers, once it has run out of failures."""

    def new_worker():
        if failures and failures.pop():
            raise OSError(errno.ENOMEM, "Cannot allocate memory")
        return Process()

    return new_worker


def test_a_replacement_that_cannot_start_is_tried_again():
    failures = []
    with Pool(1, starting_after(failures), persistent=True) as single:
        single.wait_until_ready()
        failures += [True] * 4
        with pytest.raises(WorkerLostError):
            single.submit(os._exit, 1).result(60)
        waiting = single.submit(os.getpid)
        assert wait_for(lambda: single.fault).errno == errno.ENOMEM
        assert waiting.result(60) != os.getpid()
        wait_for(lambda: not single.fault)


def test_the_library_does_not_wait_for_workers_that_never_start():
    with Pool(1, starting_after([True] * 1000)) as never, pytest.raises(OSError, match="memory"):
        never.submit(os.getpid).result(60)


def test_an_unexpected_error_brings_its_traceback(pool):
    with pytest.raises(TypeError) as caught:
        pool.submit(os.path.getsize, None).result(60)
    assert "in getsize" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("error", "attempts"), [(WorkerLostError, 3), (OutOfMemoryError, 1), (ValueError, 1)]
)
def test_only_a_lost_worker_is_tried_again(error, attempts):
    made = []

    def keep_trying():
        retries = Retries()
        while True:
            with retries:
                made.append(error)
                raise error

    with pytest.raises(error):
        keep_trying()
    assert len(made) == attempts
