import json
import os
import re
import resource
import subprocess
from functools import partial
from pathlib import Path

import pytest

import exactsmatch
from exactsmatch_service.cli import COMMANDS
from exactsmatch_service.client import Client
from graphs import hard_pair
from support import COMMAND, EXAMPLES, after_ctrl_c, example, run


@pytest.fixture
def hard_files(tmp_path):
    files = tmp_path / "pred", tmp_path / "gold"
    for file, graph in zip(files, hard_pair(), strict=True):
        file.write_text(graph)
    return files


def test_the_table():
    done = run("score", "pred.amr", "gold.amr")
    assert (done.returncode, done.stderr) == (0, "")
    row = done.stdout.splitlines()[2].split()
    assert row == ["smatch", "exact", "0.8780", "0.8372", "0.8571", "0.8355", "36", "41", "43"]
    assert "metric:smatch|convention:standard|" in done.stdout


def test_json_is_the_librarys_result():
    flags = ["--metric", "smatch", "--metric", "concept-smatch", "--details", "--seed", "3"]
    done = run(
        "score",
        "-",
        "gold.tsv",
        "--lengths",
        "lengths.tsv",
        "--json",
        *flags,
        stdin=example("pred.tsv"),
    )
    result = exactsmatch.score_corpus(
        example("pred.tsv"),
        example("gold.tsv"),
        lengths=example("lengths.tsv"),
        metrics=["smatch", "concept-smatch"],
        details=True,
        seed=3,
    )
    assert json.loads(done.stdout) == json.loads(exactsmatch.render(result, "json"))


def test_invalid_predictions_are_listed():
    done = run("score", "-", "gold.amr", stdin=example("pred.amr").replace("swim-01))", "swim-01)"))
    assert done.returncode == 0
    assert "never closed" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pred.amr", "-"], "gold, graph 1, line 1, column 1: unbalanced"),
        (["pred.amr", "absent.amr"], "does not exist"),
        (["-", "-"], "only one input"),
        (["pred.tsv", "gold.tsv"], "supply lengths"),
        (["pred.amr", "gold.amr", "--time-limit", "-1"], "greater than 0"),
    ],
)
def test_bad_input_exits_with_2(arguments, message):
    done = run("score", *arguments, stdin="(a / b\n\n(c / d)\n\n(e / f)")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["score", "errors", "audit", "smatch -f"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [("An otter.\nIce.\nBread.\n", "plain text"), ("(<pointer:0> otter)\n" * 3, "pointer tokens")],
)
def test_a_file_with_no_readable_prediction_exits_with_2(command, text, kind):
    done = run(*command.split(), "-", "gold.amr", stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no graph in pred can be read" in done.stderr
    assert kind in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
def test_a_full_disk_is_a_message():
    command = [*COMMAND, "score", EXAMPLES / "pred.amr", EXAMPLES / "gold.amr"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: [Errno 28] No space left on device\n")


def test_running_out_of_memory_is_a_message(tmp_path):
    star = tmp_path / "star.amr"
    star.write_text("(a / and" + "".join(f" :r (n{n} / c)" for n in range(3000)) + ")")
    limit = partial(resource.setrlimit, resource.RLIMIT_AS, (700 << 20, 700 << 20))
    done = subprocess.run(
        [*COMMAND, "score", star, star], capture_output=True, text=True, preexec_fn=limit
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "not enough memory" in done.stderr


def test_a_solver_that_fails_is_a_message(tmp_path):
    broken = tmp_path / "glpsol"
    broken.write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    flags = "--solver", "pulp", "--pulp-solver", "GLPK_CMD"
    done = run(
        "score", "pred.amr", "gold.amr", *flags, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "could not run GLPK_CMD" in done.stderr


def test_an_unproven_pair_exits_with_3(hard_files):
    done = run("score", *hard_files, "--time-limit", "0.2")
    assert done.returncode == 3
    assert "NOT PROVEN" in done.stdout


def test_ctrl_c_stops_a_search(hard_files):
    assert after_ctrl_c("score", *hard_files, "--time-limit", 1000, within=30) == (130, b"")


@pytest.mark.parametrize(
    ("output", "cell"),
    [
        ("csv", "'=a|b_c"),
        ("markdown", r"=a\|b\_c"),
        ("latex", r"=a\textbar{}b\_c"),
        ("text", "=a|b_c"),
    ],
)
def test_an_id_stays_text_in_every_table(tmp_path, output, cell):
    file = tmp_path / "graph"
    file.write_text("# ::id =a|b_c\x1b[2J\n(a / b)")
    shown = run("score", file, file, "--pairs", "--output", output).stdout
    assert cell in shown
    assert "\x1b" not in shown


def test_help_lists_every_command_in_a_group():
    groups = re.findall(r"(?m)^(\w[\w ]+):\n((?:  .*\n)+)", run("--help").stdout)
    listed = {heading: re.findall(r"(?m)^  (\w[\w-]*)", rows) for heading, rows in groups}
    assert listed["Verify"] == ["validate", "audit", "check", "export"]
    assert len(listed) > 4
    assert [name for names in listed.values() for name in names] == list(COMMANDS)


def test_a_leaderboard_starts_with_the_main_metric(server):
    with Client(server.url) as client:
        client.add_reference("eds-board", example("gold.eds"))
        client.score_corpus(example("pred.eds"), reference="eds-board", run="first")
    assert run("leaderboard", "eds-board", "--server", server.url).stdout.startswith("metric:edm|")
