import numpy as np
import pytest

from exactsmatch_parsers.dmrs.graphs import Link
from exactsmatch_parsers.dmrs.lexicon import Lexicon
from exactsmatch_parsers.dmrs.naming import LOST_LINK_COST, Namer, UnnamedNode
from exactsmatch_parsers.reading import read_sentences

TEMPLATES = ["pron", "udef_q", "_*_v_1", "_*_v_to", "_*/vb_u_unknown"]
SEMI = {"pron": [], "udef_q": ["RSTR"], "_say_v_1": [], "_say_v_to": ["ARG1"]}
LINK = Link(1, "ARG1/NEQ", 0)


def named(text, verb_scores, templates=TEMPLATES, roles=SEMI):
    scores = np.array([[0, -9, -9, -9, -9], verb_scores], np.float32)[:, : len(templates)]
    namer = Namer(templates, Lexicon({}, {}, {}), roles)
    unnamed = [UnnamedNode(token, token, row) for token, row in enumerate(scores)]
    graph = namer.graph(read_sentences(text)[0].tokens, unnamed, [LINK], tops=[1, 0])
    return graph.nodes[graph.top].predicate, graph.links


def test_without_a_semi_the_likeliest_template_wins():
    assert named("we zorp", [-9, -1, 0, -2, -3], roles=None) == ("_zorp_v_1", [LINK])


def test_an_impossible_word_gives_way_to_a_word_and_not_to_a_construction():
    assert named("we zorp", [-9, -1, 0, -2, -8]) == ("_zorp/vb_u_unknown", [LINK])


@pytest.mark.parametrize(
    ("behind", "expected"),
    [(LOST_LINK_COST / 2, ("_say_v_to", [LINK])), (LOST_LINK_COST * 2, ("_say_v_1", []))],
)
def test_another_sense_saves_a_link_if_it_is_likely_enough(behind, expected):
    assert named("we say", [-9, -9, 0, -behind, -9]) == expected


def test_a_node_with_no_possible_name_goes_with_its_links():
    assert named("we zorp", [-9, -9, 0, -1, 0], TEMPLATES[:4]) == ("pron", [])
