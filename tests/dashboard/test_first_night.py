"""A new host's first night and their second, in Chromium and through the real command."""

import os
import shutil
import time

from playwright.sync_api import expect

from feltwatch_dashboard.routes import guide
from tests.dashboard.servers import hosting, serving
from tests.support import ChipNight, Night, differences

# Every press of the mouse, and of any key that is not part of typing a name or an amount.
COUNT_TAPS = """{
  const count = () => localStorage.setItem("taps", Number(localStorage.getItem("taps")) + 1);
  addEventListener("pointerdown", count, true);
  addEventListener("keydown", (event) => event.key.length > 1 && event.key !== "Shift" && count(), true);
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def is_on_screen(page, control):
    box = control.bounding_box()
    return box["y"] + box["height"] <= page.viewport_size["height"]


def test_an_empty_folder_comes_to_a_named_and_ruled_hand_of_a_cash_night_in_twelve_taps(device, video, tmp_path):
    (tmp_path / "Downloads").mkdir()
    shutil.copy(video, tmp_path / "Downloads" / "Friday.avi")
    page, home = device(1366, 768), {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    page.add_init_script(COUNT_TAPS)
    with serving(tmp_path / "data", env=os.environ | home) as address:
        page.goto(address)
        page.get_by_role("radio", name="Cash").click()
        page.get_by_label("Buy-in", exact=True).click()
        page.keyboard.type("20")
        page.get_by_label("Add players").click()
        page.keyboard.type("Ann, Bob, Cy")
        expect(page.locator("#summary")).to_have_text("3 players, $20 each: $60 in the cash box.")
        press(page, "A video file")
        page.get_by_role("button", name="Friday.avi").click()
        expect(page.locator("#picture")).to_be_visible()
        assert is_on_screen(page, page.get_by_role("button", name="Start the night"))
        press(page, "Start the night")
        press(page, "Check the seats")
        expect(page.get_by_role("dialog").locator(".place")).to_have_text(["Ann?", "Bob?", "Cy?"])
        press(page, "Yes, as shown")
        expect(page.locator("#last-hand")).to_contain_text("Bob wins with an ace-high flush")
        expect(page.locator("#ledger")).to_contain_text("$60 in play")
        assert 0 < int(page.evaluate("localStorage.taps")) <= 12
        (hand,) = page.request.get(f"{address}api/hands").json()
        assert (hand["status"], sorted(hand["players"].values())) == ("ruled", ["Ann", "Bob", "Cy"])
    assert differences(tmp_path / "data") == []


def test_next_week_offers_last_weeks_answers_and_a_night_left_open_is_pointed_out(device, monkeypatch):
    with monkeypatch.context() as last_week:
        now = time.time
        last_week.setattr(time, "time", lambda: now() - 7 * 86400)
        night = ChipNight("holdem", {"Ann": 50, "Bob": 50, "Cy": 50}, entered="nothing", currency="EUR")
        night.do("award", seats=[1])
    page = device(390, 800)
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator("#alerts")).to_contain_text("is still open")
        assert (
            page.get_by_role("button", name="Rebuy").bounding_box()["y"] < page.locator("#alerts").bounding_box()["y"]
        )
        assert page.locator("#alerts").bounding_box()["y"] < page.locator("#game").bounding_box()["y"]
        night.do("cash-out", amounts={1: "50", 2: "50", 3: "50"}, paid=True)
        night.do("close-session")
        page.goto(address)
        expect(page.locator("#summary")).to_have_text("3 players, €50 each: €150 in the cash box.")
        expect(page.get_by_label("Game", exact=True)).to_have_value("holdem")
        for hidden in ("Small blind", "A point is worth", "Ante"):
            expect(page.get_by_label(hidden).first).to_be_hidden()
        page.get_by_label("Buy-in", exact=True).press("Enter")
        page.get_by_label("Bob").uncheck()
        page.get_by_label("Add players").fill("Dee; ann")
        page.get_by_label("Buy-in", exact=True).fill("1.200")
        press(page, "Start the night")
        expect(page.locator("#toast")).to_contain_text("1.200")
        assert night.state["cash_box"]["in_play"] == 0
        page.get_by_label("Buy-in", exact=True).fill("30")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        press(page, "Start the night")
        expect(page.locator("#ledger")).to_contain_text("€90 in play")
        assert [seat["name"] for seat in night.state["seats"]] == ["Ann", "Dee", "Cy"]


def test_help_has_its_pictures_and_opens_a_demo_that_stops_by_itself(page, monkeypatch):
    monkeypatch.setattr(guide, "_UNWATCHED", 8)
    night = Night()
    with hosting(night) as address:
        page.goto(address)
        tabs = page.get_by_role("navigation").locator("> a:not(.brand)")
        expect(tabs).to_have_text(["Tonight", "Money", "Season", "Hands", "Settings"])
        page.get_by_role("link", name="Help").click()
        page.wait_for_load_state()
        widths = page.locator("main img").evaluate_all("(all) => all.map((picture) => picture.naturalWidth)")
        assert (len(widths), min(widths) > 0) == (4, True)
        with page.expect_popup() as opened:
            press(page, "Watch the demo")
        expect(opened.value.locator("#table")).to_contain_text("Bruno")
        expect(opened.value.locator("#simulated")).to_be_visible()
        opened.value.close()
        assert guide._demo._process.wait(60) == 0
        assert [row["name"] for row in night.state["ledger"]] == ["Ann", "Bob", "Cy"]
