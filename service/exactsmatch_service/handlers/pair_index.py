"""The counts of a finished job's pairs under one metric, and where their JSON is."""

import numpy as np
from numpy.typing import NDArray

from exactsmatch.scoring.resampling import f1_of_counts

from ..schema.result_json import INDEX_COLUMNS
from ..store.jobs import Jobs
from ..store.results import index_name, recalled_name


class PairIndex:
    """Arrays with an item for each pair, in gold order."""

    def __init__(self, jobs: Jobs, job_id: str, metric: str) -> None:
        numbers = np.frombuffer(jobs.document(job_id, index_name(metric)).read(), "<f8")
        table = numbers.reshape(-1, len(INDEX_COLUMNS))
        self.counts = table[:, :3]
        if recalled := jobs.saved(job_id, recalled_name(metric)):
            self.counts = np.column_stack([self.counts, np.frombuffer(recalled, "<f8")])
        _, pred_total, gold_total, self.gap, self._start, self._end = table.T
        self.has_f1 = pred_total + gold_total > 0
        self.f1 = f1_of_counts(self.counts)

    def spans(self, places: NDArray[np.intp]) -> list[tuple[int, int]]:
        """Where the JSON of these pairs starts and ends in the job's result."""
        return [(int(self._start[place]), int(self._end[place])) for place in places]
