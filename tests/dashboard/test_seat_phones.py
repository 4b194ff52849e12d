"""Players' own phones, in Chromium over TLS."""

from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.fake_camera import FakeCamera
from benchmarks.held_hand import held_hand
from feltwatch_dashboard import addresses
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.evaluation.splits import as_dealt, rank_splits
from tests.dashboard.servers import OWN_NAME, hosting, open_as_a_confirmed_phone
from tests.dashboard.test_phone_camera import WATCH_THE_PAGE
from tests.support import HANDS, ChipNight, Clock, Night

TO_LOOPBACK = f"--host-resolver-rules=MAP {OWN_NAME} 127.0.0.1"
SIZE = {"width": 390, "height": 750}


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setattr(addresses, "_addresses", lambda _: ["127.0.0.1"])


def cards_on(locator):
    return set(locator.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)"))


def test_two_seat_cameras_put_their_cards_on_the_delayed_overlay(launch, page, tmp_path):
    night, clock, handsets, errors = ChipNight(folder=tmp_path / "data"), Clock(), [], []
    with closing(night.referee.venue), hosting(night, clock=clock) as address:
        night.app.extensions["feltwatch"].referee(1).broadcast.change(delay=60)
        for player, name in ((1, "Ann"), (2, "Bob")):
            picture = held_hand(parse_cards(HANDS[player]), peeled=player == 2, rng=Random(player))
            handsets.append(launch(*FakeCamera(tmp_path / f"{name}.y4m", picture, rate=5).flags, TO_LOOPBACK))
            phone = handsets[-1].new_page(viewport=SIZE, ignore_https_errors=True)
            phone.on("pageerror", lambda error: errors.append(error))
            phone.clock.install()
            phone.add_init_script(WATCH_THE_PAGE)
            open_as_a_confirmed_phone(phone, night, name)
            phone.get_by_role("button", name="Use the camera").click()
            expect(phone.get_by_role("status")).to_contain_text("Your cards are in")
            phone.clock.fast_forward(6000)
            expect(phone.locator("[data-card]")).to_have_count(0)
            phone.get_by_label("Peek").first.click()
            assert cards_on(phone) == set(HANDS[player].split())
        clock.now = 1
        night.bet("c")
        clock.now = 10
        night.bet("c c")
        night.tap_in("board", "Ks 9s 7d")
        night.bet("4 c f")
        page.goto(f"{address}overlay")
        expect(page.locator(".table")).to_contain_text("Next: hand 1")
        clock.now = 30
        night.bet("8 f")
        expect(phone.locator("#advice")).to_have_text("Those are the last hand's cards.")
        assert phone.evaluate("streams.map((stream) => stream.active)") == [True]  # or iOS would ask for it each hand
        clock.now = 62
        expect(page.locator(".plate [data-card]")).to_have_count(8)
        assert [cards_on(page.get_by_label(name)) for name in ("Ann", "Bob", "Cy")] == [
            {*HANDS[1].split()},
            {*HANDS[2].split()},
            set(),
        ]
        expect(page.locator(".equity")).to_have_count(0)
        clock.now = 71
        expect(page.get_by_label("Cy")).to_contain_text("Folds")
        expect(page.locator(".equity")).to_have_text(["72%", "28%"])
        phone.get_by_label("Put my cards on the stream").uncheck()
        expect(page.get_by_label("Bob").locator("[data-card]")).to_have_count(0)
        expect(page.get_by_label("Ann").locator("[data-card]")).to_have_count(4)
        night.bet("c")
        clock.now = 200
        night.bet("f f")
        page.goto(f"{address}phones")
        page.get_by_label("Forget: Bob").click()
        page.get_by_role("dialog").get_by_role("button", name="Forget").click()
        expect(phone.locator("h1")).to_have_text("Join the table")
        for handset in handsets:
            handset.close()
    assert errors == []


def test_a_hand_is_bet_from_three_phones_with_no_tap_by_the_dealer(device, tmp_path):
    night = ChipNight(folder=tmp_path)
    with closing(night.referee.venue), hosting(night):
        ann, bob, cy = phones = [device(**SIZE) for _ in range(3)]
        for name, phone in zip(("Ann", "Bob", "Cy"), phones, strict=True):
            open_as_a_confirmed_phone(phone, night, name)

        def tap(phone, *labels):
            for label in labels:
                phone.get_by_role("button", name=label, exact=True).click()

        expect(ann.locator("#turn")).to_contain_text("Cy to act")
        expect(ann.locator("#turn button")).to_have_count(0)
        tap(cy, "Pot", "Raise to")
        tap(ann, "Call $6")
        tap(bob, "Call $5")
        tap(ann, "Check")
        tap(bob, "½ pot", "Bet")
        tap(cy, "Call $10")
        tap(ann, "Fold")
        expect(bob.locator("#turn")).to_contain_text("Your turn, on the turn")
        bob.get_by_label("Amount").fill("99")
        tap(bob, "Bet")
        expect(bob.locator("#toast")).to_contain_text("more than the stack of $83")
        bob.set_viewport_size({"width": 320, "height": 568})
        error, buttons = (bob.locator(part).bounding_box() for part in ("#toast", "#turn"))
        assert error["y"] + error["height"] < buttons["y"]
        bob.get_by_label("Amount").fill("25")
        tap(bob, "Bet")
        tap(cy, "Fold")
        expect(bob.locator("#hand-line")).to_contain_text("Hand 2")
        assert night.stacks == {"Ann": 93, "Bob": 124, "Cy": 83}


def test_a_flips_player_taps_their_cards_in_and_afterwards_sees_how_their_split_ranked(device, tmp_path):
    night, clock, phone = Night(tmp_path, "2omaha", ("Ann", "Bob")), Clock(), device(**SIZE)
    deal = parse_cards(f"{HANDS[3]} {HANDS[1]}")
    place = 1 + [way.hands for way in rank_splits(deal)].index(as_dealt(deal))
    with closing(night.referee.venue), hosting(night, clock=clock) as address:
        open_as_a_confirmed_phone(phone, night, "Ann")
        phone.get_by_label("Tap a card in").first.click()
        for card in deal:
            phone.locator(f'dialog[open] [data-pick="{card}"]').click()
        expect(phone.get_by_role("status")).to_contain_text(
            "Nobody else will see them, because the stream has no delay"
        )
        night.showdown("Ks 9s 7d 4s", {1: HANDS[1], 2: HANDS[2]})
        phone.reload()
        expect(phone.get_by_label("Peek")).to_have_count(8)
        expect(phone.get_by_label("Your split")).to_have_count(0)
        clock.now = 46.5
        night.tap_in("board", "2c")
        night.do("book")
        expect(phone.get_by_label("Your split")).to_contain_text(f"Your split was {place}th of 35")
        expect(phone.locator(".split b")).to_have_text(["Yours", "Best"])
        phone.goto(f"{address}stream")
        expect(phone.locator("#delay-report")).to_contain_text("A delay of 47 s would have done")
        phone.get_by_role("button", name="Set 60 s").click()
        expect(phone.get_by_label("Delay in seconds")).to_have_value("60")


def test_a_phone_can_be_kept_awake_by_a_button_and_knows_when_its_week_is_up(device, tmp_path):
    night, phone = Night(tmp_path), device(**SIZE)
    phone.clock.install()
    # As on iOS, which gives the lock only to a tap on a control.
    phone.add_init_script("navigator.wakeLock.request = () => (event?.isTrusted && event.type == 'click' ? Promise.resolve({}) : Promise.reject())")  # fmt: skip # noqa: E501
    with closing(night.referee.venue):
        with hosting(night):
            open_as_a_confirmed_phone(phone, night, "Ann")
            phone.get_by_role("button", name="Keep the screen on").click()
            expect(phone.get_by_role("button", name="Keep the screen on")).to_be_hidden()
        expect(phone.locator("#silence")).to_contain_text("press Reload, and go past any warning")
        phone.clock.fast_forward(7 * 24 * 3600_000)
        expect(phone.locator("#silence")).to_contain_text("The browser repeats its warning once a week")
