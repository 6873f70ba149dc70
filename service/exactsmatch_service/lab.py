"""Everything that a running server holds."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from exactsmatch.running import available_cores
from exactsmatch.vectors import load_vectors
from exactsmatch.workers import Pool, Process

from . import tasks
from .cluster import cluster_pool
from .job_runner import JobRunner
from .settings import Settings
from .store.database import Database
from .store.jobs import Jobs
from .store.references import References
from .store.tokens import Tokens

BULK_NICENESS = 10


@dataclass(frozen=True, eq=False)
class Lab:
    """Quick pairs have the `express` process to themselves, so that no corpus delays them."""

    settings: Settings
    database: Database
    tokens: Tokens
    references: References
    jobs: Jobs
    runner: JobRunner
    bulk: Pool
    express: Pool


@contextmanager
def open_lab(settings: Settings) -> Iterator[Lab]:
    with ExitStack() as stack:
        if settings["vectors"]:
            load_vectors(settings["vectors"])  # so that a fault stops the start, not a request
        database = stack.enter_context(closing(Database(settings["data_dir"])))
        express = stack.enter_context(Pool(1))
        if settings["cluster"]:
            bulk = stack.enter_context(cluster_pool(settings["cluster"]))
        else:
            size = settings["workers"] or available_cores()
            bulk = stack.enter_context(Pool(size, partial(Process, BULK_NICENESS)))
        for future in [
            pool.submit(tasks.warm_up) for pool in (express, bulk) for _ in range(pool.size)
        ]:
            future.result()
        references = References(database, settings["vectors"])
        jobs = Jobs(database, references, settings)
        runner = JobRunner(jobs, references, bulk, settings["job_time_limit"])
        stack.callback(runner.close)
        yield Lab(settings, database, Tokens(database), references, jobs, runner, bulk, express)
