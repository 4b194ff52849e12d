import threading
import traceback

import pytest
from flask import has_request_context
from playwright.sync_api import expect, sync_playwright

from benchmarks.rig import CHROMIUM
from feltwatch_referee.books.books import Books
from feltwatch_referee.venue.venue import Venue
from tests.dashboard.servers import OWN_NAME
from tests.support import skip_unless

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The pages drop a second tap in one place within half a second, and Playwright aims faster than any hand.
AT_A_HUMAN_PACE = """{
  let paused = 0;
  addEventListener("click", (event) => {
    if (event.detail === 1) paused += 1000;
    if (event.isTrusted) Object.defineProperty(event, "timeStamp", { value: event.timeStamp + paused });
  }, true);
}"""
expect.set_options(timeout=60_000)


@pytest.fixture(autouse=True)
def no_route_sums_the_books_without_the_lock(monkeypatch):
    """A poll that did so during an Undo stored the night as it had been, and its money was wrong until a restart."""
    unlocked, open_venue, session = [], Venue.__init__, Books.session

    def opening(venue, *arguments, **options):
        open_venue(venue, *arguments, **options)
        venue.books.lock = venue.changes.lock

    def watched(books, *arguments):
        is_serving = has_request_context() or threading.current_thread() is not threading.main_thread()
        if is_serving and hasattr(books, "lock") and not books.lock._is_owned():
            unlocked.append("".join(traceback.format_stack(limit=6)))
        return session(books, *arguments)

    monkeypatch.setattr(Venue, "__init__", opening)
    monkeypatch.setattr(Books, "session", watched)
    yield
    assert not unlocked, unlocked[0]


@pytest.fixture(scope="module")
def launch():
    """Starts a Chromium with these further flags."""
    skip_unless(CHROMIUM, "needs Chromium on PATH, or its path in FELTWATCH_CHROMIUM")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *flags])


@pytest.fixture(scope="module")
def browser(launch):
    return launch(f"--host-resolver-rules=MAP {OWN_NAME} 127.0.0.1")


@pytest.fixture
def device(browser):
    """Opens a page with cookies of its own. A script error on any of them fails the test."""
    contexts, errors = [], []

    def open_page(width=1400, height=950, locale=None):
        viewport = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, locale=locale, ignore_https_errors=True))
        contexts[-1].add_init_script(AT_A_HUMAN_PACE)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(device):
    return device()
