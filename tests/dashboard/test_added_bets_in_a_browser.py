"""The morning after, a host adds a hand's bets, copies it and downloads it, and checks a log from Poker Now."""

from playwright.sync_api import expect

from feltwatch_dashboard.keys import Role
from tests.dashboard.servers import from_afar, hosting
from tests.feltwatch.test_poker_now import FOLDED, SHOWDOWN, hand, log
from tests.referee.test_added_bets import buy_ins_only, close

NOTE_WHAT_IS_COPIED = """addEventListener("copy", ({ target }) => {
    window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
});"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_bets_are_added_on_the_replay_and_the_hand_is_then_copied_and_downloaded(page):
    night = buy_ins_only()
    close(night, 50, 180, 70)
    page.add_init_script(NOTE_WHAT_IS_COPIED)
    with hosting(night) as address:
        page.goto(f"{address}history/1")
        press(page, "Add the bets")
        page.get_by_label("Cy", exact=True).fill("7")
        press(page, "Next: the bets")
        expect(page.get_by_role("button", name="Fold")).to_be_disabled()
        for tap in ("Call $2", "Undo", "All in $7", "Fold", "Call $5", "Save the bets"):
            press(page, tap)
        expect(page.locator("#story")).to_contain_text("Cy raises to $7, all in. Ann folds. Bob calls.")
        press(page, "Copy this hand")
        page.wait_for_function("window.copied?.includes('Cy (BTN) $7')")
        press(page, "Close")
        page.get_by_text("Send this hand to someone").click()
        with page.expect_download() as download:
            page.get_by_text("Download as PokerStars text").click()
        assert "Bob collected $15 from pot" in download.value.path().read_text("utf-8")
        assert night.results(1) == {"Ann": -5000, "Bob": 8000, "Cy": -3000}

        page.goto(f"{address}audit")
        text = log(hand(FOLDED), hand(SHOWDOWN).replace("<B> collected", "<C> collected"))
        file = {"name": "log.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("Hand history").set_input_files(file)
        expect(page.get_by_role("region", name="Hand #2")).to_contain_text("should collect 201, but the file has 0")


def test_a_guest_copies_the_last_hand_on_a_plain_http_page(page):
    night = buy_ins_only()
    page.add_init_script(NOTE_WHAT_IS_COPIED)
    with hosting(night) as address:
        page.goto(f"{from_afar(address)}join#{night.app.extensions['feltwatch'].keys.key(Role.VIEWER)}")
        press(page, "Copy the last hand")
        page.wait_for_function("window.copied?.includes('Bob: A♠ Q♠ 5♥ 3♥')")
        assert not page.evaluate("isSecureContext")
