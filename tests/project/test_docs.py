"""Runs the manual's examples: `console` blocks in a shell and `pycon` blocks as doctests."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ADDRESS = "http://127.0.0.1:8000"


def blocks(page):
    return re.findall(
        r"^```(console|pycon)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
    )


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch, start_server):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    address = ADDRESS
    if any(ADDRESS in text for _, text in blocks(page)):
        server = start_server()
        address = server.url
        monkeypatch.setenv("EXACTSMATCH_SERVER", address)
        monkeypatch.setenv("EXACTSMATCH_PORT", address.rpartition(":")[2])
        monkeypatch.setenv("EXACTSMATCH_DATA_DIR", str(server.data))
    names = {}
    for kind, shown in blocks(page):
        text = shown.replace(ADDRESS, address)
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
            continue
        for command, wanted in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, (command, done.stderr)
            assert doctest.OutputChecker().check_output(wanted or "...", done.stdout, FLAGS), (
                done.stdout
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
