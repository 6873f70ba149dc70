"""The page's corpus view: jobs, their reports, and what happens when things go wrong."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    MARKUP,
    PHONE,
    assert_nothing_is_cut_off,
    choose_files,
    enter_token,
    open_view,
    saved_by,
    score_corpus,
)
from graphs import hard_pair, random_corpus
from support import EXAMPLES, example, wait_for

FILES = {"pred": EXAMPLES / "pred.amr", "gold": EXAMPLES / "gold.amr"}
ROWS = "#corpus-jobs tbody tr"


@pytest.fixture
def person(server, visit, request):
    """The corpus view of someone who has no jobs yet, and their headers."""
    headers = server.as_person(request.node.name)
    page = visit(server, "corpus")
    page.get_by_role("button", name="Token").click()
    enter_token(page, headers["Authorization"].split()[1])
    expect(page.locator("#who")).to_have_text(request.node.name)
    yield page, headers
    for job in server.http.get("/v1/jobs", headers=headers).json():
        server.http.delete(f"/v1/jobs/{job['id']}")


def start_long_job(page):
    score_corpus(page, **dict(zip(("pred", "gold"), hard_pair(), strict=True)))
    expect(page.locator("#corpus-result")).to_contain_text("running")
    return page.url.rpartition("/")[2]


def test_a_corpus_leads_to_its_pairs_on_a_phone(server, visit):
    page = visit(server, "corpus")
    page.set_viewport_size(PHONE)
    score_corpus(
        page, pred=example("pred.amr").replace("swim-01))", "swim-01)"), gold=FILES["gold"]
    )
    result = page.locator("#corpus-result")
    for text in "pred.txt against gold.amr", "reentrancies", "scored nothing: 1", "never closed":
        expect(result).to_contain_text(text)
    expect(page.locator(".chart")).to_have_attribute(
        "aria-label", re.compile(r": 1, (0, ){16}2, 0, 0")
    )
    expect(page.locator("#pairs a")).to_have_text(["otter", "ice", "baker"])
    page.get_by_label("Order").select_option("-f1")
    expect(page.locator("#pairs a")).to_have_text(["baker", "ice", "otter"])
    page.get_by_label("1 missing for :polarity").click()
    assert_nothing_is_cut_off(page)
    page.locator("#errors li", has_text="Lake Ladoga did not melt").get_by_role("link").click()
    expect(page.locator("#pair .tile.exact")).to_contain_text("85.71")
    page.get_by_role("link", name="← Corpus").click()
    expect(page.locator("#pairs a")).to_have_text(["baker", "ice", "otter"])


def test_ill_formed_predictions_open_their_sentences(server, visit):
    page = visit(server, "corpus")
    gold = "# ::snt An ant eats.\n(e / eat-01 :ARG0 (a / ant))"
    score_corpus(page, pred="(e / eat-01 :eater (a / ant))", gold=gold)
    page.get_by_label("1 pred for unknown role").click()
    expect(page.locator("#errors li")).to_contain_text("An ant eats.")
    expect(page.locator("#errors tr", has_text="unknown role")).to_contain_text("100.00")
    assert_nothing_is_cut_off(page)


def test_a_corpus_says_how_it_was_paired_and_what_has_no_score(server, visit):
    page = visit(server, "corpus")
    graphs = ["# ::id a\n(a / ant :polarity -)", "# ::id b\n(b / bee)"]
    score_corpus(page, pred="\n\n".join(reversed(graphs)), gold="\n\n".join(graphs))
    expect(page.locator("#pairing")).to_contain_text("Paired by id")
    result = page.locator("#corpus-result")
    result.get_by_label("Metric").select_option("negations")
    expect(page.locator("#pairs a")).to_have_text(["a"])
    expect(result).to_contain_text("1 to 1 of 1")
    result.get_by_label("Metric").select_option("srl")
    expect(result).to_contain_text("No score under srl")


def test_an_option_that_a_message_asks_for_can_be_set(server, visit):
    page = visit(server, "corpus")
    score_corpus(page, pred="(a / ant)\n\n(b / bee)", gold="(a / ant)\n\n(b / )")
    expect(page.get_by_role("alert")).to_contain_text("skip_invalid_gold")
    page.locator("#corpus summary").first.click()
    page.get_by_label("skip_invalid_gold").check()
    score_corpus(page)
    expect(page.locator("#corpus-result")).to_contain_text("Gold graphs left out: 1")


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0, 300])
def test_a_double_click_makes_one_job(server, person, pause):
    page, headers = person
    choose_files(page.locator("#corpus-form"), **FILES)
    button = page.get_by_role("button", name="Score corpus")
    button.dblclick(delay=pause)
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")
    page.goto(f"{server.url}/#corpus")
    page.locator("#corpus summary").first.click()
    page.locator("#corpus").get_by_label("fine_grained").click(click_count=2)
    score_corpus(page, pred=FILES["pred"])
    expect(page.locator("#corpus-form")).to_contain_text("this is the same job")
    assert len(server.http.get("/v1/jobs", headers=headers).json()) == 1
    score_corpus(page, pred=EXAMPLES / "other.amr")
    expect(page.locator(ROWS)).to_have_count(2)


def test_a_cancelled_job_can_be_sent_again_and_signing_out_clears_the_form(server, person):
    page, _ = person
    server.http.post(f"/v1/jobs/{start_long_job(page)}/cancel")
    score_corpus(page)
    expect(page.locator(ROWS)).to_contain_text(["running", "cancelled"])
    page.get_by_role("button", name="Token").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("#who")).to_have_text("Guest")
    expect(page.locator("#corpus-form")).not_to_contain_text("pred.txt")
    expect(page.locator("#corpus-result")).to_be_empty()


@pytest.mark.slow
def test_a_job_that_is_not_on_show_is_still_followed(server, person):
    page, _ = person
    long_job = start_long_job(page)
    score_corpus(page, **FILES)
    expect(page.locator(ROWS)).to_contain_text(["done", "running"])
    server.http.post(f"/v1/jobs/{long_job}/cancel")
    expect(page.locator(ROWS)).to_contain_text(["done", "cancelled"])
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")


def test_the_page_recovers_from_a_lost_network(server, person):
    page, _ = person
    job = start_long_job(page)
    page.route("**/v1/**", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    server.http.post(f"/v1/jobs/{job}/cancel")
    page.unroute("**/v1/**")
    expect(page.locator("#corpus-result")).to_contain_text("Cancelled")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_submission_whose_answer_was_lost_is_not_made_twice(server, person):
    page, headers = person
    page.evaluate("""() => {
        const { send } = XMLHttpRequest.prototype;
        XMLHttpRequest.prototype.send = function (form) {
            XMLHttpRequest.prototype.send = send;
            this.onload = this.onerror;
            send.call(this, form);
        };
    }""")
    score_corpus(page, **FILES)
    expect(page.locator("#corpus-form").get_by_role("alert")).to_contain_text(
        "may not have arrived"
    )
    score_corpus(page, **FILES)
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")
    assert len(server.http.get("/v1/jobs", headers=headers).json()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("is_running", [False, True])
def test_a_deleted_job_goes_from_the_page(server, person, is_running):
    page, _ = person
    if is_running:
        start_long_job(page)
    else:
        score_corpus(page, **FILES)
        expect(page.locator("#pairs")).to_be_visible()
    page.locator(ROWS).get_by_role("button", name="Delete").click()
    expect(page.locator("#corpus-result")).to_have_text(re.compile("^This job is not there"))
    expect(page.locator(ROWS)).to_have_count(0)
    wait_for(lambda: not server.busy_workers())


def test_a_download_that_fails_says_so(server, person):
    page, _ = person
    score_corpus(page, **FILES)
    expect(page.get_by_text("Arguments by role")).to_be_visible()
    page.route("**/result?*", lambda route: route.fulfill(status=507, json={"detail": "no disk"}))
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("alert")).to_have_text("no disk")
    page.unroute("**/result?*")
    job_id = page.url.rpartition("/")[2]

    def delete_first(route):
        """Only after the click: the page's own polling would otherwise take the button away."""
        server.http.delete(f"/v1/jobs/{job_id}")
        route.continue_()

    page.route("**/result?*", delete_first)
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#corpus-result")).to_contain_text("This job is not there")


@pytest.mark.parametrize(
    "broken", ["(a / ant", "(a / ant :quant 1(", "(a / ant :mod (b / big) and more)"]
)
def test_a_file_that_was_fixed_on_disk_is_scored_or_asked_for_again(
    server, visit, tmp_path, broken
):
    page, gold = visit(server, "corpus"), tmp_path / "gold.amr"
    gold.write_text(broken)
    score_corpus(page, pred="(a / ant)", gold=gold)
    expect(page.get_by_role("alert")).to_contain_text("gold, graph 1")
    gold.write_text("(a / ant :quant 1)")
    score_corpus(page)
    score, asking = page.locator("#corpus .tile.exact"), page.get_by_text("Choose the file again")
    expect(score.or_(asking)).to_be_visible()
    if asking.count():
        score_corpus(page, gold=gold)
    expect(score).to_contain_text("80.00")


@pytest.mark.slow
def test_all_jobs_are_listed_in_pages_with_their_files_and_scores(server, person):
    page, headers = person
    for number in range(29):
        files = {"pred": (f"epoch-{number}.amr", "(a / ant)"), "gold": ("dev.amr", "(a / bee)")}
        job = server.http.post("/v1/jobs", files=files, headers=headers).json()["id"]
        server.finished(job)
    page.reload()
    jobs = page.locator("#corpus-jobs")
    expect(page.locator(ROWS).first).to_contain_text("epoch-28.amrdev.amrdone150.00 smatch")
    for shown in "11 to 20 of 29", "21 to 29 of 29":
        jobs.get_by_role("button", name="Next").click()
        expect(jobs).to_contain_text(shown)

    jobs.get_by_role("button", name="Next").press("Tab")
    for key in "End", "ArrowLeft":
        page.keyboard.press(key)
    assert jobs.locator("table [tabindex='0']").count() == 1
    page.keyboard.press("Enter")
    expect(page.locator("#corpus-result h2").first).to_have_text("epoch-0.amr against dev.amr")


def test_every_table_can_be_downloaded_in_every_form(server, visit, downloads):
    page = visit(server, "corpus")
    score_corpus(page, **FILES)

    def download(table, form):
        page.get_by_label("Table", exact=True).select_option(label=table)
        page.locator("#corpus").get_by_label("Form", exact=True).select_option(label=form)
        return saved_by(page.get_by_role("button", name="Download"), downloads)

    assert "F1, 95%" in download("Totals and intervals", "CSV")
    assert r"\toprule" in download("Totals and intervals", "LaTeX")
    assert "| otter " in download("Each pair", "Markdown")
    assert ":polarity" in download("Error tables (smatch)", "Text")
    assert json.loads(download("Error tables (smatch)", "JSON"))["exact"]["matched"] == 36


def test_a_breakdown_is_shown_and_can_be_downloaded(server, visit, downloads):
    page = visit(server, "corpus")
    form = page.locator("#corpus-form")
    form.locator("summary").first.click()
    form.get_by_label("breakdown", exact=True).fill("size")
    score_corpus(page, **FILES)
    expect(page.locator("#breakdown tbody tr").first).to_contain_text("1–5")
    button = page.get_by_role("button", name="Download")
    assert saved_by(button, downloads).startswith("metric,method,")
    page.get_by_label("Table", exact=True).select_option(label="Breakdown")
    assert saved_by(button, downloads).startswith("metric,group,")


def test_an_upload_that_ends_leaves_another_view_alone(server, visit):
    page, held = visit(server, "corpus"), []
    page.route("**/v1/jobs", lambda route: held.append(route))
    score_corpus(page, **FILES)
    open_view(page, "Pair")
    expect(page.locator("#pair .tile.exact")).to_be_visible()
    held.pop().continue_()
    expect(page.get_by_role("link", name="Corpus", exact=True)).to_have_attribute(
        "href", re.compile("corpus/")
    )
    assert page.url.endswith("#pair")
    open_view(page, "Corpus")
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")


@pytest.mark.slow
def test_error_tables_show_their_progress(server, person):
    page, headers = person
    pred, gold = ("\n\n".join([graph] * 8) for graph in hard_pair())
    job = server.submit(headers, pred=pred, gold=gold, time_limit=0.3)
    page.goto(f"{server.url}/#corpus/{job}")
    expect(page.locator("#errors")).to_contain_text(
        re.compile(r"Sorting the errors: \d of 8 pairs")
    )
    expect(page.locator("#errors")).to_contain_text("Arguments by role")


def test_a_dropped_file_and_cancelling(server, visit):
    page = visit(server, "corpus")
    drop = """(zone, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "graphs"));
        zone.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    for place, graph in enumerate(hard_pair()):
        page.locator(".drop").nth(place).evaluate(drop, f"{random_corpus(1, 99)}\n\n{graph}")
    score_corpus(page)
    expect(page.locator("#corpus-result")).to_contain_text("of 100 pairs")
    page.locator("#corpus-result").get_by_role("button", name="Cancel").click()
    expect(page.locator("#corpus-result")).to_contain_text("Cancelled")
    wait_for(lambda: not server.busy_workers())


def test_markup_stays_text(server, visit):
    page = visit(server, "corpus")
    graph = f'# ::id {MARKUP}\n# ::snt {MARKUP}\n(a / "{MARKUP}")'
    score_corpus(page, pred=f"# ::id {MARKUP}\n(a / b)", gold=graph)
    expect(page.locator("#errors")).to_contain_text(f"{MARKUP} → b")
    page.locator("#pairs").get_by_text(MARKUP).click()
    expect(page.locator(".node.missing")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_a_guest_scores_files_until_the_owners_link_is_opened(server, visit):
    page = visit(server, "corpus", as_guest=True)
    expect(page.locator("#corpus-jobs")).to_contain_text("You are a guest")
    score_corpus(page, **FILES)
    expect(page.locator("#corpus .tile.exact")).to_contain_text("85.71")
    another_tab = visit(server, "corpus", as_guest=True)
    expect(another_tab.locator(ROWS)).to_contain_text(["pred.amrgold.amrdone"])
    page.goto(f"{server.url}/#token={server.owners_token}")
    expect(page).to_have_url(re.compile("#corpus/"))
    expect(another_tab.locator("#who")).to_have_text("local (admin)")
    page.goto(f"{server.url}/#token=xsm_owner_of-a-server-that-has-stopped")
    expect(page.locator("#who")).to_have_text("Guest")
    expect(another_tab.locator("main")).to_contain_text("The server has restarted")
    open_view(page, "Pair")
    expect(page.locator("#pair .tile.exact")).to_contain_text("76.19")
