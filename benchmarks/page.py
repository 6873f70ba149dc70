"""The web page in headless Chromium, from a click to what it shows."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright
from tests.support import CHROMIUMS, first_installed

from exactsmatch.report.tables import Table

from . import inputs
from .measure import seconds, serving, shown

PAIRS = 50_000


def run() -> Iterator[Table]:
    rows = []

    def step(name: str, act, appears: Locator) -> None:
        rows.append([name, shown(seconds(lambda: (act(), appears.first.wait_for()), 1))])

    with (
        serving() as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
    ):
        browser = playwright.chromium.launch(executable_path=first_installed(CHROMIUMS))
        page = browser.new_page(viewport={"width": 1280, "height": 900}, device_scale_factor=1.5)
        page.set_default_timeout(90_000)
        step(
            "load, and score the first example",
            lambda: page.goto(f"{server.url}/#token={server.owners_token}"),
            page.locator(".node"),
        )
        page.get_by_role("button", name="Hill-climbing falls short").click()
        page.locator(".node", has_text="sister").first.hover()
        page.screenshot(path=inputs.PICTURES / "page.png", full_page=True)
        score = page.get_by_role("button", name="Score", exact=True).click
        for size in 200, 900:
            for name, side in zip(
                ("pred", "gold"), inputs.graphs(f"documents-{size}"), strict=True
            ):
                page.locator(f"#pair-form [name={name}]").fill(side[1])
            drawn = page.locator("#pair-result > :not(.stale) #drawn-gold .node")
            step(f"score and draw a pair of documents-{size}", score, drawn)
        step(
            "go to its next difference",
            page.locator("[aria-label='Next difference']").click,
            page.locator(".halo"),
        )

        # Playwright searches the whole document at each step, hidden drawings too.
        page.goto(f"{server.url}/#pair")
        page.goto(f"{server.url}/#corpus")
        for name, text in zip(("pred", "gold"), inputs.repeated("sts", PAIRS), strict=True):
            Path(folder, name).write_text(text, encoding="utf-8")
            page.locator(f"#corpus-form [name={name}]").set_input_files(Path(folder, name))
        start = page.get_by_role("button", name="Score corpus").click
        step(f"{PAIRS:,} pairs under nine metrics, with intervals", start, page.locator("#pairs a"))
        order = page.get_by_label("Order")
        step(
            "sort them",
            lambda: order.select_option("index"),
            page.locator("#pairs").get_by_role("link", name="0", exact=True),
        )
        step(
            "turn a page",
            page.locator("#corpus-result").get_by_role("button", name="Next").click,
            page.locator("#pairs").get_by_role("link", name="15", exact=True),
        )
        step("wait on for the error tables", lambda: None, page.get_by_text("Arguments by role"))
        step(
            "reload the report, with its error tables",
            page.reload,
            page.get_by_text("Arguments by role"),
        )
        step("open a pair", page.locator("#pairs a").first.click, page.locator("#pair .node"))
    yield Table("The page", ["action", "time"], rows)
