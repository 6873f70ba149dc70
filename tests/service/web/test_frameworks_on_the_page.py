"""What the page shows of documents, boxes and the other MRP frameworks."""

import json

from playwright.sync_api import expect

from browsing import choose_files, score_pair
from support import EXAMPLES, example

# Each example's button, its first metric, and one of its marks.
SHOWN = [
    ("DocAMR", "docsmatch", "− otter"),
    ("DRS clauses", "counter", "− Agent in b2"),
    ("SBN", "smatch", "− :negation"),
    ("UCCA", "mrp", "− :a remote=true"),
    ("DM", "sdp", "− :arg2"),
    ("PTG", "mrp", "− :act"),
    ("DRG", "mrp", "− agent"),
    ("UMR", "jumatch", "− s1s/sell-01 :after this"),
]
CHOOSE_FOLDER = """(input, files) => {
    const value = files.map(([path, text]) =>
        Object.defineProperty(new File([text], "1.umr"), "webkitRelativePath", { value: path }));
    Object.defineProperty(input, "files", { value });
    input.dispatchEvent(new Event("change"));
}"""


def test_each_framework_has_an_example_and_its_own_options(server, visit):
    page = visit(server)
    for title, metric, mark in SHOWN:
        page.get_by_role("button", name=title, exact=True).click()
        expect(page.locator(".tile.exact")).to_contain_text(f"{metric}: exact F1")
        expect(page.locator(".canvas").get_by_text(mark, exact=True)).to_be_visible()
    expect(page.locator(".tile.climbing")).to_contain_text("jumatch: greedy F1")
    page.locator(".options summary").first.click()
    for absent in "include_ref", "counter":
        expect(page.get_by_label(absent, exact=True)).to_have_count(0)
    page.get_by_label("document_level").uncheck()
    page.get_by_role("button", name="Score", exact=True).click()
    expect(page.locator(".signature")).to_contain_text("document-level:no")

    graph = json.dumps({"framework": "amr", "nodes": [{"id": 0, "label": "coref-entity"}]})
    score_pair(page, graph, graph)
    expect(page.locator(".tile.exact")).to_contain_text("smatch: exact F1")
    expect(page.locator(".remark")).to_contain_text("coreference chains")


def test_folders_give_the_mean_over_languages_and_whose_file_was_mended(server, visit):
    page = visit(server, "corpus")
    form = page.locator("#corpus-form")
    # Playwright cannot choose a folder in every browser, so the files get their paths here.
    for side in "pred", "gold":
        text = example(f"{side}.umr").replace("s1n: 0-0", "s1q: 0-0")
        files = [[f"{side}/{language}/1.umr", text] for language in ("czech", "latin")]
        form.locator(f"[name={side}-folder]").evaluate(CHOOSE_FOLDER, files)
    expect(form).to_contain_text("gold/ (2 files)")
    page.get_by_role("button", name="Score corpus").click()
    expect(page.locator("#mean")).to_contain_text("Mean F1 over language")
    expect(page.get_by_role("cell", name="Gold", exact=True)).to_have_count(2)

    choose_files(form, pred=EXAMPLES / "pred.clf", gold=EXAMPLES / "gold.clf")
    page.get_by_role("button", name="Score corpus").click()
    expect(page.get_by_text("Ill-formed predictions: 0.00%")).to_be_visible()
    report = page.get_by_role("region", name="Corpus")
    report.get_by_label("Metric", exact=True).select_option("counter-roles")
    expect(page.get_by_text("Those of counter count under the same alignment")).to_be_visible()
    expect(page.locator("#errors")).to_contain_text("car.n.01 → auto.n.01")
    expect(page.locator("#corpus-result")).not_to_contain_text("missed")
