"""Releases that have a folder for each graph, and text as terminals and other systems save it."""

import unicodedata

import pytest

import exactsmatch
from exactsmatch.corpus.loading import load
from support import counts, example
from umr_documents import sentence

WRITTEN = {
    "sbn": ["cat.n.01 % The cat\nsleep.v.01 Agent -1 % sleeps\n", "rain.v.01 % It rains\n"],
    "clf": example("gold.clf").split("\n\n"),
}


def make_tree(folder, *endings):
    for number, place in enumerate(["p00/d0004", "p13/d0004"]):
        (folder / place).mkdir(parents=True)
        (folder / place / "en.raw").write_text("Some words.")
        for ending in endings:
            (folder / place / f"en.drs.{ending}").write_text(WRITTEN[ending][number])
    return folder


@pytest.mark.parametrize("ending", WRITTEN)
def test_a_tree_pairs_by_its_paths(tmp_path, ending):
    pred, gold = make_tree(tmp_path / "pred", ending), make_tree(tmp_path / "gold", ending)
    (pred / "p00/d0004" / f"en.drs.{ending}").unlink()
    score, *_ = exactsmatch.score_corpus(pred, gold).scores.values()
    by_id = {pair.id: pair.exact.f1 for pair in score.pairs}
    assert by_id == {"p00/d0004/en.drs": 0, "p13/d0004/en.drs": 1}


def test_a_tree_with_both_notations_needs_the_format(tmp_path):
    tree = make_tree(tmp_path, *WRITTEN)
    with pytest.raises(exactsmatch.InputError, match="both clf and sbn files; choose with format"):
        exactsmatch.stats(tree)
    assert [exactsmatch.stats(tree, format=one).family for one in WRITTEN] == ["SBN", "DRS"]
    result = exactsmatch.score_corpus(tree, tree, format="sbn", certificate=True)
    assert exactsmatch.check(tree, tree, result, format="sbn").optimal


@pytest.mark.parametrize("ending", ["sbn", "clf", "amr", "umr"])
def test_colour_codes_change_nothing(ending):
    gold = example(f"gold.{ending}")
    coloured = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in gold.split("\n"))
    for score in exactsmatch.score_corpus(coloured, gold).scores.values():
        assert len(set(counts(score))) == 1


def test_an_accent_may_be_stored_either_way():
    gold = sentence(1, "(s1x / tea)", words="čaj") + sentence(2, "(s2x / coffee)", words="káva")
    pred = unicodedata.normalize("NFD", gold)
    assert exactsmatch.score_corpus(pred, gold).repairs == []
    result = exactsmatch.score(pred[pred.index("# :: snt2") :].replace("snt2", "snt1"), gold)
    assert result.scores["jumatch"].exact.precision == 1


def test_a_sequence_with_a_file_to_itself_needs_no_comments(tmp_path):
    pred, gold = make_tree(tmp_path / "pred", "sbn"), make_tree(tmp_path / "gold", "sbn")
    (pred / "p00/d0004/en.drs.sbn").write_text("cat.n.01\nsleep.v.01 Agent -1\n")
    assert exactsmatch.score_corpus(pred, gold).scores["smatch"].exact.f1 == 1


def test_a_comment_in_place_of_clauses_is_explained():
    first, *others = WRITTEN["clf"]
    with pytest.raises(exactsmatch.InputError, match="write a word there"):
        exactsmatch.score_corpus("\n\n".join(["% no parse", *others]), example("gold.clf"))
    assert len(exactsmatch.score_corpus(f"{first}\n\nfailed", f"{first}\n\n{first}").invalid) == 1


DOCUMENT = sentence(1, "(s1x / tea)")


def ids_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [entry.id for entry in load({"gold": folder})[0].entries]


def test_subfolders_give_every_document_whatever_its_ending(tmp_path):
    documents = ["cs/a.bak", "cs/b.umr", "cs/c.UMR", "en/d.txt"]
    others = {"README": "Our best run.", "en/log.txt": "Done.", "en/e.umr": "I cannot."}
    found = ids_in(tmp_path, dict.fromkeys(documents, DOCUMENT) | others)
    assert found == ["cs/a", "cs/b", "cs/c", "en/d", "en/e"]


@pytest.mark.parametrize("own", [DOCUMENT, "lr 1e-4 (train/dev as usual)", '{"sbn": "cat.n.01"}'])
@pytest.mark.parametrize("nested", ["cs/a.umr", "old/a.sbn"])
def test_files_beside_subfolders_of_graphs_are_refused(tmp_path, own, nested):
    with pytest.raises(exactsmatch.InputError, match=f"'own.txt'.*'{nested}'"):
        ids_in(tmp_path, {"own.txt": own, nested: DOCUMENT})


def test_other_subfolders_are_passed_over(tmp_path):
    assert ids_in(tmp_path, {"own.txt": "(a / b)", "old/a.amr": "(a / c)"}) == ["own"]
