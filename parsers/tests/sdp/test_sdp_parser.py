"""Trains tiny models on made-up sentences, and parses with them."""

import itertools

import numpy as np
import pytest

from exactsmatch import InputError, score_corpus
from exactsmatch_parsers.reading import read_sentences
from exactsmatch_parsers.sdp import CONSTRAINTS, LEARNERS, Parser, train
from exactsmatch_parsers.sdp.decoding import Decoder
from exactsmatch_parsers.sdp.features import TEMPLATES, Forest
from exactsmatch_parsers.storage import FILE_NAME, load_model
from exactsmatch_parsers.training import Run
from exactsmatch_parsers.treebank import read_treebank

CONLLU = """\
1 the the DET DT _ 2 det _ _
2 {0} {0} NOUN NN _ 3 nsubj _ _
3 {1} {1} VERB VBD _ 0 root _ _
4 {2} {2} NOUN NN _ 3 dobj _ _
5 . . PUNCT . _ 3 punct _ _

""".replace(" ", "\t")
TABLE = """\
1 the the DT - + {frame}_ _
2 {0} {0} NN - - {frame}BV ARG1
3 {1} {1} VBD + + {frame}_ _
4 {2} {2} NN - - {frame}_ ARG2
5 . . . - - {frame}_ _

""".replace(" ", "\t")
SEEN = list(itertools.product(["cat", "dog", "hen"], ["ate", "saw"], ["corn", "rice"]))
UNSEEN = [("fox", "hid", "eggs"), ("owl", "met", "mice")]


def conllu(clauses):
    return "".join(CONLLU.format(*clause) for clause in clauses)


def tables(clauses, header="", frame=""):
    rows = (TABLE.format(*clause, frame=frame) for clause in clauses)
    return header + "".join(f"#{number}\n{table}" for number, table in enumerate(rows, 1))


def trained(folder, sentences=None, graphs=None, minutes=10, **options):
    folder.mkdir(exist_ok=True)
    (folder / "in.conllu").write_text(sentences or conllu(SEEN))
    (folder / "in.sdp").write_text(graphs or tables(SEEN))
    treebank = read_treebank(folder / "in.conllu", folder / "in.sdp", "sdp")
    train(treebank, Run(folder, minutes, seed=1), **{"epochs": 2} | options)
    return load_model(folder)


def parsed(model, text, constraints=None):
    return "".join(Parser(model, constraints).parse(read_sentences(text)))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("model"))


@pytest.mark.parametrize("learner", LEARNERS)
def test_learns_and_repeats_under_a_seed(tmp_path, learner):
    first, second = tmp_path / "first", tmp_path / "second"
    assert parsed(trained(first, learner=learner), conllu(UNSEEN)) == tables(UNSEEN)
    trained(second, learner=learner)
    assert (first / FILE_NAME).read_bytes() == (second / FILE_NAME).read_bytes()


def test_curly_and_straight_quotes_have_the_same_features():
    def features(word):
        forest = Forest(read_sentences(conllu([(word, "ate", "corn")])))
        return forest.features(forest.pairs()).tolist()

    assert features("o’er") == features("o'er") != features("over")


def test_the_svm_can_learn_under_connectedness(tmp_path):
    assert parsed(trained(tmp_path, connect_in_training=True), conllu(UNSEEN)) == tables(UNSEEN)


@pytest.mark.parametrize("header", ["#SDP 2015\n", ""])
def test_writes_the_format_of_2015_if_trained_on_it(tmp_path, header):
    model = trained(tmp_path, graphs=tables(SEEN, header, frame="n:x\t"))
    assert parsed(model, conllu(UNSEEN)) == tables(UNSEEN, header, frame="_\t")


@pytest.mark.parametrize("learner", LEARNERS)
def test_learns_from_graphs_without_arcs(tmp_path, learner):
    word, table = "1\tHi\t_\tINTJ\t_\t_\t0\troot\t_\t_\n\n", "1\tHi\t_\tINTJ\t+\t-\n\n"
    model = trained(tmp_path, sentences=word * 2, graphs=table * 2, learner=learner)
    assert parsed(model, word) == "#1\n" + table


def test_keeps_a_sentence_s_id(model):
    assert parsed(model, "# sent_id = story 7\n" + conllu(UNSEEN)).startswith("#story_7\n1\t")


def test_even_random_weights_give_well_formed_parses(model):
    weights = np.random.default_rng(0).normal(size=model.arrays["weights"].shape)
    noisy = model._replace(arrays=model.arrays | {"weights": weights})

    def is_well_formed(constraints):
        parses = parsed(noisy, conllu(SEEN), constraints)
        shares = score_corpus(parses, tables(SEEN), metrics=["sdp"]).scores["sdp"].well_formed
        return min(shares.values()) == 1

    assert is_well_formed(CONSTRAINTS)
    assert is_well_formed(None)
    assert not is_well_formed([])


def test_parses_a_lone_word_and_nothing(model):
    assert parsed(model, "1\tHi\t_\tINTJ\t_\t_\t0\troot\t_\t_\n") == "#1\n1\tHi\t_\tINTJ\t+\t-\n\n"
    assert parsed(model, "") == ""


def test_warns_of_a_parse_that_is_not_proven(model, monkeypatch, caplog):
    search = Decoder.best_graph
    monkeypatch.setattr(Decoder, "best_graph", lambda *arguments: (search(*arguments)[0], False))
    parsed(model, conllu(UNSEEN))
    assert "line 7: the search ran out of time" in caplog.text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("\nThe cat ate.\n", 2),
        (conllu(UNSEEN) + "1\tHi\t_\tINTJ\t_\t_\t_\t_\t_\t_\n", 13),
        (conllu(UNSEEN) + "1\tHi\t_\t_\t_\t_\t0\troot\t_\t_\n", 13),
    ],
)
def test_needs_tags_and_a_tree(model, text, line):
    with pytest.raises(
        InputError, match=f"line {line}: .* needs CoNLL-U with tags and a syntactic"
    ):
        parsed(model, text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"graphs": tables(SEEN).replace("5\t.\t.\t.\t-\t-\t_\t_\n", "", 1)}, "line 1: .* 4 words"),
        ({"graphs": tables(SEEN).replace("\tARG2", "", 1)}, "line 5, .* expected 8 columns"),
        ({"sentences": "The cat ate corn.\n" * len(SEEN)}, "line 1: .* needs CoNLL-U"),
        ({"learner": "forest"}, "no learner is called 'forest'"),
        ({"constraints": ["tree"]}, "no constraint is called 'tree'"),
        ({"epochs": 0}, "1 or more"),
    ],
)
def test_refuses_bad_training_input(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        trained(tmp_path, **options)


def test_leaves_a_model_when_the_time_is_up(tmp_path, capsys):
    assert trained(tmp_path, minutes=1e-9).kind == "sdp"
    report = capsys.readouterr().err
    assert "Epoch 1 of 2: held-out LF" in report
    assert "Epoch 2" not in report


def test_refuses_a_model_that_does_not_fit(model):
    with pytest.raises(InputError, match="found one of dmrs"):
        Parser(model._replace(kind="dmrs"))
    with pytest.raises(InputError, match="another release"):
        Parser(model._replace(description=model.description | {"templates": ["order"]}))
    with pytest.raises(InputError, match="damaged"):
        Parser(model._replace(arrays=model.arrays | {"weights": np.zeros((1, 1))}))


def test_features_do_not_depend_on_the_batch():
    sentences = read_sentences(conllu(SEEN[:3]))
    alone, together = Forest(sentences[1:2]), Forest(sentences)
    features = together.features(together.pairs())
    assert np.array_equal(alone.features(alone.pairs()), features[25:50])


def test_paths_tell_up_from_down_and_left_from_right():
    rows = [(2, "conj"), (0, "root"), (2, "conj")]
    text = "".join(f"{n}\tx\t_\tX\t_\t_\t{h}\t{r}\t_\t_\n" for n, (h, r) in enumerate(rows, 1))
    forest = Forest(read_sentences(text))
    features = forest.features(forest.pairs()).reshape(3, 3, -1)
    one_step = features[[0, 1, 1, 2], [1, 0, 2, 1]]
    kinds = [
        len(set(one_step[:, TEMPLATES.index(name)]))
        for name in ("plain_path", "path", "sided_path")
    ]
    assert kinds == [1, 2, 4]
