"""The same machine, with the ledger's page and the table's open in Chromium throughout."""

import time
from contextlib import ExitStack

from hypothesis.stateful import invariant

from feltwatch_dashboard import server
from feltwatch_dashboard.ports import listen
from tests.dashboard.whole_nights import pages
from tests.dashboard.whole_nights.figures import Figures
from tests.dashboard.whole_nights.machine import Nights
from tests.dashboard.whole_nights.screen import Screen

PATIENCE = 30  # seconds for a page to catch up


class ServedScreen(Screen):
    """It is also served on loopback, at a new `address` after each restart."""

    def start(self):
        super().start()
        listener, self._serving = listen(0), ExitStack()
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        self._serving.enter_context(server.serving(self.app, listener))

    def stop(self):
        self._serving.close()
        super().stop()


def comes_to_pass(page, address, check):
    """A page that is at the address already has to follow the change by itself."""
    if page.url != address:
        page.goto(address)
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return check(page.evaluate(pages.READ))
        except (AssertionError, KeyError, ValueError):
            if time.monotonic() > deadline:
                raise
            page.wait_for_timeout(100)


class NightsInABrowser(Nights):
    def __init__(self, ledger_page, table_page):
        self.ledger_page, self.table_page = ledger_page, table_page
        super().__init__()

    def open_screen(self):
        return ServedScreen()

    @invariant()
    def every_amount_is_true(self):
        super().every_amount_is_true()
        screen, figures, night = self.screen, Figures(self.model), self.model.nights[self.page - 1]
        lines = screen.ledger(night)["settlement"]["payments"]
        comes_to_pass(
            self.ledger_page,
            f"{screen.address}ledger?session={night.id}",
            lambda text: pages.check_ledger_page(text, figures, night, screen.today, lines),
        )
        if self.table_page.url != screen.address:
            self.table_page.goto(screen.address)
        if self.table_page.url.endswith("/tonight"):  # the form that starts a night, which has no amounts yet
            assert (len(self.tonight.chips), len(self.tonight.hands)) == (0, 0)
            return
        comes_to_pass(self.table_page, screen.address, lambda text: pages.check_table_page(text, figures))
