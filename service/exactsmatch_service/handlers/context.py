"""What a handler is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import NamedTuple

import exactsmatch
from exactsmatch.corpus.loading import Corpus
from exactsmatch.report.rendering import Report, render, to_json
from exactsmatch.report.tables import Output
from exactsmatch.scoring.results import CorpusResult

from ..schema.bodies import checked, fields_in_json
from ..schema.problems import Problem
from ..schema.records import Caller, FileNames, JobProgress, Reference
from ..schema.result_json import ResultJson, within_limit
from ..schema.settings import Settings
from ..store.whole import Store
from .cache import Cache, size_of
from .uploads import is_upload, read_upload

JSON = "application/json"
MEDIA_TYPES: dict[Output, str] = {
    "json": JSON,
    "text": "text/plain",
    "csv": "text/csv",
    "markdown": "text/markdown",
    "latex": "application/x-latex",
}


class Answer(NamedTuple):
    """A response, whose body is made piece by piece."""

    pieces: Iterable[bytes]
    media_type: str = JSON
    status: int = 200
    total: int | None = None  # the length of the list that this is a page of


class Layout(NamedTuple):
    """How a result is to be written: its form, and the name of the one table that is wanted."""

    output: Output = "json"
    table: str | None = None


class JobState(NamedTuple):
    """How far a running job is, and what holds it up."""

    progress: JobProgress
    trouble: Problem | None = None


@dataclass
class Context:
    """`workers` are the server's shared ones, and `content` is the request's body."""

    settings: Settings
    store: Store
    cache: Cache
    workers: Executor
    report: Callable[[JobState], None]
    caller: Caller
    content_type: str
    content: bytes
    files: FileNames = field(default_factory=dict)  # once `fields` has read an upload

    def fields(self, declared: type) -> dict[str, object]:
        """The fields that the body has, not yet checked. This can be asked once."""
        content, self.content = self.content, b""
        if not is_upload(self.content_type):
            return fields_in_json(content)
        most_megabytes = self.settings["max_body_mb"]
        fields, self.files = read_upload(declared, self.content_type, content, most_megabytes)
        return fields

    def body[Body](self, declared: type[Body]) -> Body:
        """The request's body, checked and with its defaults."""
        return checked(declared, self.fields(declared))

    def gold_of(self, reference: Reference, workers: Executor | int) -> Corpus:
        """A reference's graphs, parsed now unless this process still has them."""

        def parse() -> Corpus:
            return exactsmatch.prepare(**self.store.references.content(reference), jobs=workers)

        return self.cached_gold(reference, parse)

    def cached_gold(self, reference: Reference, parse: Callable[[], Corpus]) -> Corpus:
        """A reference's graphs from the cache, or else from `parse`."""
        return self.cache.get(reference.sha256, parse, lambda corpus: size_of(corpus.entries))

    def text_answer(self, text: str, output: Output) -> Answer:
        """Text as an answer, within the limit on results."""
        return Answer(self._within_limit([text.encode()]), MEDIA_TYPES[output])

    def report_answer(self, result: Report, layout: Layout) -> Answer:
        """Any result as an answer, within the limit on results."""
        output = layout.output
        if isinstance(result, CorpusResult):
            pieces = self._within_limit(ResultJson.of(result, result).with_pairs())
            if output == "json":
                return Answer(pieces)
            if any(pair.details for score in result.scores.values() for pair in score.pairs):
                for _ in pieces:  # a table is made whole, so its size must be known to be sane
                    pass
        if output == "json":
            return Answer(self._within_limit([to_json(result)]))
        return self.text_answer(render(result, *layout), output)

    def _within_limit(self, pieces: Iterable[bytes]) -> Iterable[bytes]:
        return within_limit(pieces, self.settings["max_result_mb"])


def json_answer(value: object, status: int = 200) -> Answer:
    """A small value as an answer."""
    return Answer([to_json(value)], status=status)


def page_answer(page: Sequence[object], total: int) -> Answer:
    """Part of a list as an answer, with the length of the whole."""
    return Answer([to_json(page)], total=total)
