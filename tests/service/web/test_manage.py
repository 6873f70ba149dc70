"""The page on a server that needs tokens: signing in, managing it, and leaderboards."""

import pytest
from playwright.sync_api import expect

import exactsmatch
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
from graphs import random_corpus
from support import EXAMPLES, Server, bearer, example


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab"), "--require-tokens") as running:
        running.http.headers.update(bearer(running.admin_token()))
        yield running


@pytest.fixture
def sign_in(lab, visit):
    def open_as(view, token=None):
        page = visit(lab, view)
        enter_token(page, token or lab.admin_token())
        expect(page.locator("#who")).to_be_visible()
        return page

    return open_as


def add_reference(lab, name, gold=None, **rules):
    body = {"name": name, "gold": gold or example("gold.amr"), **rules}
    lab.http.post("/v1/references", json=body).raise_for_status()


@pytest.mark.slow
def test_a_cancelled_prompt_and_a_wrong_token_lead_on(lab, visit):
    page = visit(lab, "corpus")
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    open_view(page, "Leaderboards")
    page.get_by_role("button", name="Enter a token").click()
    enter_token(page, "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("unknown or revoked")
    enter_token(page, lab.admin_token())
    expect(page.locator("#who")).to_have_text("admin (admin)")
    expect(page.locator("#leaderboard")).to_contain_text("eference")
    open_view(page, "Pair")
    expect(page.locator(".tile.exact")).to_contain_text("76.19")


@pytest.mark.slow
def test_the_admin_manages_tokens_and_everyones_jobs(lab, sign_in):
    page = sign_in("manage")
    page.get_by_label("Person or team").fill(MARKUP)
    page.get_by_role("button", name="Create token").dblclick()
    token = page.get_by_label("The new token").input_value()
    row = page.locator("#tokens tr", has_text=MARKUP)
    expect(row).to_contain_text("not since the server started")

    theirs = sign_in("corpus", token)
    score_corpus(theirs, pred=EXAMPLES / "pred.amr", gold=EXAMPLES / "gold.amr")
    expect(theirs.locator("#corpus .tile.exact")).to_contain_text("85.71")
    open_view(theirs, "Manage")
    expect(theirs.locator("#manage")).to_contain_text("Only an admin manages tokens")

    page.reload()
    page.set_viewport_size(PHONE)
    expect(row).not_to_contain_text("not since the server started")
    job = page.locator("#all-jobs tr", has_text=MARKUP)
    expect(job).to_contain_text("pred.amrgold.amrdone385.71")
    assert_nothing_is_cut_off(page)
    job.get_by_role("button", name="Delete").click()
    expect(job).to_have_count(0)
    row.get_by_role("button", name="Revoke").click()
    expect(row).to_contain_text("revoked")
    theirs.evaluate("dispatchEvent(new Event('focus'))")
    expect(theirs.get_by_role("dialog")).to_contain_text("unknown or revoked")
    enter_token(theirs, lab.admin_token())
    open_view(theirs, "Corpus")
    expect(theirs.locator("#corpus-form .drop").first).to_contain_text("Drop a file here")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["open", "task", "hidden"])
def test_the_admin_adds_changes_and_deletes_a_reference(lab, sign_in, kind):
    page, name = sign_in("manage"), f"new-{kind}"
    form = page.locator("#new-reference")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Kind").select_option(kind)
    choose_files(form, gold=EXAMPLES / "gold.amr")
    form.get_by_label("Deadline").fill("2099-05-31T23:59")
    form.get_by_label("Time zone").select_option(label="anywhere on Earth")
    if kind == "hidden":
        form.get_by_label("Submissions a day").press("ControlOrMeta+a")
        page.keyboard.type("3")
        form.locator("summary").first.click()
        form.get_by_label("top", exact=True).select_option("concept")
    form.get_by_role("button", name="Add reference").click()
    row = page.locator("#references tr", has_text=name)
    row.get_by_role("button", name="Change").click()
    page.locator("#change-rules").get_by_label("best run").check()
    page.get_by_role("button", name="Save").click()
    expect(row).to_contain_text("Each person's best run is ranked")

    stored = lab.http.get(f"/v1/references/{name}").json()
    assert stored["deadline"] == "2099-06-01T11:59:00Z"
    rules = stored["hidden"], stored["daily_limit"], stored["options"] and stored["options"]["top"]
    wanted = {
        "open": (False, None, None),
        "task": (False, None, "constant"),
        "hidden": (True, 3, "concept"),
    }
    assert rules == wanted[kind]
    row.get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)


def test_a_hidden_reference_says_what_is_left_and_charges_only_named_runs(lab, sign_in, downloads):
    add_reference(lab, "test", hidden=True, daily_limit=2)
    lab.finished(
        lab.submit(
            lab.as_person("trainer"), pred=example("other.amr"), reference="test", run="other"
        )
    )
    page = sign_in("corpus")
    page.get_by_label("Reference").select_option("test")
    rules = page.locator("#rules")
    expect(rules).to_contain_text("You have 2 of 2 daily submissions left. They reset on")
    for name in "", " ", MARKUP:
        page.get_by_label("Run name").fill(name)
        score_corpus(page, pred=EXAMPLES / "pred.amr")
    expect(page.locator("#corpus-result")).to_contain_text("corpus totals and nothing else")
    expect(rules).to_contain_text("You have 1 of 2")
    assert "0.857" in saved_by(page.get_by_role("button", name="Download"), downloads)

    page.locator("#corpus-result").get_by_role("link", name="Leaderboard").click()
    page.set_viewport_size(PHONE)
    expect(page.locator(".board tbody tr")).to_contain_text(
        [f"1{MARKUP}admin85.71", "2othertrainer"]
    )
    page.get_by_role("button", name="Run test").click()
    expect(page.locator(".board").get_by_role("status")).to_contain_text("rounded outwards")
    expect(page.locator("#submissions tbody tr")).to_have_count(2)
    assert_nothing_is_cut_off(page)


def test_two_runs_get_the_p_values_of_compare(lab, sign_in):
    gold, systems = (
        random_corpus(1, 40, 6),
        {"one": random_corpus(2, 40, 6), "two": random_corpus(3, 40, 6)},
    )
    add_reference(lab, "dev", gold)
    for run, pred in systems.items():
        lab.finished(lab.submit(pred=pred, reference="dev", run=run))
    wanted = exactsmatch.compare(systems, gold).scores["smatch"].systems[1].significance
    assert 0.01 < wanted.p_bootstrap < 0.99

    page = sign_in("leaderboard/dev")
    page.get_by_role("button", name="Run test").click()
    expect(page.locator(".board").get_by_role("status")).to_contain_text(
        f"bootstrap p = {wanted.p_bootstrap:.4f}, approximate randomisation p = "
        f"{wanted.p_randomisation:.4f}. Two-sided, from 1,000 resamples with seed 0."
    )
    page.get_by_label("against").select_option(index=0)
    expect(page.locator(".board").get_by_role("status")).to_have_count(0)


def test_boards_say_how_they_differ_and_an_unknown_one_is_not_found(lab, sign_in):
    add_reference(lab, "mixed")
    for options in {}, {"top": "concept", "dereify": True}:
        lab.finished(lab.submit(pred=example("pred.amr"), reference="mixed", run="run", **options))
    page = sign_in("leaderboard/mixed")
    expect(page.locator(".board h2")).to_have_text(
        ["smatch (top: concept, dereify: yes)", "smatch (top: constant, dereify: no)"]
    )
    for address, message in (
        ("nosuch", "no reference named “nosuch”"),
        ("mixed/edm", "the metric “edm”"),
    ):
        page.goto(f"{lab.url}/#leaderboard/{address}")
        expect(page.locator("#leaderboard")).to_contain_text(message)
        expect(page.locator(".board")).to_have_count(0)
