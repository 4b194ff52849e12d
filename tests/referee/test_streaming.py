import io
import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.odds import find_odds
from feltwatch_engine.games import GAMES
from feltwatch_referee.broadcast import picture, spool
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.broadcast.picture import PictureFeed, public_labels
from feltwatch_referee.views import odds as live_odds
from feltwatch_vision.detection.joining import join_cards
from tests.support import HANDS, ChipNight, Clock, Night, as_sent, photo, reader, wait_until

TWO = {1: HANDS[1], 2: HANDS[2]}


def public(night):
    return as_sent(night.referee.snapshots.public())["hand"]


def live_equity(night):
    return {seat: odds["equity"] for seat, odds in wait_until(lambda: public(night)["odds"]).items()}


def equity(board, dead="", hands=TWO):
    holes = {str(seat): parse_cards(cards) for seat, cards in hands.items()}
    found = find_odds(GAMES["omaha"], holes, parse_cards(board), parse_cards(dead))
    return {seat: own.equity for seat, own in found.chances.items()}


def test_odds_appear_with_the_second_hand_and_follow_the_board(night):
    night.tap_in(1, HANDS[1])
    assert public(night)["odds"] is None
    night.tap_in(2, HANDS[2])
    assert live_equity(night) == equity("")
    night.tap_in("board", "Ks 9s")
    assert public(night)["odds"] is None
    night.tap_in("board", "7d")
    assert live_equity(night) == equity("Ks 9s 7d")
    night.tap_in("board", "4s 2c")
    assert public(night)["odds"] is None


def test_a_half_shown_hand_leaves_no_trace_and_a_shown_fold_is_dead(night):
    night.showdown("Ks 9s 7d", TWO | {3: "2s 6s"})
    assert live_equity(night) == equity("Ks 9s 7d")
    assert {"2s", "6s"} <= set(public(night)["odds"]["2"]["boards"][0]["outs"])
    night.tap_in(3, "Jc Jd")
    night.do("mark", seat=3, mark="folded")
    assert live_equity(night) == equity("Ks 9s 7d", dead="2s 6s Jc Jd")


def test_a_swapped_out_card_is_dead():
    night = Night(game="2omaha", names=("Ann", "Bob"))
    night.do("rule", rule="turn_swap", on=True)
    night.showdown("Ks 9s 7d 2c", TWO | {1: "Kd Kh 8c 6s"})
    night.do("swap-card", slot=night.slot("6s"), card="3d")
    assert live_equity(night) == equity("Ks 9s 7d 2c", dead="6s") != equity("Ks 9s 7d 2c")


def test_two_boards_are_worth_half_each(night):
    night.showdown("Ks 9s 7d", TWO)
    night.do("boards", how="double")
    night.tap_in("board:2", "2h 4h Jc")
    first, second = equity("Ks 9s 7d", "2h 4h Jc"), equity("2h 4h Jc", "Ks 9s 7d")
    assert live_equity(night)["1"] == pytest.approx((first["1"] + second["1"]) / 2)


def test_an_open_question_means_no_odds(night):
    night.showdown("Ks 9s 7d", TWO)
    live_equity(night)
    night.do("name-card", slot=night.slot("7d"), card="Kd")
    assert (public(night)["odds"], len(night.problems)) == (None, 1)


def test_a_ruling_does_not_wait_for_odds(night, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(live_odds, "odds_for", lambda _: (began.set(), may_end.wait(60)) and {"1": "stale"})
    night.showdown("Ks 9s 7d", TWO)
    assert (public(night)["odds"], began.wait(60)) == (None, True)
    night.tap_in("board", "4s 2c")
    revision = night.state["revision"]
    assert night.hand["headline"] == "Bob leads"
    may_end.set()
    wait_until(lambda: night.referee.venue.changes.revision > revision)
    assert public(night)["odds"] is None


class OnAir:
    def __init__(self, night):
        self.clock = Clock()
        self.feed = PictureFeed(night.referee.venue.folder, self.clock)
        self.broadcast = Broadcast(night.referee.snapshots, self.feed, self.clock)

    def at(self, now, hold=8):
        """The hand's number, and its board."""
        self.clock.now = now
        hand = as_sent(self.broadcast.state(hold))["hand"]
        return hand and (hand["number"], " ".join(entry["card"] for entry in hand["boards"][0]))

    def film(self, now, shade):
        self.clock.now = now
        if self.feed.wants_frame():
            self.feed.take(np.full((90, 160, 3), shade, np.uint8))
            self.feed._encoding.result()

    def shade(self, now):
        self.clock.now = now
        frame = self.feed.frame("clean")
        return frame and int(cv2.imdecode(np.frombuffer(frame[1].read(), np.uint8), 0)[0, 0])


def test_the_winner_is_held_for_the_time_asked_or_until_the_next_hand(night):
    air = OnAir(night)
    night.showdown()
    air.clock.now = 100
    night.do("book")
    assert [air.at(107), air.at(107, hold=5), air.at(109)] == [(1, "Ks 9s 7d 4s 2c"), (2, ""), (2, "")]
    night.do("name-card", hand=1, slot=1, card="Kc")
    assert air.at(110) == (2, "")
    night.showdown()
    night.do("book")
    night.tap_in("board", "2d")
    assert air.at(111) == (3, "2d")


def test_a_void_hand_is_not_held(night):
    air = OnAir(night)
    night.showdown()
    night.do("void")
    assert air.at(1) == (2, "")


def test_the_delay_holds_everything_back_but_hiding(night):
    air = OnAir(night)
    air.broadcast.change(delay=10)
    air.clock.now = 1
    night.showdown()
    air.clock.now = 5
    night.do("book")
    assert [air.at(t) for t in (9, 11, 22, 24)] == [(1, ""), (1, "Ks 9s 7d 4s 2c"), (1, "Ks 9s 7d 4s 2c"), (2, "")]
    air.broadcast.change(delay=60)
    assert air.at(25) == (2, "")
    air.broadcast.change(hidden=True)
    assert air.at(25) is None


def test_a_restart_keeps_the_delay_and_brings_no_old_hand_back(tmp_path):
    night = Night(tmp_path)
    with closing(night.referee.venue):
        OnAir(night).broadcast.change(delay=10)
        night.showdown()
        night.do("book")
    night = Night(tmp_path)
    with closing(night.referee.venue):
        air = OnAir(night)
        assert [air.at(9), air.at(11)] == [None, (2, "")]


@pytest.mark.parametrize("delay", [-1, 901, float("nan"), 10**400])
def test_a_delay_out_of_range_is_refused(night, delay):
    with pytest.raises(InputError, match="0 to 900"):
        OnAir(night).broadcast.change(delay=delay)


def test_the_picture_obeys_the_delay_and_goes_when_the_camera_does(night):
    air = OnAir(night)
    assert not air.feed.wants_frame()
    air.broadcast.change(delay=10)
    assert air.shade(0) is None
    air.film(1, 50)
    air.film(2, 200)
    assert [air.shade(t) for t in (10.9, 11.5, 12.5, 15)] == [None, 50, 200, None]


@pytest.mark.parametrize(("look", "frames"), [({}, 10), ({"picture": "flat"}, 80)])
def test_a_picture_that_is_first_asked_for_late_is_there_at_once(night, look, frames):
    air, aired = OnAir(night), {}
    air.broadcast.change(delay=10)
    night.referee.venue.settings.look.set(look)
    for eighth in range(80):
        air.film(eighth / 8, 3 * eighth)
    for eighth in range(80):
        air.clock.now = 10 + eighth / 8
        aired |= dict([air.feed.frame("flat")])
    assert (len(aired), air.shade(19.9)) == (frames, 3 * 72)


def test_annotations_name_only_public_cards(night):
    names = parse_cards("Ks 9s 7d Ad Ah")
    cards = join_cards(reader().read(photo([(card, (110 + 165 * n, 250), 0) for n, card in enumerate(names)])))
    night.showdown("Ks 9s 7d", {1: "Ad Ah"})
    assert {label.card.card for label in public_labels(cards, night.referee.snapshots.public().hand)} == set(names[:3])
    night.tap_in(1, "2c 3c")
    assert {label.card.card for label in public_labels(cards, night.referee.snapshots.public().hand)} == set(names)


def test_while_a_swap_is_open_a_hand_that_is_drawing_dead_shows_what_a_swap_is_worth():
    night = Night(game="2omaha", names=("Ann", "Bob"))
    night.showdown("Ks 9s 7d 4s 2c", {1: "Kd Kh 8c 3d", 2: "As Qd 5h 3h"})
    assert public(night)["odds"] is None
    night.do("rule", rule="river_swap", on=True)
    odds = wait_until(lambda: public(night)["odds"])
    assert [(own["equity"], own["with_swap"]) for own in odds.values()] == [(1, 1), (0, pytest.approx(9 / 39))]
    night.do("swap-card", slot=night.slot("Qd"), card="Jd")
    assert [own["with_swap"] for own in wait_until(lambda: public(night)["odds"]).values()] == [1, None]


def test_no_amount_reaches_a_stream_until_the_host_asks():
    night = ChipNight(buy_ins={"Ann": 173, "Bob": 291, "Cy": 348})
    air = OnAir(night)
    air.broadcast.change(delay=5)
    night.bet("7 f f 6 c")

    def amounts(value):
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        own = (
            [value] if type(value) is int and value > 200 else [value] if "$" in str(value)[:40] and not inside else []
        )
        return own + [amount for part in inside for amount in amounts(part)]

    air.clock.now = 9
    state = as_sent(air.broadcast.state(8))
    assert (set(amounts(state)), [row["name"] for row in state["ledger"]]) == ({"$"}, ["Ann", "Bob", "Cy"])
    air.broadcast.change(money=True)
    assert {17300, 29100, 34800} < set(amounts(as_sent(air.broadcast.state(8))))


def test_there_are_no_odds_that_leave_out_a_hand_that_the_betting_has_live():
    night = ChipNight()
    night.bet("c c c")
    night.showdown("Ks 9s 7d", TWO)
    assert live_odds.odds_question(night.referee.table.live.hand) is None
    night.bet("c c f")
    assert live_equity(night) == equity("Ks 9s 7d")


def test_a_long_delay_keeps_its_pictures_on_disk_within_a_budget_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "_MOST_BYTES", 100_000)
    monkeypatch.setattr(picture, "_LONGEST_GAP", 20)  # in scale with that
    monkeypatch.setattr(spool, "_IN_MEMORY", 2000)
    night = Night(tmp_path)
    air, before = OnAir(night), set(tmp_path.iterdir())
    air.broadcast.change(delay=900)
    seen = {}
    for second in range(1800):
        seen[second] = air.shade(second)
        air.film(second, second // 100 * 10)
    assert [seen[second] for second in (890, 950, 1450, 1750)] == [None, 0, 50, 80]
    waiting = [frame.jpeg for _, frame in air.feed._channels["clean"].line._waiting]
    parts = {spooled.part for spooled in waiting}
    assert 50_000 < sum(spooled.size for spooled in waiting) <= 101_000
    assert (len(parts) <= 9, sum(not part._file._rolled for part in parts) <= 1) == (True, True)
    assert set(tmp_path.iterdir()) == before
    night.referee.venue.close()


def test_the_host_is_told_how_long_the_stream_stands_still(night):
    air = OnAir(night)
    air.broadcast.change(delay=60)
    air.clock.now = 20
    assert air.broadcast.report().waits == 40
    air.clock.now = 61
    assert air.broadcast.report().waits == 0


def test_between_hands_the_last_showdown_is_run_again_with_only_what_was_tabled():
    night = Night(game="2omaha")
    night.do("rule", rule="river_swap", on=True)
    night.showdown("Ks 9s 7d 4s 2c", TWO | {3: "2s 6s"})
    night.do("mark", seat=3, mark="dead")
    night.do("swap-card", slot=night.slot("8c"), card="Kc")
    assert night.referee.snapshots.public().rerun == []
    night.do("book")
    night.do("award", seats=[3])
    steps = as_sent(night.referee.snapshots.public())["rerun"]
    assert [
        (step["street"], step["headline"], [seat["makes"][0]["high"] for seat in step["seats"]]) for step in steps
    ] == [
        ("flop", "", ["three kings", "ace high"]),
        ("turn", "", ["three kings", "an ace-high flush"]),
        ("river", "Bob wins", ["three kings", "an ace-high flush"]),
    ]
    assert [{"8c", "Kc"} & {entry["card"] for entry in step["seats"][0]["cards"]} for step in steps] == [
        {"8c"},
        {"8c"},
        {"Kc"},
    ]


def test_the_shows_pictures_are_small_follow_a_person_and_outlast_a_restart(tmp_path):
    def png(*shape):
        return io.BytesIO(cv2.imencode(".png", np.full(shape, 128, np.uint8))[1])

    def stored(name):
        return cv2.imdecode(
            np.frombuffer(BrandingEditor(night.referee.venue).picture(name), np.uint8), cv2.IMREAD_UNCHANGED
        )

    night = Night(tmp_path)
    editor = BrandingEditor(night.referee.venue)
    editor.set_picture(None, png(9, 9, 3))
    first = night.referee.snapshots.public().show.logo
    editor.set_picture(None, png(1000, 4000, 4))
    editor.set_picture(2, png(900, 600, 3))
    for player, file, cause in (
        (1, io.BytesIO(b"<svg/>"), "a.svg: empty, or not"),
        (9, png(9, 9, 3), "no such player"),
    ):
        with pytest.raises(InputError, match=cause):
            editor.set_picture(player, file, "a.svg")
    night.do("rename", player=2, name="Robert")
    night.referee.venue.close()
    night = Night(tmp_path)
    show = night.referee.snapshots.public().show
    assert (stored(show.logo).shape, stored(show.logo)[0, 0, 3]) == ((160, 640, 4), 128)
    assert ([stored(name).shape[:2] for name in show.portraits.values()], [*show.portraits]) == ([(256, 256)], [2])
    assert BrandingEditor(night.referee.venue).picture(first) is None
    night.referee.venue.close()


def test_on_a_full_disk_the_picture_goes_blank_and_it_comes_back_with_the_room(night, monkeypatch):
    air, disk = OnAir(night), SimpleNamespace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    air.broadcast.change(delay=5)
    seen = []
    for second in range(40):
        disk.free = 10**9 * (second >= 20)
        seen.append(air.shade(second))
        air.film(second, 5 * second)
    assert (set(seen[:20]), seen[-1]) == ({None}, 5 * 34)


def test_a_misdeal_does_not_bring_the_last_winner_back(night):
    air = OnAir(night)
    night.do("award", seats=[1])
    air.clock.now = 100
    night.tap_in("board", "Ks")
    night.do("undo")
    assert air.at(101) == (2, "")
    night.do("undo")
    night.do("award", seats=[2])
    assert air.at(102) == (1, "")
