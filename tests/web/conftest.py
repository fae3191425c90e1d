import os
import shutil
import threading

import pytest

from hexwar import Match
from hexwar.web.server import Server
from hexwar.web.table import Table

# Chromium would otherwise call its makers' servers as it starts.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def running():
    """Run a server in a thread until the test ends."""
    started = []

    def run(server):
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        started.append((server, thread))
        return server

    yield run
    for server, thread in started:
        server.should_exit = True
        thread.join()


@pytest.fixture
def serve(running):
    """Serve a match, or a state with a seed, on a free port of loopback."""

    def serve(start, *, players=(), record=None, position=None):
        match = start if isinstance(start, Match) else Match(start, seed=7)
        table = Table(match, dict(players), record)
        table.pause = 0
        server = Server("127.0.0.1", 0, table.seats)
        server.offer_table(table, None, position)
        return running(server)

    return serve


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = (os.environ.get("HEXWAR_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip("no Chromium is on the PATH or named by HEXWAR_BROWSER")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open a link at a laptop's size. The test fails if a script does, or asks another host."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(40_000)
    faults = []

    def visit(url):
        page = context.new_page()
        origin = "/".join(url.split("/")[:3])
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: origin in asked.url or faults.append(asked.url))
        page.goto(url)
        page.locator("body[aria-busy=false]").wait_for()
        return page

    yield visit
    context.close()
    assert not faults
