"""Spreads a list of items over workers, in batches."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from typing import Self

from ..errors import InputError, WorkerLostError
from .operating_system import available_cores
from .retries import ATTEMPTS, Retries

Workers = int | Executor
Progress = Callable[[int, int], object]

# A weight is about a character of input, or a tenth of a microsecond.
# Passing a batch on has a cost, so a large corpus gets heavier ones while there are still enough.
LIGHTEST_BATCH, HEAVIEST_BATCH, ENOUGH_BATCHES = 100_000, 600_000, 200
WORTH_STARTING_WORKERS = 8_000_000


def count_of_workers(jobs: int) -> int:
    """How many processes or threads `jobs` asks for."""
    if jobs < 0:
        raise InputError("jobs: the number of processes cannot be negative")
    return jobs or available_cores()


def scaled(progress: Progress | None, tasks: int, items: int) -> Progress | None:
    """For a `Runner` whose `tasks` hold `items` in all, which are what the caller wants counted."""
    if not (progress and tasks):
        return None
    return lambda done, _total: progress(done * items // tasks, items)


class Runner:
    """Runs a function over items, in this process or on workers, and reports progress.

    `jobs` is a number of processes, 0 for one a core, or an executor to use instead. `progress` is
    called with the items done and the items in all, perhaps from another thread.
    """

    def __init__(self, jobs: Workers = 1, progress: Progress | None = None) -> None:
        self._processes = count_of_workers(jobs) if isinstance(jobs, int) else 1
        self._executor = None if isinstance(jobs, int) else jobs
        self._progress = progress
        self._done = self._total = 0
        self._counting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor and self._processes > 1:
            self._executor.shutdown(cancel_futures=True)

    def map[Item, Result](
        self, work: Callable[[Item], Result], items: Sequence[Item], weights: Sequence[float]
    ) -> list[Result]:
        """`work` on each item, in order. If several items raise, the first one's error is raised.

        An item's weight says about how long it takes.
        """
        return self.map_batches(partial(_on_each, work), items, weights)

    def map_tasks[Item, Result](
        self, work: Callable[[Item], Result], tasks: Sequence[Item], weight: float
    ) -> list[Result]:
        """The same for items that are each a batch already, given the weight of them all."""
        return self._run(partial(_on_each, work), [[task] for task in tasks], weight, None)

    def map_batches[Item, Result](
        self,
        work: Callable[[Sequence[Item]], list[Result]],
        items: Sequence[Item],
        weights: Sequence[float],
        give_up: Callable[[WorkerLostError, Item], Result] | None = None,
    ) -> list[Result]:
        """The same, for `work` that takes several items and gives a result for each.

        An item that keeps killing its worker, or runs out of memory, gets `give_up`'s result.
        """
        return self._run(work, list(_batches(items, weights)), sum(weights), give_up)

    def _run[Item, Result](
        self,
        work: Callable[[Sequence[Item]], list[Result]],
        batches: Sequence[Sequence[Item]],
        weight: float,
        give_up: Callable[[WorkerLostError, Item], Result] | None,
    ) -> list[Result]:
        self._total += sum(map(len, batches))
        self._advance(0)
        wanted = min(self._processes, len(batches))
        if not self._executor and wanted > 1 and weight > WORTH_STARTING_WORKERS:
            from .pool import Pool

            self._executor = Pool(wanted)
        results: list[Result] = []
        if self._executor is None:
            for batch in batches:
                results += work(batch)
                self._advance(len(batch))
            return results
        futures: list[Future[list[Result]]] = []
        try:
            futures.extend(self._submit(work, batch) for batch in batches)
            for batch, future in zip(batches, futures, strict=True):
                try:
                    results += future.result()
                except WorkerLostError:
                    results += [self._retry(work, item, give_up) for item in batch]
        finally:
            for future in futures:
                future.cancel()
        return results

    def call[Result](self, work: Callable[[], Result]) -> Result:
        """One piece of work: on the executor if there is one, where it can be stopped."""
        if self._executor is None:
            return work()
        return _with_retries(partial(self._executor.submit, work), ATTEMPTS)

    def _submit[Item, Result](
        self, work: Callable[[Sequence[Item]], list[Result]], batch: Sequence[Item]
    ) -> Future[list[Result]]:
        def count(future: Future[list[Result]]) -> None:
            if not future.cancelled() and not future.exception():
                self._advance(len(batch))

        assert self._executor
        future = self._executor.submit(work, batch)
        future.add_done_callback(count)
        return future

    def _retry[Item, Result](
        self,
        work: Callable[[Sequence[Item]], list[Result]],
        item: Item,
        give_up: Callable[[WorkerLostError, Item], Result] | None,
    ) -> Result:
        """An item on its own. Its batch was its first attempt."""
        try:
            return _with_retries(partial(self._submit, work, [item]), ATTEMPTS - 1)[0]
        except WorkerLostError as error:
            if give_up is None:
                raise
            return self._submit(partial(_on_each, partial(give_up, error)), [item]).result()[0]

    def _advance(self, count: int) -> None:
        with self._counting:
            self._done += count
            if self._progress:
                self._progress(self._done, self._total)


def _with_retries[Result](submit: Callable[[], Future[Result]], attempts: int) -> Result:
    retries = Retries(attempts)
    while True:
        with retries:
            return submit().result()


def _on_each[Item, Result](work: Callable[[Item], Result], batch: Sequence[Item]) -> list[Result]:
    return [work(item) for item in batch]


def _batches[Item](items: Sequence[Item], weights: Sequence[float]) -> Iterator[Sequence[Item]]:
    most = min(HEAVIEST_BATCH, max(LIGHTEST_BATCH, sum(weights) / ENOUGH_BATCHES))
    start, load = 0, 0.0
    for index, weight in enumerate(weights):
        if load and load + weight > most:
            yield items[start:index]
            start, load = index, 0.0
        load += weight
    if load:
        yield items[start:]
