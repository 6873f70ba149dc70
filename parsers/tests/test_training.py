import pickle

import numpy as np
import pytest

from exactsmatch import InputError
from exactsmatch_parsers import storage, training
from exactsmatch_parsers.storage import FILE_NAME, StoredModel, load_model, save_model
from exactsmatch_parsers.training import Run
from exactsmatch_parsers.treebank import hold_out, read_treebank


def model(number):
    return StoredModel("sdp", {"number": number}, {"weights": np.arange(3.0)})


def test_the_best_checkpoint_stays(tmp_path):
    run = Run(tmp_path, minutes=1, seed=0)
    for number, score in enumerate([0.2, 0.7, 0.5]):
        run.keep_if_best(score, "F1", lambda number=number: model(number))
    assert load_model(tmp_path).description == {"number": 1}
    assert [file.name for file in tmp_path.iterdir()] == [FILE_NAME]


def test_steps_end_with_their_share_of_the_time(tmp_path, monkeypatch):
    seconds = 0
    monkeypatch.setattr(training.time, "monotonic", lambda: seconds)
    run = Run(tmp_path, minutes=10, seed=0)
    for seconds in run.steps(range(0, 1000, 100), "First half", share=0.5):  # noqa: B007
        pass
    assert (seconds, run.is_out_of_time) == (300, False)
    for seconds in run.steps(range(400, 1000, 100), "The rest"):  # noqa: B007
        pass
    assert (seconds, run.is_out_of_time) == (600, True)


@pytest.mark.parametrize("content", [b"", pickle.dumps(model(0))], ids=["empty", "pickle"])
def test_another_file_is_no_model(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)


def test_a_model_of_a_later_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(storage, "FORMAT_VERSION", storage.FORMAT_VERSION + 1)
        save_model(model(0), tmp_path)
    with pytest.raises(InputError, match="later release"):
        load_model(tmp_path)


def test_held_out_sentences_are_not_learned_from(toy):
    treebank = read_treebank(toy / "toy.conllu", toy / "toy.dmrs", "dmrs")
    learned, held = ({one.sentence.id for one in part} for part in hold_out(treebank, seed=3))
    assert (len(learned), len(held), len(learned | held)) == (32, 4, 36)


@pytest.mark.parametrize(
    ("kept", "message"),
    [(slice(1, None), "line 1: this graph has the id '20000002'"), (slice(5), "5 graphs for 36")],
)
def test_graphs_must_go_with_their_sentences(toy, tmp_path, kept, message):
    graphs = tmp_path / "some.dmrs"
    graphs.write_text("".join((toy / "toy.dmrs").read_text().splitlines(keepends=True)[kept]))
    with pytest.raises(InputError, match=message):
        read_treebank(toy / "toy.conllu", graphs, "dmrs")
