import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

import exactsmatch
from exactsmatch_parsers.cli import main
from toy_grammar import SEMI, TEXTS


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def train(toy, kind, folder, *options):
    return run("train", kind, toy / "toy.conllu", toy / f"toy.{kind}", "--model", folder, *options)


@pytest.fixture(scope="module")
def sdp_model(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdp") / "model"
    assert "held-out" in train(toy, "sdp", folder).stderr
    return folder


@pytest.fixture(scope="module")
def dmrs_model(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dmrs") / "model"
    without_birds = folder.with_name("less.smi")
    without_birds.write_text(SEMI.replace("_bird_", "_fish_"))
    progress = train(toy, "dmrs", folder, "--epochs", 5, "--semi", without_birds).stderr
    assert "The oracle builds 128 of 128 links, and every link in 32 of 32 graphs" in progress
    assert "Epoch 5 of 5: held-out EDM" in progress
    return folder


def test_the_sdp_parser_prints_what_it_was_trained_on(sdp_model, toy):
    parsed = run("parse", "--model", sdp_model, toy / "toy.conllu")
    assert parsed.stdout == (toy / "toy.sdp").read_text()


def test_the_scorer_pipes_plain_sentences_through_the_dmrs_parser(dmrs_model, toy, tmp_path):
    (tmp_path / "plain.txt").write_text("\n".join(TEXTS))
    options = ["--model", str(dmrs_model), "--semi", str(toy / "toy.smi")]
    parser = shlex.join([sys.executable, "-m", "exactsmatch_parsers", "parse", *options])
    scorer = [sys.executable, "-m", "exactsmatch_service", "score", "--json"]
    arguments = [tmp_path / "plain.txt", toy / "toy.dmrs", "--parser", parser]
    done = subprocess.run([*scorer, *arguments], capture_output=True, check=True)
    parsed = run("parse", *options, tmp_path / "plain.txt").stdout
    direct = exactsmatch.score_corpus(parsed, toy / "toy.dmrs").scores["edm"].exact.f1
    assert json.loads(done.stdout)["scores"]["edm"]["exact"]["f1"] == direct > 0.5


def test_the_semi_of_training_holds_unless_it_is_left_out(dmrs_model):
    sentence = "The bird chased Kim."
    assert "_bird_n_1" not in run("parse", "--model", dmrs_model, input=sentence).stdout
    assert "_bird_n_1" in run("parse", "--model", dmrs_model, "--no-semi", input=sentence).stdout


def test_a_model_is_not_replaced_unasked(sdp_model, toy):
    refused = train(toy, "dmrs", sdp_model)
    assert (refused.exit_code, "--overwrite" in refused.stderr) == (2, True)


def test_training_ends_with_a_model_when_time_is_up(toy, tmp_path):
    progress = train(toy, "dmrs", tmp_path, "--minutes", 1e-9).stderr
    assert "There is time for only 1 of 32 graphs" in progress
    assert ("Epoch 1 of" in progress, "Epoch 2 of" in progress) == (True, False)
    assert run("parse", "--model", tmp_path, input="Kim").stdout.startswith("dmrs {")


def test_bad_input_is_named_by_its_file_and_line(sdp_model, toy, tmp_path):
    broken = tmp_path / "broken.conllu"
    broken.write_text((toy / "toy.conllu").read_text().replace("3\tliked", "7\tliked"))
    refused = run("parse", "--model", sdp_model, broken)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert refused.stderr.startswith(f"Error: {broken}, line 29: expected word 3")


def test_graphs_of_the_other_kind_are_refused(toy, tmp_path):
    refused = run("train", "sdp", toy / "toy.conllu", toy / "toy.dmrs", "--model", tmp_path)
    assert "expected graphs in the format sdp, found dmrs" in refused.stderr


def test_an_option_of_the_other_parser_gets_a_remark(sdp_model, toy):
    parsed = run("parse", "--model", sdp_model, toy / "toy.conllu", "--no-semi")
    assert (parsed.exit_code, parsed.stderr) == (
        0,
        "--no-semi is for dmrs, and does nothing here.\n",
    )
