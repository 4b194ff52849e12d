"""The camera's questions and their answers, in Chromium."""

from playwright.sync_api import expect

from tests.dashboard.servers import hosting
from tests.sightings import SightedNight
from tests.support import BOARD, HANDS, Night, wait_until

NAMES = ("Ann", "Bob", "Cy")


def seated(game="omaha"):
    night = SightedNight(seats=3, game=game)
    night.fold_to(1)
    for seat, name in enumerate(NAMES, 1):
        night.do("name-seat", seat=seat, name=name)
    return night


def test_a_hand_with_no_sure_winner_is_given_with_one_tap(page):
    night = seated()
    night.table.deal()
    night.table.run_out(BOARD[:8], burn=False)
    hand = night.clear()
    with hosting(night) as address:
        page.goto(f"{address}hands/{hand['id']}")
        question = page.locator(".alert", has_text="Who won this hand?")
        expect(question.get_by_role("button")).to_have_text([*NAMES, "Someone else", "It was no hand"])
        question.get_by_role("button", name="Cy").click()
        expect(question).to_have_count(0)
    assert night.points == {"Ann": "1", "Cy": "1"}


def test_naming_a_booked_hands_game_offers_to_change_the_tables(page):
    night = seated("holdem")
    night.table.deal()
    night.table.fold(3)
    night.table.run_out()
    for seat in (1, 2):
        night.table.show(seat)
    hand = night.clear()
    with hosting(night) as address:
        page.goto(f"{address}hands/{hand['id']}")
        page.get_by_role("button", name="Yes, Omaha").click()
        expect(page.get_by_role("dialog")).to_contain_text("Is the table playing Omaha?")
        page.get_by_role("button", name="Yes, from now on").click()
        wait_until(lambda: night.state["next_game"] == "omaha")
        page.goto(address)
        expect(page.get_by_role("heading", name="Omaha")).to_be_visible()
    assert (night.points, night.state["next_game"]) == ({"Ann": "1", "Bob": "1"}, "omaha")


def test_two_tapped_hands_win_only_once_the_dealer_says_that_the_third_is_out(page):
    night = Night()
    night.showdown(hands={seat: HANDS[seat] for seat in (1, 2)})
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator(".headline")).to_have_text("Bob leads")
        page.get_by_role("button", name="The rest are out: finish the hand").click()
        expect(page.locator("#last-hand")).to_contain_text("Bob wins")
    assert night.points == {"Bob": "1"}
