"""Films of self-dealt hands, through the real `feltwatch serve` and Chromium."""

import json
import zipfile
from dataclasses import asdict

from playwright.sync_api import expect

from feltwatch_engine.cards import parse_cards
from feltwatch_vision.simulation.props import Pose
from tests.dashboard.servers import hosting, serving
from tests.sightings import SightedNight
from tests.support import HANDS, FilmedNight


def served(night, tmp_path):
    night.write_video(video := tmp_path / "night.avi", rate=8)
    (layout := tmp_path / "layout.json").write_text(json.dumps(asdict(night.layout)))
    return serving(tmp_path / "data", "--source", video, "--layout", layout, "--game", "omaha")


def test_a_fold_out_is_booked_with_no_tap_and_can_be_saved_as_a_case(page, tmp_path):
    night = FilmedNight(pace=0.8)
    dealer = night.dealer
    dealer.move_button(1)
    dealer.deal_round({seat: parse_cards(cards) for seat, cards in HANDS.items()}, button=1)
    dealer.wait(9)
    for seat in (1, 2):
        dealer.throw_in(seat)
        dealer.wait(4)
    dealer.sweep()
    dealer.wait(3)
    with served(night, tmp_path) as address:
        page.goto(address)
        expect(page.locator("#last-hand")).to_contain_text("Seat 3 wins: everyone else has folded")
        expect(page.locator(".standings li", has_text="Seat 3").locator(".points")).to_have_text("1")
        page.get_by_role("button", name="That was wrong").click()
        expect(page.locator("dialog[open]")).to_contain_text("seconds of video")
        expect(page.locator("dialog[open]")).to_contain_text("Nothing is sent anywhere")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the file").click()
        with zipfile.ZipFile(download.value.path()) as case:
            assert case.namelist() == ["case.json", "video.mp4"]


def test_a_question_offers_its_explanations_and_the_tv_names_no_winner_meanwhile(device, tmp_path):
    night = FilmedNight(seats=6, pace=0.5)
    night.run_out()
    for seat, centre in ((1, night.dealer.middle(1)), (2, Pose(1070, 360))):
        for card, pose in zip(parse_cards(HANDS[seat]), night.dealer.spread(centre, 4, 230), strict=True):
            night.dealer.put_down(card, pose, night.dealer.now)
    night.dealer.now += 5
    with served(night, tmp_path) as address:
        page, tv = device(), device()
        page.goto(address)
        tv.goto(f"{address.rstrip('/')}/tv")
        expect(page.locator(".alert", has_text="Who won this hand?").locator("button.answer")).to_contain_text(
            ["Seat 4"]
        )
        assert "win" not in tv.locator("#table").inner_text()
        page.locator("button.answer", has_text="Seat 5").click()
        expect(tv.locator(".headline")).to_have_text("Seat 5 wins")
        page.get_by_role("button", name="Undo the answer").click()
        expect(page.locator("button.answer", has_text="Seat 5")).to_be_visible()


def test_a_pot_that_goes_to_a_loser_sounds_an_alarm_and_is_marked_in_history(page):
    night = SightedNight(seats=3)
    table = night.table
    table.deal()
    table.bet()
    table.run_out()
    for seat in HANDS:
        table.show(seat)
    table.pay(3)
    night.watch()
    with hosting(night) as address:
        page.goto(address)
        expect(page.locator(".alarm")).to_contain_text("The pot went to Seat 3, but it belongs to Seat 2.")
        night.clear()
        expect(page.locator("#last-hand")).to_contain_text("Seat 2 wins")
        expect(page.locator(".alarm")).to_be_visible()
        page.goto(f"{address}history")
        expect(page.locator(".hand-row")).to_contain_text("Pot went to a loser")


def test_a_hand_with_no_known_winner_asks_who_won_after_later_hands_too(page):
    night = SightedNight(seats=3)
    night.table.deal()
    night.table.run_out("Ks 9s 7d", burn=False)
    night.clear()
    night.fold_to(1)
    with hosting(night) as address:
        page.goto(address)
        page.locator("#review").get_by_role("link", name="Hand 1").click()
        page.locator(".alert", has_text="Who won this hand?").get_by_role("button", name="Seat 3").click()
        expect(page.locator(".standings li", has_text="Seat 3").locator(".points")).to_have_text("1")
