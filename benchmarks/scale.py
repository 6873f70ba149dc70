"""The whole command on large corpora."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from exactsmatch.report.tables import Table

from . import inputs
from .measure import SCRIPTS, shown, usage


def run() -> Iterator[Table]:
    rows = []
    hard_pred, hard_gold = (
        f"# ::id hard\n{side[1]}\n\n" for side in inputs.graphs("documents-900")
    )
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "pred"), Path(folder, "gold")
        for name, pairs, heads in [
            ("10,000 pairs", 10_000, ("", "")),
            ("100,000 pairs", 100_000, ("", "")),
            ("one 900-node document", 0, (hard_pred, hard_gold)),
            ("that document, then 10,000 pairs", 10_000, (hard_pred, hard_gold)),
        ]:
            for file, head, text in zip(
                files, heads, inputs.repeated("paraphrases", pairs), strict=True
            ):
                file.write_text(head + text, encoding="utf-8")
            used = usage(SCRIPTS / "exactsmatch", "score", "--json", *files)
            assert used.status == 0
            rows.append([name, shown(used.seconds), used.megabytes])
    yield Table("Scale: exactsmatch score --json", ["corpus", "time", "MB, all processes"], rows)
