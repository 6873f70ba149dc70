"""The wheel starts at once, and an editable install follows its sources."""

import os
import subprocess
import sys
import zipfile

import pytest

from exactsmatch.align.native import naming
from exactsmatch.align.native.platforms import this_platform
from support import EXAMPLES, ROOT

PROGRAM = """
import exactsmatch, pathlib, sys
result = exactsmatch.score_corpus(*map(pathlib.Path, sys.argv[1:]))
print(exactsmatch.__file__, result.scores["smatch"].exact.matched)
print(result.scores["smatch"].hill_climbing.matched)
print({"numba", "llvmlite", "numpy", "pydantic", "exactsmatch_service", "click"} & set(sys.modules))
"""


def score_in(site, home, prelude=""):
    return subprocess.run(
        [sys.executable, "-c", prelude + PROGRAM, EXAMPLES / "pred.amr", EXAMPLES / "gold.amr"],
        cwd=site,
        env=os.environ | {"HOME": str(home), "XDG_CACHE_HOME": str(home)},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture
def site(wheel, tmp_path):
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def libraries_in(site):
    return [path.name for path in site.rglob("kernels-*")]


def test_the_wheel_is_whole_and_needs_no_compiler(wheel, site, home):
    assert "none-any" not in wheel.name
    assert libraries_in(site) == [naming.file_name(this_platform())]
    for name in (
        "exactsmatch/py.typed",
        "exactsmatch/__init__.pyi",
        "exactsmatch_service/web/vendor/dagre.esm.js",
    ):
        assert (site / name).is_file()
    (metadata,) = site.glob("*.dist-info/METADATA")
    assert "Requires-Dist: numba" not in metadata.read_text(encoding="utf-8")
    done = score_in(site, home)
    assert done.stdout == f"{site / 'exactsmatch' / '__init__.py'} 36\n36\nset()\n"
    assert (done.stderr, list(home.iterdir())) == ("", [])


def change_a_kernel(site):
    """From now on, hill-climbing finds nothing."""
    source = site / "exactsmatch" / "align" / "kernels" / "climbing.py"
    source.write_text(source.read_text().replace("    return record\n", "    return 0\n"))


@pytest.mark.platforms
def test_a_changed_kernel_is_compiled_again(site, home):
    before = libraries_in(site)
    change_a_kernel(site)
    done = score_in(site, home)
    assert done.stdout.splitlines()[1] == "0"
    assert "Compiling" in done.stderr
    assert len(libraries_in(site)) == 1
    assert libraries_in(site) != before


def test_without_the_tools_a_changed_kernel_is_refused(site, home):
    change_a_kernel(site)
    done = score_in(site, home, prelude="import sys; sys.modules['ziglang'] = None")
    assert "install exactsmatch again" in done.stderr


def test_a_hidden_file_among_the_kernels_changes_nothing(site, home):
    (site / "exactsmatch" / "align" / "kernels" / "._search.py").write_bytes(b"\0")
    done = score_in(site, home)
    assert (done.returncode, done.stderr) == (0, "")
