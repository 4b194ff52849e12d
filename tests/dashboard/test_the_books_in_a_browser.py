"""Names, undo and the night's money, in Chromium as a host would use them."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.servers import from_afar, hosting
from tests.support import ChipNight, Night, wait_until


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def seated(night):
    return [seat["name"] for seat in night.state["seats"] if seat["player"]]


def dann_has_a_point():
    night = Night(names=("Dann", "Bob", "Cy"))
    night.do("award", seats=[1])
    return night


@pytest.mark.parametrize(("meaning", "points"), [("The same person", {"Dan": "1"}), ("Someone else", {"Dann": "1"})])
def test_another_name_in_a_seat_is_asked_about(page, meaning, points):
    night = dann_has_a_point()
    with hosting(night) as address:
        page.goto(address)
        press(page, "Players")
        page.get_by_label("Name in Seat 1").fill("Dan")
        press(page, meaning)
        expect(page.locator(".standings .name", has_text="Dan").last).to_be_attached()
        wait_until(lambda: seated(night)[0] == "Dan")
        assert night.points == points


def test_players_keeps_what_is_typed_and_saves_it_on_close(page):
    night = dann_has_a_point()
    with hosting(night) as address:
        page.goto(address)
        press(page, "Players")
        page.get_by_label("Name in Seat 4").fill("Dee")
        page.get_by_label("Name in Seat 2").fill("Rob")
        press(page, "More for Cy")
        press(page, "Sit out")
        expect(page.get_by_role("form", name="Seat 3")).to_contain_text("Sitting out")
        page.keyboard.press("Escape")
        expect(page.locator("#toast")).to_contain_text("or someone else?")
        expect(page.get_by_label("Name in Seat 2")).to_have_value("Rob")
        assert seated(night) == ["Dann", "Bob", "Cy", "Dee"]


def test_a_leaver_is_offered_what_is_in_front_of_them(page):
    night = ChipNight(buy_ins={"Ann": 88, "Bob": 100, "Cy": 100})
    night.bet("7 c c c 10 c f")
    night.do("buy-in", players=[2], amount="20", paid=True)
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator(".waiting")).to_have_text("+$20 next hand")
        press(page, "Players")
        press(page, "More for Ann")
        press(page, "Leave")
        expect(page.locator("dialog[open]").get_by_label("Ann")).to_have_value("81")
        page.keyboard.press("Enter")
        wait_until(lambda: seated(night) == ["Bob", "Cy"])
        assert night.results()["Ann"] == -700


def test_the_keys_do_what_the_buttons_say(page):
    night = ChipNight("holdem", {"Ann": 100, "Bob": 100, "Cy": 3})
    with hosting(night) as address:
        page.goto(address)
        expect(page.get_by_role("button", name="All in $3")).to_be_visible()
        page.keyboard.press("i")
        expect(page.get_by_role("button", name="Undo Cy's bet")).to_be_enabled()
        page.keyboard.type("xx")
        expect(page.locator("#last-hand")).to_contain_text("Cy wins")
        page.keyboard.press("3")
        expect(page.get_by_role("button", name="Undo the change of game")).to_be_enabled()
        page.keyboard.press("u")
        expect(page.locator("#game")).to_contain_text("Hold")
        assert len(night.booked) == 1


def test_award_is_for_the_hand_just_swept(page, night):
    night.tap_in("board", "As Kd 7h")
    night.do("book")
    with hosting(night) as address:
        page.goto(address)
        press(page, "More")
        press(page, "Award")
        page.get_by_label("Award hand 1 to").get_by_role("button", name="Bob").click()
        expect(page.locator("#last-hand")).to_contain_text("Hand 1, just playedBob wins")


@pytest.mark.parametrize("apart", [60, 450, 900])
def test_a_double_click_ticks_one_payment(page, apart):
    night = ChipNight(entered="nothing")
    night.do("cash-out", amounts={1: "50", 2: "100", 3: "150"}, paid=False)
    with hosting(night) as address:
        page.goto(f"{address}ledger")
        box = page.get_by_role("button", name="Paid:").first.bounding_box()
        for _ in range(2):
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(apart)
        expect(page.locator(".transfers .paid")).to_have_count(1)
        assert len(night.to_pay()) == 2


def test_a_night_is_counted_by_colour_and_settled_with_its_extras(page, device):
    night = ChipNight(entered="nothing")
    night.do("cash-out", amounts={3: "120"}, paid=True)
    night.do("buy-in", players=[3], amount="50", paid=True)
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator(".standings li", has_text="Cy")).to_contain_text("in for $150, out $120")
        page.goto(f"{address}ledger")
        press(page, "Cash everyone out")
        dialog = page.locator("dialog[open]")
        dialog.get_by_label("Ann").fill("40+9,25")
        expect(page.locator(".running")).to_have_text("$49.25 of the $230 in play: $180.75 still on the table.")
        press(page, "Count by colour")
        for label, text in (("white", "0.25"), ("red", "5")):
            dialog.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        for label, count in (("Bob: white", "3"), ("Bob: red", "20"), ("Cy: red", "15")):
            dialog.get_by_label(label).fill(count)
        expect(page.locator(".running")).to_contain_text("$5 short")
        page.keyboard.press("Enter")
        press(page, "It is the rake")
        page.keyboard.press("Enter")
        expect(page.locator(".transfers li")).to_have_count(3)
        press(page, "Shared cost")
        dialog.get_by_label("What for").fill("<b>Pizza")
        dialog.get_by_label("Paid by").select_option(label="Ann")
        dialog.get_by_label("In all").fill("30")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Money in and out")).to_contain_text("<b>Pizza among 3")
        press(page, "Message for the group chat")
        assert "The bank pays Ann $69.25" in page.get_by_label("The message").input_value()
        night.do("close-session")
        phone = device(390, 800)
        phone.goto(f"{from_afar(address)}join")
        phone.locator("input").fill(night.referee.venue.settings.keys.get()["code"])
        phone.keyboard.press("Enter")
        expect(phone.locator(".standings li").first).to_have_text("Cy+$45")


def test_the_season_merges_two_records_and_links_to_the_replays(page):
    night = dann_has_a_point()
    night.do("replace", player=1, name="Dan")
    night.showdown()
    night.do("book")
    with hosting(night) as address:
        page.goto(f"{address}season")
        press(page, "Rename or merge: Dann")
        press(page, "Merge with another player")
        page.get_by_label("is the same person as").select_option(label="Dan")
        page.locator("dialog[open]").get_by_role("button", name="Merge").press("Enter")
        expect(page.get_by_label("Standings").locator("tr", has_text="was Dann")).to_contain_text("1 of 2")
        press(page, "Undo the merge of Dann")
        expect(page.get_by_label("Standings").locator("tbody tr")).to_have_count(4)
        page.get_by_role("link", name="Bob: an ace-high flush").click()
        expect(page.locator("#title")).to_have_text("Hand 2")
        page.goto(f"{address}history")
        expect(page.locator(".tabled .won")).to_have_text("BobAQ53")
