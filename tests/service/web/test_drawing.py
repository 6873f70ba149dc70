"""The page's drawings."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browsing import PHONE, assert_nothing_is_cut_off, saved_by, score_pair
from graphs import as_penman, random_graph
from support import example

# For each arc, the names of the boxes on whose borders its line starts and ends.
ENDS = """(pane) => [...pane.querySelectorAll(".line path:first-child")].map((path) =>
    [0, path.getTotalLength()].map((length) => {
        const { x, y } = path.getPointAtLength(length);
        const touches = (node) => {
            const box = node.firstChild.getBBox();
            const gaps = [box.x - x, x - box.x - box.width, box.y - y, y - box.y - box.height];
            return Math.abs(Math.max(...gaps)) < 0.5;
        };
        const node = [...pane.querySelectorAll(".node")].find(touches);
        return node?.querySelector("text").textContent.replace(/^[+−] /, "");
    }))"""


def graph_in(name, place):
    return example(name).split("\n\n")[place]


def views(page):
    """Each pane's centre and width, in its layout's units."""
    found = []
    for pane in page.locator(".canvas").all():
        left, top, width, height = map(float, pane.get_attribute("viewBox").split())
        found.append([left + width / 2, top + height / 2, width])
    return found


def test_a_pair_is_drawn_and_partners_light_up(server, visit):
    page = visit(server)
    expect(page.locator(".node.extra text")).to_have_text(["+ snow"])
    expect(page.locator(".arc.missing")).to_have_text("− :location")
    page.locator(".node.extra").hover()
    expect(page.locator(".halo.lit")).to_have_count(2)
    expect(page.get_by_text("i / snow (extra); paired with i / ice")).to_be_visible()


def test_the_example_on_which_hill_climbing_falls_short(server, visit):
    page = visit(server, "pair/example/gap")
    expect(page.locator(".tile.climbing")).to_contain_text("missed 2 triples")
    marked = page.locator(".canvas text.missing")
    expect(marked.first).to_be_visible()
    at_best = marked.count()
    page.get_by_role("switch").check()
    expect(marked).to_have_count(at_best + 2)


@pytest.mark.parametrize(
    ("graph", "ends"),
    [
        ("(w / wash-01 :ARG0 w :ARG1 w :ARG2 (b / b))", [["wash-01", "b"], *[["wash-01"] * 2] * 2]),
        (
            graph_in("gold.eds", 1),
            [["_melt_v_1", "_ice_n_1"], ["_thin_a_1", "_ice_n_1"], ["udef_q", "_ice_n_1"]],
        ),
        ("{x: q:proper_q<0:3>[BV x] x:named<0:3>[]}", [["proper_q", "named"]]),
        (graph_in("gold.sdp", 1), [["Thin", "ice"], ["melts", "ice"]]),
    ],
    ids=["loops", "eds", "one span", "sdp"],
)
def test_every_arc_joins_its_ends(server, visit, graph, ends):
    page = visit(server)
    score_pair(page, graph, graph)
    expect(page.get_by_text("No differences")).to_be_visible()
    assert sorted(page.locator("#drawn-gold").evaluate(ENDS)) == sorted(ends)


def test_spans_are_shown_and_uncounted_parts_look_so(server, visit):
    page = visit(server)
    score_pair(page, graph_in("pred.eds", 0), graph_in("gold.eds", 0))
    gold = page.locator("#drawn-gold")
    expect(gold.locator(".node.matched", has_text="_otter_n_1")).to_contain_text("⟨4:9⟩")
    page.get_by_label("Metric", exact=True).select_option("edm-arguments")
    expect(gold.locator(".node.uncounted")).to_have_count(5)
    expect(gold.locator("text", has_text="_otter_n_1")).to_have_attribute("font-style", "italic")
    expect(gold.locator(".arc.missing")).to_have_text("− :arg2")


def test_dependencies_stand_over_their_sentence(server, visit):
    page = visit(server)
    score_pair(page, graph_in("pred.sdp", 0), graph_in("gold.sdp", 0))
    words = page.locator("#drawn-gold :is(.node, .word) text:first-of-type")
    expect(words).to_have_text(["The", "otter", "chased", "Rex", "."])
    places = [word.bounding_box() for word in words.all()]
    assert [place["x"] for place in places] == sorted(place["x"] for place in places)
    arc = page.locator("#drawn-gold .arc.missing")
    assert arc.bounding_box()["y"] < min(place["y"] for place in places)
    expect(page.locator(".differences li")).to_have_text("− chased :arg2 Rex+ chased :arg1 Rex")


def test_chinese_amr_has_its_function_word_and_its_sentence_right(server, visit):
    page = visit(server)
    gold = "# ::snt 他 被 打\n(x3 / 打-01 :arg0(x2/被) (x1 / 他) :arg1() x1)"
    score_pair(page, gold.replace("(x1 / 他)", "(x1 / 她)"), gold)
    expect(page.locator("#drawn-gold .arc", has_text="被")).to_contain_text(":arg0")
    expect(page.locator(".sentence thead b")).to_have_text(["他", "被", "打"])
    expect(page.locator(".sentence tr").last.locator("td")).to_have_text(
        ["Gold", "− 他", "− function word of :arg0", "打-01"]
    )


def test_one_changed_role_is_found_in_a_document(server, visit):
    page = visit(server)
    gold = random_graph(1, 200, 9, 900, 20)
    source, _, target = gold[390]
    pred = [*gold[:390], (source, ":odd", target), *gold[391:]]
    score_pair(page, as_penman(pred), as_penman(gold))
    expect(page.get_by_text("1 difference", exact=True)).to_be_visible()
    page.locator("#drawn-gold").scroll_into_view_if_needed()
    expect(page.locator(".arc.extra")).not_to_be_in_viewport()
    page.get_by_label("Next difference").click()
    for status in "extra", "missing":
        expect(page.locator(f".arc.{status}")).to_be_in_viewport()

    page.get_by_label("Zoom in").click(click_count=3)
    before = views(page)
    page.get_by_label("Zoom in").click()
    for (x, y, width), zoomed in zip(before, views(page), strict=True):
        assert zoomed == pytest.approx([x, y, width / 1.3], abs=0.1)

    before, pane = views(page), page.locator("#drawn-pred .canvas").bounding_box()
    page.mouse.move(pane["x"] + 5, pane["y"] + 5)
    page.mouse.down()
    page.mouse.move(pane["x"] + 105, pane["y"] + 55, steps=4)
    page.mouse.up()
    for (x, y, width), dragged in zip(before, views(page), strict=True):
        units = width / pane["width"]
        assert dragged == pytest.approx([x - 100 * units, y - 50 * units, width], abs=1)
    assert page.evaluate("getSelection().toString()") == ""


def test_a_document_by_keyboard_on_a_phone(server, visit):
    page = visit(server)
    page.set_viewport_size(PHONE)
    graph = as_penman(random_graph(1, 200, 9, 90, 20))
    score_pair(page, graph, graph)
    expect(page.locator(".node")).to_have_count(400)
    page.get_by_role("button", name="Save as SVG").focus()
    for key in "Tab", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(page.locator(".halo.lit")).to_have_count(2)
    page.keyboard.press("Tab")
    expect(page.locator("#drawn-gold .canvas")).to_be_focused()
    assert_nothing_is_cut_off(page)
    assert page.locator("header").bounding_box()["height"] < 80


def test_the_saved_figure_has_all_that_a_paper_needs(server, visit, downloads):
    page = visit(server)
    title = "the_protocol_on_the_conservation_of_antarctic_seals_and_otters"
    score_pair(page, f'(t / treaty :wiki "{title}")', "(t / pact\x01)")
    expect(page.locator(".node.extra")).to_contain_text("treaty")
    saved = saved_by(page.get_by_role("button", name="Save as SVG"), downloads)
    text = "".join(ElementTree.fromstring(saved).itertext())
    wanted = (
        "Prediction",
        "Gold",
        "+ treaty",
        "− pact",
        title,
        "not counted",
        "smatch F1 40.00 (proven",
    )
    assert [part for part in wanted if part not in text] == []
    assert "var(" not in saved
