"""Collects what there is to say about a document while it is read."""

from ...errors import GraphError, InputError, Locator
from ...graph import Mend
from ..entry import Entry


class Remarks:
    """`mends` leave no doubt about the rest. Each of the `faults` has cost a sentence."""

    def __init__(self, entry: Entry) -> None:
        self.place = Locator(entry.text, entry.line).place
        self.mends: list[Mend] = []
        self.faults: list[InputError] = []

    def mend(self, offset: int, message: str) -> None:
        """Note what was done at an offset in the document."""
        self.mends.append(Mend(*self.place(offset), message))

    def all_as_errors(self) -> list[InputError]:
        """The faults and the mends, in the order of the text."""
        mended = [GraphError(one.message, line=one.line, column=one.column) for one in self.mends]
        return sorted([*self.faults, *mended], key=lambda one: (one.line or 0, one.column or 0))
