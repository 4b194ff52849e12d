"""Takes the pictures that Help and the README show, of a night that is tapped in."""

import tempfile
import uuid
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.rig import CHROMIUM
from feltwatch_dashboard.app import create_app
from feltwatch_dashboard.ports import listen
from feltwatch_dashboard.server import serving
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue

ROOT = Path(__file__).parent.parent
HELP = ROOT / "dashboard/feltwatch_dashboard/static/help"
NAMES = ("Ada", "Bruno", "Chen", "Dara")
BOARD = "Ks 9s 7d 4s 2c"
HANDS = ("Kd Kh 8c 3d", "As Qs 5h 3h", "Ac 6d 6h Jc", "9d 7h Tc Jh")


def do(referee: Referee, action: str, **details: object) -> None:
    referee.act({"request": uuid.uuid4().hex, "action": {"do": action, **details}})


def show_down(referee: Referee) -> None:
    for place, cards in {"board:1": BOARD, **{f"seat:{n}": hand for n, hand in enumerate(HANDS, 1)}}.items():
        for card in cards.split():
            do(referee, "add-card", place=place, card=card)


def take(page: Page, path: Path) -> None:
    page.wait_for_timeout(2500)  # for the first poll, and for the cards to stop moving
    page.screenshot(path=path, type="jpeg", quality=80)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Venue(Path(folder))) as venue, sync_playwright() as driver:
        referee, listener = Referee(venue), listen(0)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        page = driver.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": 1280, "height": 720})
        with serving(create_app(referee), listener):
            page.goto(address)
            page.get_by_role("radio", name="Cash").check()
            page.get_by_label("Buy-in", exact=True).fill("20")
            page.get_by_label("Paid in cash now").uncheck()
            page.get_by_label("Add players").fill(", ".join(NAMES))
            page.get_by_role("button", name="Add", exact=True).click()
            take(page, HELP / "tonight.jpg")
            page.get_by_role("button", name="Start the night").click()
            page.wait_for_url(address)
            show_down(referee)
            take(page, HELP / "table.jpg")
            do(referee, "book")
            do(referee, "cash-out", amounts={1: "6", 2: "45", 3: "0", 4: "29"}, paid=False)
            page.goto(f"{address}ledger")
            take(page, HELP / "money.jpg")
            do(referee, "close-session")
            do(referee, "start-night", stakes={"do": "stakes", "played_for": "points"}, game="2omaha", names=NAMES)
            for winner in (1, 2, 1, 4, 3, 1, 2):
                do(referee, "award", seats=[winner], new=True)
            show_down(referee)
            page.set_viewport_size({"width": 1440, "height": 810})
            page.goto(f"{address}tv")
            take(page, ROOT / "docs/images/table.jpg")


if __name__ == "__main__":
    main()
