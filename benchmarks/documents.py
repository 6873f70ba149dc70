"""Documents. smatch 1.0.4 is left to the plot, as it runs out of memory on these."""

from collections.abc import Iterator
from functools import partial

import exactsmatch
from exactsmatch.report.tables import Table

from . import inputs
from .inputs import corpus_files
from .measure import SCRIPTS, ratio, seconds, shown, usage
from .peers import capped, with_smatchpp
from .sentences import library


def run() -> Iterator[Table]:
    ours = library("documents-200")
    theirs, _ = capped(with_smatchpp, *inputs.graphs("documents-200"), 1800)
    rows = [["documents-200, all 8", shown(ours), "proven", ratio(theirs, ours)]]
    pred, gold = inputs.graphs("documents-450")
    first, matched = capped(with_smatchpp, pred[:1], gold[:1], 1800)
    for corpus in "documents-450", "documents-900":
        for number, pair in enumerate(zip(*inputs.graphs(corpus), strict=True), 1):
            exact = exactsmatch.score(*pair).scores["smatch"].exact
            ours = seconds(partial(exactsmatch.score, *pair), 3)
            result = f"{exact.matched} proven" if exact.optimal else f"at most {exact.upper_bound}"
            compared = ratio(first, ours) if corpus == "documents-450" else ""
            rows.append([f"{corpus}, pair {number}", shown(ours), result, compared])
    command = usage(SCRIPTS / "exactsmatch", "score", *corpus_files("documents-900"))
    notes = [
        f"smatchpp's time on documents-450 is for the first pair, where it matched {matched:g}.",
        f"The whole command on documents-900: {shown(command.seconds)}, {command.megabytes} MB.",
    ]
    yield Table("Documents", ["work", "exactsmatch", "result", "smatchpp 1.8 ILP"], rows, notes)
