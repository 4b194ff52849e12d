"""History, replay, the audit page and two dealers, in Chromium."""

import time
from contextlib import closing
from datetime import datetime
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from feltwatch_dashboard import addresses, exchange
from feltwatch_dashboard.app import create_app
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.evaluation.splits import rank_splits
from feltwatch_referee.evidence.report import hand_report
from tests.dashboard.servers import from_afar, hosting
from tests.support import ChipNight, FilmedNight, Night, night_report, showdown_photo, wait_until

HALF_OF_A_DOUBLE_CLICK = """(button, detail) => {
  const click = new MouseEvent("click", { detail, bubbles: true });
  button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 100 * detail }));
}"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main :is(p, b, span, small, figcaption, h3)")]
  .map((text) => parseFloat(getComputedStyle(text).fontSize)))"""


def test_a_flagged_hand_is_found_replayed_and_sent(page, device, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])
    night = FilmedNight(pace=0.7, folder=tmp_path / "data")
    night.do("award", seats=[1])
    night.play()
    night.watch()
    with hosting(night) as address:
        page.goto(address)
        page.locator(".felt").press("l")
        expect(page.get_by_role("button", name="Hand 2 is flagged", include_hidden=True)).to_be_attached()
        night.sweep()
        page.get_by_role("link", name="Hands", exact=True).click()
        expect(page.locator(".hand-row")).to_have_count(2)
        page.get_by_role("checkbox", name="Flagged").click()
        expect(page.locator(".hand-row")).to_have_count(1)
        page.get_by_role("button", name="Play the video of hand 2").click()
        page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
        page.get_by_text("Send it").click()
        link, phone = urlsplit(page.get_by_label("Link", exact=True).input_value()), device(390, 800)
        phone.goto(f"{from_afar(address)}{link.path[1:]}?{link.query}")
        phone.get_by_label("four letters").fill(night.app.extensions["feltwatch"].keys.code)
        phone.keyboard.press("Enter")
        expect(phone.locator("video")).to_have_js_property("videoWidth", 1280)
        assert phone.goto(f"{from_afar(address)}api/hands/2/clip.mp4").status == 403
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Hand 2").click()
        expect(page.get_by_label("The result")).to_contain_text("Seat 2 wins with an ace-high flush")
        expect(page.locator("#story h2")).to_have_text(
            ["The deal", "The flop", "The turn", "The river", "The showdown"]
        )
        expect(page.locator("#steps, #pictures").locator("visible=true")).to_have_count(0)
        page.get_by_role("button", name="Picture: The showdown").click()
        expect(page.locator("[aria-current=step]")).to_contain_text("Seat 3")
        expect(page.locator(".frame figcaption")).to_contain_text("The showdown")
        assert page.evaluate(SMALLEST_TEXT) >= 12
        expect(page.locator(".crops img")).to_have_count(17)
        page.keyboard.press("Home")
        expect(page.locator("[aria-current=step]")).to_contain_text("Saw cards dealt")
        page.get_by_role("button", name="Read king of spades 9 of spades 7 of diamonds on the board").click()
        expect(page.locator("#table [data-card]")).to_have_count(3)
        expect(page.locator(".frame img")).to_have_js_property("naturalWidth", 1280)
        page.keyboard.press("ArrowRight")
        expect(page.locator("[aria-current=step]").locator(".chip")).to_have_accessible_name("4 of spades")
        page.get_by_text("Send this hand to someone").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download its report").click()
        download.value.save_as(tmp_path / "report.html")
    night.referee.venue.close()
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("h2")).to_contain_text("Hand 2: Seat 2 wins")
    expect(page.locator(".frame img").first).to_have_js_property("naturalWidth", 1280)


def test_a_photo_is_audited_and_put_right_by_tapping_on_a_phone(device, night, tmp_path):
    page, picture = device(390, 800), showdown_photo(hands={1: "Kd Kh 8c 3d Jh", 2: "As Qs 5h 3h Tc"}, step=100)
    cv2.imwrite(str(tmp_path / "table.png"), picture)
    (tmp_path / "<b>.jpg").write_text("no picture")
    with hosting(night) as address:
        page.goto(f"{address}audit")
        page.get_by_label("Game").select_option("omaha5")
        page.locator("#file").set_input_files(tmp_path / "<b>.jpg")
        expect(page.locator("#findings")).to_contain_text("<b>.jpg: empty, or not a picture")
        page.locator("#file").set_input_files(tmp_path / "table.png")
        page.get_by_role("button", name="Yes, as shown").click()
        expect(page.locator(".why")).to_contain_text("Seat 2 wins")
        expect(page.locator("#photo .caption")).to_have_text(["Board", "Seat 1", "★ Seat 2 · Wins"])
        page.locator("#photo").get_by_role("button", name="queen of spades").click()
        page.get_by_role("dialog").get_by_role("button", name="Seat 1").click()
        expect(page.locator(".alert").first).to_contain_text("Seat 1: 6 cards, and Five-card Omaha has 5. Tap a card")
        page.get_by_label("Seat 1", exact=True).get_by_label("queen of spades").click()
        page.get_by_role("button", name="Leave it out").click()
        expect(page.locator(".alert")).to_contain_text(["Seat 2: 4 of 5 seen. Add the rest with +"])
        page.get_by_label("Add a card: Seat 2").click()
        page.keyboard.type("qd")
        expect(page.locator(".why")).to_contain_text("Seat 1 wins")
        with page.expect_download() as download:
            page.get_by_role("link", name="labelled picture").click()
        assert cv2.imread(str(download.value.path())).shape == picture.shape
        assert (night.booked, page.evaluate("document.documentElement.scrollWidth")) == ([], 390)
        page.locator("#file").set_input_files(tmp_path / "<b>.jpg")
        expect(page.locator("#findings")).to_contain_text("not a picture")
        expect(page.locator(".why, .group, #photo img")).to_have_count(0)


def test_a_video_is_audited_on_the_page_with_its_progress(page, tmp_path, video):
    night = Night(tmp_path / "data")
    (tmp_path / "notes.mp4").write_text("no video")
    with closing(night.referee.venue), hosting(night) as address:
        page.goto(f"{address}audit")
        page.locator("#file").set_input_files(video)
        page.wait_for_function("() => /Following the play: 0:\\d\\d of 0:/.test(document.body.innerText)")
        expect(page.get_by_label("Hand 1", exact=True)).to_contain_text("Seat 2 wins")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the report").click()
        assert "Hand 1: Seat 2 wins" in download.value.path().read_text(encoding="utf-8")
        page.locator("#file").set_input_files(tmp_path / "notes.mp4")
        expect(page.locator("#findings")).to_have_text("notes.mp4: empty, damaged or not a video")
        assert (night.booked, list(tmp_path.glob("data/*upload-*/*"))) == ([], [])


@pytest.mark.parametrize(("size", "cause"), [(0, "empty"), (10**11, "over the limit of 50 GB"), (3, "out of order")])
def test_a_video_that_cannot_be_taken_is_refused_with_the_cause(night, size, cause):
    client, own = create_app(night.referee).test_client(), {"Origin": "http://localhost"}
    answer = client.post("/api/videos", json={"name": "a.mp4", "size": size, "game": "plo", "rules": {}}, headers=own)
    if answer.status_code == 200:
        answer = client.post(f"/api/videos/{answer.json['id']}?start=1", data=b"ab", headers=own)
    assert cause in answer.json["error"]


def test_a_later_amendment_has_its_date_and_a_report_has_mixed_numbers(page, night, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(time, "time", lambda: datetime(2024, 3, 5, 20).timestamp())
        night.do("award", seats=[1, 2])
        night.do("award", seats=[2])
    night.do("award", hand=2, seats=[1])
    today, report = datetime.now(), night_report(night.referee)
    assert ("<td>1½</td>" in report, "+½" in report, "/2<" in report) == (True, True, False)
    assert f"{today:%d %b %Y}, " in hand_report(night.referee.archive, 2)
    with hosting(night) as address:
        for path, where in (
            ("ledger", '[aria-label="Amended hands"]'),
            ("history/2", '[aria-label="What was corrected"]'),
        ):
            page.goto(address + path)
            expect(page.locator(where)).to_contain_text(f"{today:%b} {today.day}, {today.year}")
        expect(page.get_by_label("The result")).to_contain_text("The dealer awards the hand to Ann.")
        expect(page.get_by_label("What was corrected")).to_contain_text("was: “The dealer awards the hand to Bob.”")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#table .headline")).to_have_text("Bob wins")
        expect(page.locator("#steps li:last-child")).to_contain_text(f"{today:%b} {today.day}, {today.year}")


def test_the_splits_page_ranks_a_deal_as_the_command_does(page, night):
    ways = rank_splits(parse_cards(deal := "As 9d Qh 3c Ks 9c Jh 4d"))
    place = 1 + [{*map(frozenset, way.hands)} for way in ways].index(
        {frozenset(parse_cards(half)) for half in (deal[:11], deal[12:])}
    )
    with hosting(night) as address:
        page.goto(f"{address}splits?cards=As+Ks")
        expect(page.locator("#ranking")).to_have_text("A deal has 6, 8 or 12 cards, not 2")
        page.get_by_role("button", name="Add a card: First hand").click()
        page.keyboard.type(deal[6:].replace(" ", ""))
        page.get_by_role("button", name="king of spades: change").first.click()
        page.keyboard.type("9d")
        expect(page.locator("details .strength")).to_have_text([f"{way.strength:.1%}" for way in ways])
        expect(page.locator(".split.given b").first).to_contain_text(str(place))
        page.get_by_role("button", name="Add a card: The board").click()
        page.keyboard.type("2c3das")
        expect(page.locator("#ranking .trouble").locator(".chip")).to_have_accessible_name("ace of spades")


def test_an_upload_over_the_limit_is_refused_unread(night, monkeypatch):
    monkeypatch.setattr(exchange, "LARGEST_FILE", 10**6)
    client, own = create_app(night.referee).test_client(), {"Origin": "http://localhost"}
    answer = client.post("/api/photos?game=plo&name=big.jpg", data=bytes(10**6 + 1), headers=own)
    assert (answer.status_code, answer.json["error"]) == (413, "big.jpg: over the limit of 1 MB")


def test_a_double_tap_and_a_second_dealer_apply_once(device):
    night, first, second = ChipNight(), device(), device()
    with hosting(night) as address:
        first.goto(address)
        for half in (1, 2):  # the page is redrawn in between, for the next player
            first.get_by_role("button", name="Call $").evaluate(HALF_OF_A_DOUBLE_CLICK, half)
            expect(first.locator(".pot")).to_have_text("Pot $5")
        second.goto(address)
        for page in (first, second):
            page.get_by_role("button", name="Buy in").click()
            page.get_by_label("Amount each").fill("20")
            page.get_by_role("checkbox", name="Ann").check()
        first.get_by_label("Amount each").press("Enter")
        expect(first.get_by_role("dialog")).to_have_count(0)
        second.get_by_label("Amount each").press("Enter")
        expect(second.locator("#toast")).to_contain_text("Another screen has just made a change")
    assert (len(night.hand["betting"]["actions"]), sum(row["bought"] for row in night.state["ledger"])) == (1, 32000)


def test_a_double_tap_counts_once_and_the_menu_and_refusals_show_on_an_older_iphone(page):
    night = ChipNight()
    page.add_init_script("delete HTMLElement.prototype.togglePopover; delete Object.groupBy")
    tap = """(button) => {
      button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" }));
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    }"""
    with hosting(night) as address:
        page.goto(address)
        # Both taps land on one button, so that only their being a finger's can tell them from two meant ones.
        page.get_by_role("button", name="More").evaluate(f"(button) => [1, 2].forEach(() => ({tap})(button))")
        expect(page.locator("#more")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator("#more")).to_be_hidden()
        page.get_by_role("button", name="Buy in").click()
        page.get_by_label("Amount each").fill("lots")
        page.get_by_label("Amount each").press("Enter")
        expect(page.locator("dialog[open] #toast")).to_be_in_viewport()


def test_a_game_that_is_changed_while_a_photo_is_read_is_the_one_ruled(page, night, tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), showdown_photo())
    held = []
    page.route("**/api/photos?game=holdem*", lambda route: held.append(route))
    with hosting(night) as address:
        page.goto(f"{address}audit")
        page.get_by_label("Game").select_option("holdem")
        page.locator("#file").set_input_files(tmp_path / "table.png")
        wait_until(lambda: page.title() and held)
        page.get_by_label("Game").select_option("omaha")
        with page.expect_response("**/api/photos?game=holdem*"):
            held[0].continue_()
        expect(page.locator(".why")).to_contain_text("Seat 2 wins with an ace-high flush")
