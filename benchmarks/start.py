"""What `pip install` of the last commit gives, beside the first release and smatch.py."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tests.support import ROOT

from exactsmatch.report.tables import Table

from .inputs import CORPORA, corpus_files
from .measure import command_seconds, seconds, shown

FIRST_RELEASE = "f3491b9"
ROUNDS = 15


def install(folder: Path, *arguments: object) -> float:
    """Make an environment with pip's `arguments`, and return the seconds that pip took."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [folder / "bin" / "pip", "install", "--quiet"]
    return seconds(partial(subprocess.run, [*pip, *arguments], check=True), 1)


def megabytes_in(folder: Path) -> int:
    listed = subprocess.run(["du", "-sm", folder], capture_output=True, text=True, check=True)
    return int(listed.stdout.split()[0])


def in_turns(*commands: list[object]) -> list[float]:
    """Each command's median. They take turns, so that the machine's moods hit all alike."""
    rounds = [[command_seconds(*command, runs=1) for command in commands] for _ in range(ROUNDS)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def run() -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as scratch:
        new, old, home = (Path(scratch, name) for name in ("new", "old", "home"))
        installing = install(new, "-c", ROOT / "constraints.txt", f"git+{ROOT.as_uri()}")
        old_installing = install(old, f"git+{ROOT.as_uri()}@{FIRST_RELEASE}")
        sizes = megabytes_in(new), megabytes_in(old)
        subprocess.run([old / "bin" / "pip", "install", "--quiet", "smatch==1.0.4"], check=True)
        home.mkdir()
        os.environ["HOME"] = os.environ["XDG_CACHE_HOME"] = str(home)

        files = corpus_files("little-prince")
        scoring = [[folder / "bin" / "exactsmatch", "score", *files] for folder in (new, old)]
        first = [command_seconds(*command, runs=1) for command in scoring]
        *later, script = in_turns(*scoring, [old / "bin" / "smatch.py", "-f", *files])
        flags = "-f", *corpus_files("camr-synthetic"), "-lf", CORPORA / "camr-synthetic/lengths.tsv"
        chinese = in_turns(
            *([one / "bin" / "exactsmatch", "align-smatch", *flags] for one in (new, old))
        )
    rows = [
        ["pip install from a git URL", shown(installing), shown(old_installing)],
        ["installed size", *(f"{size} MB" for size in sizes)],
        [
            "little-prince, the first run, and against a later one",
            *(f"{shown(one)}, {one / other:.2f}x" for one, other in zip(first, later, strict=True)),
        ],
        [
            f"a later run, and smatch.py's {shown(script)} against it",
            *(f"{shown(one)}, {script / one:.2f}x" for one in later),
        ],
        [
            "align-smatch on camr-synthetic",
            f"{shown(chinese[0])}, {chinese[1] / chinese[0]:.2f}x as fast",
            shown(chinese[1]),
        ],
    ]
    yield Table("After an install", ["measure", "now", "version 0.1.0"], rows)
