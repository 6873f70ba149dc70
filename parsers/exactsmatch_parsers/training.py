"""What both parsers' training shares: the clock, the progress bar and the best checkpoint."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from .storage import StoredModel, save_model

# Of the time allowed, this much is kept for the last held-out score and checkpoint.
_SHARE_TO_FINISH = 0.03
_SHARE_FOR_READING = 0.25


class Run:
    """One training, which starts now, has so many `minutes`, and keeps its model in `folder`."""

    def __init__(self, folder: Path, minutes: float, seed: int) -> None:
        self.folder = folder
        self.seed = seed
        self.best_score: float | None = None
        self._start = time.monotonic()
        self._seconds = 60 * minutes * (1 - _SHARE_TO_FINISH)
        folder.mkdir(parents=True, exist_ok=True)

    @property
    def is_out_of_time(self) -> bool:
        """Whether training must stop now to end within its minutes."""
        return self._has_spent(1)

    def _has_spent(self, share: float) -> bool:
        return time.monotonic() - self._start > share * self._seconds

    def report(self, message: str) -> None:
        """Print a line of progress on standard error, after the minutes and seconds so far."""
        elapsed = tqdm.format_interval(time.monotonic() - self._start)
        tqdm.write(f"[{elapsed}] {message}", file=sys.stderr)

    def steps[Item](self, items: Sequence[Item], title: str, share: float = 1) -> Iterator[Item]:
        """The items under a progress bar, until this share of the time is spent. At least one."""
        for item in progress(items, title):
            yield item
            if self._has_spent(share):
                return

    def read_in_time[Item, Read](
        self, items: Sequence[Item], read: Callable[[Item], Read]
    ) -> list[Read]:
        """Read gold graphs: all of them, unless that would leave too little time to learn."""
        graphs = list(map(read, self.steps(items, "Reading graphs", _SHARE_FOR_READING)))
        if len(graphs) < len(items):
            self.report(f"There is time for only {len(graphs):,} of {len(items):,} graphs")
        return graphs

    def epochs(self, count: int) -> Iterator[str]:
        """The title of each epoch that there is time to start."""
        for epoch in range(1, count + 1):
            yield f"Epoch {epoch} of {count}"
            if self.is_out_of_time:
                self.report("The time is up")
                return

    def keep_if_best(self, score: float, title: str, model: Callable[[], StoredModel]) -> None:
        """Report a held-out score, and save the model unless an earlier score was higher."""
        is_best = self.best_score is None or score >= self.best_score
        if is_best:
            self.best_score = score
            save_model(model(), self.folder)
        self.report(f"{title} {score:.4f}" + (", the best so far: saved" if is_best else ""))


def progress[Item](items: Iterable[Item], title: str, total: int | None = None) -> Iterator[Item]:
    """The items, under a progress bar if standard error is a terminal."""
    yield from tqdm(items, desc=title, total=total, leave=False, disable=None)
