import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.frameworks.semi import read_semi
from exactsmatch_parsers import dmrs
from exactsmatch_parsers.dmrs.network import Sizes
from exactsmatch_parsers.dmrs.parser import with_full_stop
from exactsmatch_parsers.reading import read_sentences
from exactsmatch_parsers.storage import FILE_NAME, load_model
from exactsmatch_parsers.training import Run
from exactsmatch_parsers.treebank import read_treebank
from toy_grammar import TEXTS, conllu_of, dmrs_of

TINY = Sizes(embedding=32, encoder=16, decoder=48, pointer=8, dropout=0.05)


def trained(toy, folder, epochs, seed=0):
    treebank = read_treebank(toy / "toy.conllu", toy / "toy.dmrs", "dmrs")
    dmrs.train(treebank, Run(folder, minutes=5, seed=seed), epochs=epochs, sizes=TINY)
    return load_model(folder)


@pytest.fixture(scope="module")
def learned(toy, tmp_path_factory):
    return trained(toy, tmp_path_factory.mktemp("learned"), epochs=10)


@pytest.fixture(scope="module")
def untrained(toy, tmp_path_factory):
    """A model that asks for anything at all, and would like to go on for ever."""
    stored = trained(toy, tmp_path_factory.mktemp("untrained"), epochs=1)
    generator = torch.Generator().manual_seed(0)
    for name, weights in stored.arrays.items():
        stored.arrays[name] = torch.randn(weights.shape, generator=generator).numpy() / 4
    stored.arrays["action.bias"][1] = -100
    return stored


def parse(stored, text, **options):
    return list(dmrs.Parser(stored, **options).parse(read_sentences(text)))


def faults(graphs, semi):
    rates = exactsmatch.validate("".join(graphs), semi=semi).well_formedness
    counts = {rate.condition: rate.faults for rate in rates}
    return {name: counts[name] for name in ("unknown_predicate", "impossible_argument")}


def test_it_learns_its_treebank(learned, toy):
    assert "".join(parse(learned, toy / "toy.conllu")) == (toy / "toy.dmrs").read_text()


def test_it_parses_plain_text_with_words_that_it_never_saw(learned):
    [graph] = parse(learned, "The horse chased Robin.")
    assert graph == dmrs_of("The horse chased Robin.", "").replace("dmrs  ", "dmrs ")


@pytest.mark.parametrize(
    ("text", "count"), [("The dog chased Kim", 5), ("(Kim)", 4), ('"Kim?"', 4), ("Kim.", 2)]
)
def test_a_full_stop_is_added_where_no_mark_ends_the_sentence(text, count):
    [sentence] = read_sentences(text)
    tokens = with_full_stop(sentence).tokens
    assert (len(tokens), tokens[-1].end) == (count, len(text))


def test_a_sentence_parses_the_same_without_its_full_stop(learned):
    whole = conllu_of(TEXTS[0], 1)
    assert parse(learned, whole[: whole.index("5\t.")]) == parse(learned, whole)


def test_a_graph_does_not_depend_on_the_other_sentences(learned):
    texts = ["Kim", *TEXTS[:2], "The cat and the dog liked Lee and Sandy."]
    assert parse(learned, "\n".join(texts)) == [parse(learned, text)[0] for text in texts]


def test_a_model_that_does_not_fit_is_refused(learned):
    not_numbers = {name: weights * torch.nan for name, weights in learned.arrays.items()}
    for change in {"kind": "sdp"}, {"description": {}}, {"arrays": {}}, {"arrays": not_numbers}:
        with pytest.raises(exactsmatch.InputError, match=r"damaged|found one of sdp"):
            dmrs.Parser(learned._replace(**change))


def test_a_seed_repeats_a_model(toy, tmp_path):
    for name, seed in ("first", 1), ("again", 1), ("other", 2):
        trained(toy, tmp_path / name, epochs=1, seed=seed)
    first, again, other = (
        (tmp_path / name / FILE_NAME).read_bytes() for name in ("first", "again", "other")
    )
    assert first == again != other


def test_under_the_semi_nothing_impossible_comes_out(untrained, toy):
    semi, text = toy / "toy.smi", "The zebra liked Kim.\nDogs follow the cat."
    assert all(faults(parse(untrained, text), semi).values())
    assert not any(faults(parse(untrained, text, roles=read_semi(semi).roles), semi).values())


def test_an_argument_that_the_semi_lacks_is_left_out(learned, toy):
    roles = dict(read_semi(toy / "toy.smi").roles) | {"_chase_v_1": frozenset({"ARG1"})}
    chased, liked = parse(learned, "The dog chased Kim.\nThe dog liked Kim.", roles=roles)
    assert ("10002:ARG1" in chased, "10002:ARG2" in chased) == (True, False)
    assert "10002:ARG2" in liked


@settings(max_examples=8)
@given(
    st.lists(
        st.sampled_from([*"\"\\'()/:;<=>[]{}_*-#", "<0:1>", "->", "中"]), min_size=1, max_size=4
    )
)
def test_any_words_give_a_graph_that_reads(untrained, words):
    rows = [f"{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\t_\n" for n, word in enumerate(words, 1)]
    [graph] = parse(untrained, f"# sent_id = {''.join(words)} x\n{''.join(rows)}")
    assert exactsmatch.score(graph, graph, metrics=["edm"]).scores["edm"].exact.f1 == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("<4:7>", "<400:407>", "after the end of its sentence"), ("RSTR/H", "RSTR", "expected")],
)
def test_a_bad_graph_is_named_by_its_line(tmp_path, old, new, cause):
    graphs = [dmrs_of(text, number) for number, text in enumerate(TEXTS[:3])]
    graphs[1] = graphs[1].replace(old, new)
    (tmp_path / "graphs").write_text("".join(graphs))
    (tmp_path / "sentences").write_text("".join(map(conllu_of, TEXTS[:3], range(3), strict=True)))
    treebank = read_treebank(tmp_path / "sentences", tmp_path / "graphs", "dmrs")
    with pytest.raises(exactsmatch.InputError, match=cause) as raised:
        dmrs.train(treebank, Run(tmp_path, minutes=5, seed=0), sizes=TINY)
    assert raised.value.line == 2
