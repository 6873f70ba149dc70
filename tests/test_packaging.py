"""The wheel, and the compile cache."""

import subprocess
import sys
import zipfile

from exactsmatch.align.native import library
from support import EXAMPLES, ROOT, run


def test_the_wheel_is_whole_and_runs_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    for name in (
        "exactsmatch/py.typed",
        "exactsmatch/__init__.pyi",
        "exactsmatch_service/web/vendor/dagre.esm.js",
    ):
        assert (site / name).is_file()
    program = (
        "import exactsmatch, pathlib, sys\n"
        "result = exactsmatch.score_corpus(*map(pathlib.Path, sys.argv[1:]))\n"
        "print(exactsmatch.__file__, result.scores['smatch'].exact.matched)\n"
        "print({'numba', 'exactsmatch_service', 'fastapi', 'click'} & set(sys.modules))"
    )
    files = EXAMPLES / "pred.amr", EXAMPLES / "gold.amr"
    done = subprocess.run(
        [sys.executable, "-c", program, *files], cwd=site, capture_output=True, text=True
    )
    assert done.stdout == f"{site / 'exactsmatch' / '__init__.py'} 36\nset()\n"


def test_a_damaged_cache_is_compiled_again(tmp_path):
    whole = library.cache_file().read_bytes()
    damaged = tmp_path / library.cache_file().name
    damaged.write_bytes(whole[:1000])
    done = run("score", "pred.amr", "gold.amr", env={"EXACTSMATCH_CACHE_DIR": str(tmp_path)})
    assert "0.8571" in done.stdout
    assert damaged.stat().st_size > 1000
