"""The page's pair view: that what it shows belongs to what is in its boxes."""

import json
import re

import pytest
from playwright.sync_api import expect

import exactsmatch
from browsing import IN_FIREFOX, enter_token, go_back, open_view, saved_by, score_pair, type_pair
from graphs import hard_pair
from support import EXAMPLES, example, wait_for

FOR_OTHERS = re.compile("For (jumatch|counter):")
TYPED = "(a / ant :mod (b / big))", "(a / ant :mod (s / small))"
CHIPS = "#pair .options .chips button"


def boxes(page):
    return [page.locator(f"#pair-form [name={side}]") for side in ("pred", "gold")]


def expect_graphs(page, graphs):
    for box, graph in zip(boxes(page), graphs, strict=True):
        expect(box).to_have_value(graph)


def f1_of(pred, gold, metric, **options):
    return f"{100 * exactsmatch.score(pred, gold, **options).scores[metric].exact.f1:.2f}"


def test_a_jobs_options_are_shown_and_go_with_its_graphs(server, visit):
    job = server.submit(
        pred=example("pred.amr"), gold=example("gold.amr"), top="concept", only="relations"
    )
    server.finished(job)
    page = visit(server, f"pair/{job}/0/smatch")
    expect(page.locator(CHIPS)).to_have_text(["top: concept ×", "only: relations ×"])
    expect(page.locator("#pair .signature")).to_contain_text("only:relations")

    gold = example("gold.eds").split("\n\n")[0]
    pred = gold.replace("{x NUM sg}", "").replace("{e TENSE past}", "").replace("Rex", "Max")
    for box in boxes(page):
        box.press_sequentially(" ")
    boxes(page)[0].fill(pred)
    expect(page.locator(CHIPS)).to_have_count(2)
    score_pair(page, pred, gold)
    expect(page.locator("#pair .tile.exact")).to_contain_text(
        f"edm: exact F1 proven by counting{f1_of(pred, gold, 'edm')}"
    )
    expect(page.locator(CHIPS)).to_have_count(0)
    expect(page.locator("#pair-origin")).to_have_count(0)
    assert job not in page.url


def test_an_old_result_never_passes_for_a_new_one(server, visit):
    page = visit(server)
    result = page.locator("#pair-result")
    expect(result).to_contain_text("76.19")
    type_pair(page, *TYPED)
    expect(result).to_contain_text("Out of date")
    expect(result.locator(".stale .tile.exact")).to_contain_text("76.19")

    score_pair(page, *hard_pair())
    expect(result.get_by_role("progressbar")).to_be_visible()
    expect(result).not_to_contain_text("76.19")
    wait_for(server.busy_workers)
    result.get_by_role("button", name="Stop").click()
    expect(result).to_be_empty()
    wait_for(lambda: not server.busy_workers(), 20)


@pytest.mark.slow
def test_coming_back_from_the_api_docs_shows_the_same_pair(server, visit):
    page = visit(server)
    score_pair(page, *TYPED)
    expect(page.locator(".tile.exact")).to_contain_text("75.00")
    open_view(page, "API")
    expect(page.get_by_text("/v1/score/corpus").first).to_be_visible()
    go_back(page)
    expect_graphs(page, TYPED)
    expect(page.locator(".tile.exact")).to_contain_text("75.00")


def test_typed_graphs_outlast_a_reload_a_token_and_an_example(server, visit):
    page = visit(server)
    type_pair(page, *TYPED)
    page.reload()
    expect_graphs(page, TYPED)

    page.get_by_role("button", name="Token").click()
    enter_token(page, server.as_person("typist")["Authorization"].split()[1])
    expect(page.locator("#who")).to_have_text("typist")
    expect_graphs(page, TYPED)
    page.goto(f"{server.url}/#token={server.owners_token}")
    expect(page.locator("#who")).to_have_text("local (admin)")
    expect_graphs(page, TYPED)

    page.get_by_role("button", name="Chinese AMR").click()
    expect(page.locator(".sentence")).to_be_visible()
    go_back(page)
    expect_graphs(page, TYPED)

    page.get_by_role("button", name="English AMR").click()
    boxes(page)[0].fill("(o / other)")
    page.get_by_role("button", name="Bring back what you typed").click()
    expect_graphs(page, TYPED)
    go_back(page)
    expect(boxes(page)[0]).to_have_value("(o / other)")


@pytest.mark.slow
def test_work_on_one_pair_pushes_no_other_out(server, visit):
    page = visit(server)
    type_pair(page, *TYPED)
    page.get_by_role("button", name="Chinese AMR").click()
    expect(page.locator(".sentence")).to_be_visible()
    for _ in range(21):
        boxes(page)[0].press("Enter")
        page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="Bring back what you typed").click()
    expect_graphs(page, TYPED)


def test_every_option_that_fits_is_offered_and_a_link_brings_the_pair_back(server, visit):
    page = visit(server, "pair/example/chinese")
    page.get_by_text("Options").click()
    schemas = server.http.get("/v1/options").json()["pair"]
    assert {"top", "convention", "metrics", "lengths"} < schemas.keys()
    offered = [name for name, one in schemas.items() if not FOR_OTHERS.match(one["description"])]
    expect(page.locator("#pair .option :is(label[for], legend)")).to_have_text(offered)
    page.get_by_label("convention", exact=True).select_option("camrp-2022")
    page.get_by_label("time_limit").press_sequentially("0.5")
    for metric in "smatch", "concept-smatch":
        page.get_by_label(metric, exact=True).check()
    page.get_by_role("button", name="Score", exact=True).click()
    page.get_by_label("Metric", exact=True).select_option("concept-smatch")

    graphs = [box.input_value().replace("水", "茶") for box in boxes(page)]
    score_pair(page, *graphs)
    expect(page.locator(".node", has_text="茶")).to_have_count(2)
    expect(page.locator(".tile.exact")).to_contain_text("concept-smatch: exact F1")
    page.get_by_role("button", name="Link").click()
    link = page.get_by_label("A link that holds").input_value()
    assert link == page.url

    other = visit(server, link.partition("#")[2])
    expect_graphs(other, graphs)
    expect(other.locator(CHIPS)).to_contain_text(["camrp-2022", "0.5", "smatch, concept-smatch"])
    expect(other.locator(".signature")).to_contain_text(
        "metric:concept-smatch|convention:camrp-2022"
    )
    other.goto(link[:-40])
    expect(other.get_by_role("alert")).to_contain_text("This link is not whole")


def test_a_syntax_error_is_jumped_to(server, visit):
    page = visit(server)
    lines = ["(a / 𝒷", *(f"  :op{number} {number}" for number in range(38)), ")"]
    lines[12] = "  :x 𝒷 :y (a / c)"
    score_pair(page, "(a / b)", "\n".join(lines))
    expect(page.get_by_role("alert")).to_contain_text("Gold, line 13, column 12")
    mark, gold = page.locator(".gutter mark"), boxes(page)[1]
    expect(mark).to_have_text("13")
    expect(mark).to_be_in_viewport()
    expect(gold).to_be_focused()
    assert gold.evaluate("(box) => box.value.substr(box.selectionStart, 6)") == "a / c)"
    gold.evaluate("(box) => box.scrollTo(0, 9999)")
    expect(mark).not_to_be_in_viewport()
    page.get_by_role("button", name="Go to line 13").click()
    expect(mark).to_be_in_viewport()

    # Typing can pass through the very text that failed, and must not be interrupted then.
    for key in "End", "]", "Backspace", "!":
        page.keyboard.press(key)
    assert "(a / c)!\n" in gold.input_value()


def test_a_pasted_corpus_is_taken_to_the_corpus_view(server, visit):
    page = visit(server)
    score_pair(page, example("pred.amr"), example("gold.amr"))
    expect(page.get_by_role("alert")).to_contain_text("there are 3 graphs here")
    page.get_by_role("button", name="Take both texts to Corpus").click()
    page.get_by_role("button", name="Score corpus").click()
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")


def test_a_score_that_is_not_the_number_of_marks_says_so(server, visit, downloads):
    page = visit(server)
    page.get_by_text("Options").click()
    page.get_by_label("convention", exact=True).select_option("smatch-1.0.4")
    page.get_by_label("details", exact=True).check()
    score_pair(page, "(k / kettle :quant 3 :quant 3)", "(k / kettle :quant 3)")
    expect(page.locator("#pair-result")).to_contain_text("not the number of matched parts")
    page.get_by_label("Form", exact=True).select_option("json")
    saved = json.loads(saved_by(page.get_by_role("button", name="Download"), downloads))
    assert len(saved["scores"]["smatch"]["details"]["exact"]["matched"]) == 4


def test_a_missing_prediction_opens_as_one(server, visit):
    job = server.submit(
        pred="# ::id a\n(a / ant)", gold="# ::id a\n(a / ant)\n\n# ::id b\n(b / bee)"
    )
    server.finished(job)
    page = visit(server, f"pair/{job}/1")
    expect(page.locator("#pair-result")).to_contain_text("There is no prediction")
    expect(page.locator(".node.missing")).to_contain_text("− bee")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.slow
def test_an_upload_in_the_api_docs_has_only_what_was_chosen(server, visit):
    page = visit(server, as_guest=True)
    page.goto(f"{server.url}/docs")
    block = page.locator(".opblock-post", has=page.locator('[data-path="/v1/score/corpus"]'))
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_label("Request content type").select_option("multipart/form-data")
    for side in "pred", "gold":
        block.locator(f'[data-property-name="{side}"] input[type=file]').set_input_files(
            EXAMPLES / f"{side}.amr"
        )
    filled = "(fields) => fields.map((field) => field.value).filter(Boolean)"
    assert (
        block.locator("[data-property-name] :is(select, textarea, [type=text])").evaluate_all(
            filled
        )
        == []
    )
    block.locator("[data-property-name=metrics] select").select_option(["smatch", "srl"])
    block.get_by_role("button", name="Execute").click()
    answer = block.locator(".live-responses-table")
    expect(answer).to_contain_text('"matched": 36')


@pytest.mark.skipif(IN_FIREFOX, reason="Playwright cannot set the colour scheme there")
def test_the_theme_follows_the_system(server, visit):
    page = visit(server)
    box, text = page.locator(".node.matched rect").first, page.locator(".node.matched text").first
    expect(box).to_have_css("fill", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(box).to_have_css("fill", "rgb(26, 33, 30)")
    expect(text).to_have_css("fill", "rgb(228, 234, 231)")
    expect(page.locator("html")).to_have_css("background-color", "rgb(17, 22, 20)")
