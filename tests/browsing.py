"""The page in a real browser: Chromium, or Firefox where TEST_BROWSER says so."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import CHROMIUMS, first_installed, wait_for

IN_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"
PROGRAMS = ["firefox-esr", "firefox"] if IN_FIREFOX else CHROMIUMS
MARKUP = "<img/src=x/onerror=alert(1)>"
PHONE = {"width": 390, "height": 760}
# Text that lies past the window's edge, or past the edge of a box that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("main td, main th, main p, main h2, header a")]
    .filter((one) => one.checkVisibility() && !one.closest(".sentence"))
    .filter((one) => one.getBoundingClientRect().right >
        (one.closest(".scroll") ?? document.documentElement).getBoundingClientRect().right + 1)
    .map((one) => one.textContent)"""
expect.set_options(timeout=20_000)


@contextmanager
def launched(downloads):
    program = first_installed(PROGRAMS)
    if not program:
        assert not os.environ.get("CI"), f"{PROGRAMS[0]} is not on the PATH"
        pytest.skip(f"{PROGRAMS[0]} is not on the PATH")
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            preferences = {
                "browser.download.folderList": 2,
                "browser.download.dir": str(downloads),
                "browser.sessionhistory.max_total_viewers": 0,  # Playwright loses a cached page
            }
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=program,
                firefox_user_prefs=preferences,
                downloads_path=downloads,
            )
        else:
            flags = [
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-quic",
                "--disable-gpu",
            ]
            browser = playwright.chromium.launch(
                executable_path=program, args=flags, downloads_path=downloads
            )
        yield browser
        browser.close()


def saved_by(button, downloads):
    """The text of the file that a click saves. Firefox reports no downloads, so this watches."""
    before = set(downloads.iterdir())
    button.click()

    def finished():
        new = set(downloads.iterdir()) - before
        is_done = len(new) == 1 and not any(path.suffix in (".part", ".crdownload") for path in new)
        try:
            return is_done and new.pop().read_text(encoding="utf-8")
        except FileNotFoundError:  # Firefox has renamed its temporary file meanwhile
            return False

    return wait_for(finished, 20)


def go_back(page):
    """Playwright's own would wait in Firefox for a load that a change of fragment never has."""
    page.evaluate("setTimeout(() => history.back())")


def type_pair(page, pred, gold):
    page.get_by_role("textbox", name="Prediction").fill(pred)
    page.get_by_role("textbox", name="Gold", exact=True).fill(gold)


def score_pair(page, pred, gold):
    type_pair(page, pred, gold)
    page.keyboard.press("Control+Enter")


def choose_files(form, **files):
    """Each is a path, or the text of a file that is named after its field."""
    for name, file in files.items():
        if not isinstance(file, Path):
            file = {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": file.encode()}
        form.locator(f"[name={name}]").set_input_files(file)


def score_corpus(page, **files):
    choose_files(page.locator("#corpus-form"), **files)
    page.get_by_role("button", name="Score corpus").click()


def open_view(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()


def enter_token(page, token):
    page.get_by_role("dialog").get_by_label("Token").fill(token)
    page.keyboard.press("Enter")


def assert_nothing_is_cut_off(page):
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
