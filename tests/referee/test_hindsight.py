"""A delayed stream airs each moment as it is known when it airs."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import DECK, card_names, parse_cards
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.reconcile import reconcile
from feltwatch_engine.hand.values import BOARD, ExplainedCard, Explanation, SeenBet, SeenFold
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.broadcast.picture import PictureFeed, public_labels
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.status import CameraStatus
from feltwatch_vision.detection.joining import join_cards
from tests.counted import CountedNight
from tests.sightings import SightedNight
from tests.support import HANDS, ChipNight, Clock, Night, as_sent, photo, reader

GAP = 3  # seconds between the steps of a hand
BLINDS = [(0, 1, "post", 1), (0, 2, "post", 2)]


class FallibleNight(CountedNight):
    """Hold'em for four, whose camera may believe anything about any hand."""

    def __init__(self, names=("Ann", "Bob", "Cy", "Di")):
        super().__init__("holdem", dict.fromkeys(names, 500))
        self.table = self.referee.table

    def write(self, *events, hand=None):
        """Gives the request, by which they can be undone."""
        table, origin = self.table, Origin.fresh("camera")
        with table.changes.transaction():
            table.hands.append(table.hands.load(hand) if hand else table.live, list(events), origin)
        return origin.request

    def see_deal(self):
        self.camera()
        return self.table.live.row.id

    def discard(self):
        with self.table.changes.transaction():
            self.table.hands.discard(self.table.live)

    def believe(self, bets=(), cards=None, hand=None):
        """A bet is its street, seat, action and total in dollars. A card is its name and its sighting, by place."""
        known = self.table.hands.load(hand).hand if hand else self.table.live.hand
        seen = tuple(SeenBet(street, seat, action, 100 * total, False) for street, seat, action, total in bets)
        folds = tuple(SeenFold(bet.seat, bet.street) for bet in seen if bet.action == "fold")
        laid = {
            place: tuple(ExplainedCard(name, (), (sighting,), 0) for name, sighting in row)
            for place, row in (cards or {}).items()
        }
        if events := reconcile(known, Explanation(laid, folds)) + [ev.BetsSeen(seen)] * (seen != known.seen_bets):
            self.write(*events, hand=hand)


class Stream:
    def __init__(self, night, delay):
        self.clock, self.delay = Clock(), delay
        self.feed = PictureFeed(None, self.clock)
        self.broadcast = Broadcast(night.referee.snapshots, self.feed, self.clock)
        self.broadcast.change(delay=delay, money=True)

    def at(self, now):
        self.clock.now = now
        return as_sent(self.broadcast.state(hold=4))

    def of(self, moment):
        """The hand that is aired for that time at the table."""
        return self.at(moment + self.delay)["hand"]


def names(cards):
    return " ".join(entry["card"] for entry in cards)


def shown(value):
    """Without what no viewer sees, or the order of a hand's cards, which a correction changes."""
    if isinstance(value, dict):
        if "seats" in value and not value["id"]:
            return value["number"], [seat["name"] for seat in value["seats"]]
        if "cards" in value:
            value = value | {"cards": sorted(entry["card"] for entry in value["cards"])}
        value = value | {key: sorted(part) for key, part in value.items() if key.endswith("_cards")}
        hidden = ("revision", "time", "formerly")
        return {key: bool(part) if key == "id" else shown(part) for key, part in value.items() if key not in hidden}
    return list(map(shown, value)) if isinstance(value, list) else value


def differences(expected, aired, path=""):
    if isinstance(expected, dict) and isinstance(aired, dict):
        for key in expected | aired:
            yield from differences(expected.get(key), aired.get(key), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(aired, list) and len(expected) == len(aired):
        yield from differences(dict(enumerate(expected)), dict(enumerate(aired)), path)
    elif expected != aired:
        yield path, expected, aired


@dataclass
class Play:
    """One hand's bets and cards, each with the second at which it came and any at which it was first read rightly."""

    begins: int
    ends: int = 0
    bets: list = field(default_factory=list)
    cards: list = field(default_factory=list)
    misread_until: dict = field(default_factory=dict)  # by street for a bet's amount, and by card
    id: int = 0

    def belief(self, now, errs):
        def is_misread(what):
            return errs and now < self.misread_until.get(what, 0)

        bets = [
            (street, seat, action, total + 3 * (is_misread(street) and action not in ("post", "fold")))
            for second, (street, seat, action, total) in self.bets
            if second <= now
        ]
        cards = {}
        for sighting, (second, place, card, mistaken) in enumerate(self.cards, 1):
            if second <= now:
                cards.setdefault(place, []).append((mistaken if is_misread(card) else card, sighting))
        return bets, cards


def random_play(rng, begins, first, delay):
    play, deck, now = Play(begins), card_names(rng.sample(DECK, len(DECK))), begins
    live = [(first + n - 1) % 4 + 1 for n in range(4)]
    paid = {live[0]: 1, live[1]: 2}
    play.bets = [(begins, (0, seat, "post", blind)) for seat, blind in paid.items()]

    def misread(what):
        if rng.random() < 0.4:
            play.misread_until[what] = now + rng.randint(1, delay)

    def lay(place, count):
        for _ in range(count):
            play.cards.append((now, place, card := deck.pop(), deck.pop()))
            misread(card)

    for street, count in ((0, 0), (3, 3), (4, 1), (5, 1)):
        now += GAP * bool(count)
        lay(BOARD, count)
        amount, order = rng.randint(5, 20), live[2:] + live[:2] if street == 0 else list(live)
        for seat in order:
            now += GAP
            action = ("bet" if street else "raise") if seat == order[0] else rng.choice(["fold", *["call"] * 4])
            play.bets.append((now, (street, seat, action, paid.get(seat, 0) if action == "fold" else amount)))
            if seat == order[0]:
                misread(street)
            elif action == "fold":
                live.remove(seat)
        paid = {}
        if len(live) == 1:
            break
    for seat in live if len(live) > 1 else ():
        now += GAP
        lay(f"seat:{seat}", 2)
    play.ends = now + GAP
    return play


def slip(rng, night, play, now, delay):
    """Makes a mistake that lasts for a second. Gives its name, and anything but the truth that takes it back."""
    bets, cards = play.belief(now, errs=True)
    live = [seat.number for seat in night.table.live.hand.holding_cards()]
    board, is_early = cards.get(BOARD, []), now < play.ends - 2 * GAP
    kind = rng.choice(["fold", "bet", "card", "flicker", "win"])
    if kind in ("fold", "bet") and is_early:
        night.believe([*bets, (len(board), rng.choice(live), "fold" if kind == "fold" else "raise", 60)], cards)
    elif kind == "card" and len(board) < 5:
        night.believe(bets, cards | {BOARD: [*board, (None, 100 + now)]})
    elif kind == "flicker" and is_early and board and play.cards[len(board) - 1][0] + delay < now:
        night.believe(bets, cards | {BOARD: board[:-1]})
    elif kind == "win":
        return kind, ev.Undone(night.write(ev.HandAwarded((rng.choice(live),))))
    else:
        return None, None
    return kind, None


def watch(seed, delay, errs):
    """What is aired of each second of two hands, and the kinds of slip that were made."""
    rng, slips, plays = Random(seed), Random(seed), []
    misread_for = rng.choice((4, 20, 100))
    for first in (1, 2):
        plays.append(random_play(rng, plays[-1].ends + 4 * GAP if plays else GAP, first, misread_for))
    night = FallibleNight(("Ann", "Who?" if errs else "Bob", "Cy", "Di"))
    stream, aired, made, undoing = Stream(night, misread_for * delay), [], set(), None
    for now in range(plays[-1].ends + 3 * GAP + stream.delay):
        stream.clock.now = now
        if undoing:
            night.write(undoing, hand=night.table.last.row.id)
        if errs and now == (2 if misread_for < 20 else 19):  # the latter is just after the flop
            night.do("rename", player=2, name="Bob")
        undoing, is_between = None, not any(play.begins - GAP <= now < play.ends for play in plays)
        if night.table.live and not any(play.begins <= now <= play.ends for play in plays):
            night.discard()
        for play in (play for play in plays if now >= play.begins):
            play.id = play.id or night.see_deal()
            if now <= max([play.ends, *play.misread_until.values()]):
                night.believe(*play.belief(now, errs), hand=play.id)
            if now == play.ends:
                night.write(ev.HandClosed())
        if errs and now % GAP == 1 and slips.random() < 0.6:
            if night.table.live:
                kind, undoing = slip(slips, night, [play for play in plays if play.id][-1], now, misread_for)
                made.add(kind)
            elif is_between:
                night.see_deal()
                made.add("hand")
        aired.append(shown(stream.at(now)))
    return aired[stream.delay :], made


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_mistakes_that_are_put_right_within_the_delay_air_as_if_none_had_been_made(seed):
    """So nothing is taken back, and nothing comes early or late."""
    (faultless, _), (delayed, slips) = watch(seed, delay=False, errs=False), watch(seed, delay=True, errs=True)
    assert len(slips - {None}) >= 3
    for second, (expected, aired) in enumerate(zip(faultless, delayed, strict=True)):
        assert list(differences(expected, aired)) == [], second


def test_a_corrected_card_is_right_from_the_start_and_so_are_the_winner_and_the_standings(night):
    stream = Stream(night, 30)
    stream.clock.now = 1
    night.tap_in("board", "Ks 9s 7d")
    stream.clock.now = 5
    night.showdown("4h 2c")
    stream.clock.now = 8
    night.do("book")
    assert night.points == {"Ann": "1"}
    stream.clock.now = 20
    night.tap_in("board", "2d")
    night.do("name-card", hand=1, slot=night.slot("4h", hand=1), card="4s")
    assert (names(stream.of(4)["boards"][0]), stream.of(4)["headline"]) == ("Ks 9s 7d", "")
    assert (names(stream.of(5)["boards"][0]), stream.of(5)["headline"]) == ("Ks 9s 7d 4s 2c", "Bob wins")
    assert {row["points"] for row in stream.at(37)["ledger"]} == {"0"}
    between = stream.at(45)
    assert [(row["name"], row["points"]) for row in between["ledger"]] == [("Bob", "1"), ("Ann", "0"), ("Cy", "0")]
    assert between["rerun"][-1]["headline"] == "Bob wins"


def test_a_win_that_the_dealer_overrules_is_never_announced(night):
    stream = Stream(night, 30)
    night.showdown()
    stream.clock.now = 10
    night.do("mark", seat=2, mark="dead")
    assert (night.hand["headline"], stream.of(5)["headline"], stream.of(10)["headline"]) == ("Ann wins", "", "Ann wins")


def test_a_correction_that_comes_too_late_goes_out_a_delay_later_or_when_the_hand_is_over(night):
    stream = Stream(night, 10)
    night.tap_in("board", "Ks 9s 7d")
    assert names(stream.of(5)["boards"][0]) == "Ks 9s 7d"
    night.do("name-card", slot=night.slot("7d"), card="7h")
    assert [names(stream.of(moment)["boards"][0])[-2:] for moment in (14, 15)] == ["7d", "7h"]
    night.do("name-card", slot=night.slot("7h"), card="7c")
    night.do("book")
    assert names(stream.of(16)["boards"][0]) == "Ks 9s 7c"


def test_bets_that_were_only_made_out_afterwards_air_before_the_street_that_followed_them():
    stream = Stream(night := FallibleNight(), 60)
    night.see_deal()
    night.believe(BLINDS)
    flop = {BOARD: [("Ks", 1), ("9s", 2), ("7d", 3)]}
    stream.clock.now = 10
    night.believe(BLINDS, flop)
    stream.clock.now = 20
    preflop = [*BLINDS, (0, 3, "raise", 6), (0, 4, "fold", 0), (0, 1, "fold", 1), (0, 2, "call", 6)]
    night.believe([*preflop, (3, 2, "bet", 9), (3, 3, "fold", 0)], flop)
    night.write(ev.HandClosed())
    aired = [stream.of(moment) for moment in (9, 10, 19)]
    assert [(hand["betting"]["pot"], sum(seat["playing"] for seat in hand["seats"])) for hand in aired] == [
        (300, 4),
        (1300, 2),
        (1300, 2),
    ]


def test_a_bet_that_the_dealer_corrects_airs_at_the_right_amount_and_as_sure():
    stream = Stream(night := FallibleNight(), 60)
    night.see_deal()
    night.believe([*BLINDS, (0, 3, "raise", 6)])
    stream.clock.now = 10
    night.believe([*BLINDS, (0, 3, "raise", 6), (0, 4, "call", 6)])
    night.write(ev.BetCorrected(0, 3, 0, 800, all_in=False))
    chips = [seat["chips"] for seat in stream.of(5)["seats"]]
    assert [(own["bet"], own["bet_is_about"], own["stack"]) for own in chips[2:]] == [
        (800, False, 49200),
        (0, False, 50000),
    ]


def test_a_typed_bet_that_is_undone_is_not_aired_and_the_right_one_is_not_early():
    stream = Stream(night := ChipNight(), 30)
    night.bet("c")
    stream.clock.now = 5
    night.bet("f")
    stream.clock.now = 8
    night.do("undo")
    stream.clock.now = 12
    night.bet("6")
    actions = [[move["action"] for move in stream.of(moment)["betting"]["actions"]] for moment in (6, 11, 12)]
    assert actions == [["call"], ["call"], ["call", "raise"]]


def test_a_swap_and_a_discard_air_when_they_were_made():
    stream = Stream(night := Night(game="2omaha", names=("Ann", "Bob")), 30)
    night.do("rule", rule="river_swap", on=True)
    night.showdown(hands={1: HANDS[1], 2: HANDS[2]})
    stream.clock.now = 10
    night.do("swap-card", slot=night.slot("8c"), card="Kc")
    assert [names(stream.of(moment)["seats"][0]["cards"]) for moment in (9, 10)] == [HANDS[1], "Kd Kh Kc 3d"]
    stream = Stream(night := Night(game="crazy-pineapple", names=("Ann", "Bob")), 30)
    night.tap_in(1, "Kd Kh 8c")
    stream.clock.now = 10
    night.do("remove-card", slot=night.slot("8c"))
    assert [set(names(stream.of(moment)["seats"][0]["cards"]).split()) for moment in (9, 10)] == [
        {"Kd", "Kh", "8c"},
        {"Kd", "Kh"},
    ]


def test_a_seat_that_is_named_later_has_its_name_from_the_deal():
    stream = Stream(night := SightedNight(seats=3), 60)
    night.fold_to(1)
    stream.clock.now = 30
    night.do("name-seat", seat=1, name="Ann")
    state = stream.at(61)
    assert (state["hand"]["headline"], state["ledger"][0]["name"]) == ("Ann wins", "Ann")


def test_nothing_that_viewers_are_sent_changes_with_what_is_happening_at_the_table(night):
    stream = Stream(night, 30)
    night.tap_in("board", "Ks 9s 7d")
    before = stream.at(31)
    night.showdown("4s 2c")
    night.do("book")
    assert stream.at(32) == before


def test_the_picture_is_not_labelled_with_a_card_that_was_misread(night):
    stream, cards = Stream(night, 10), parse_cards("Ks 9s 7d")
    picture = photo([(card, (110 + 165 * n, 250), 0) for n, card in enumerate(cards)])
    night.tap_in("board", "Ks 9s 7d")
    stream.feed.labels = public_labels(join_cards(reader().read(picture)), night.referee.snapshots.public().hand)
    stream.feed.take(picture)
    stream.feed._encoding.result()
    stream.clock.now = 10

    def labelled():
        clean, annotated = (stream.feed.frame(style)[1].read() for style in ("clean", "annotated"))
        return cv2.absdiff(*(cv2.imdecode(np.frombuffer(jpeg, np.uint8), 0) for jpeg in (clean, annotated))).any()

    assert labelled()
    night.do("name-card", slot=night.slot("7d"), card="7h")
    night.do("book")
    assert not labelled()


@pytest.mark.parametrize("delay", [0, 30])
def test_a_break_comes_on_when_the_camera_has_seen_no_deal_for_two_minutes_or_is_paused(delay):
    stream = Stream(night := FallibleNight(), delay)

    def is_on(*moments):
        return [stream.at(moment + delay)["on_a_break"] for moment in moments]

    night.referee.intake.report_camera(CameraStatus("live", "A webcam"))
    night.see_deal()
    night.do("award", seats=[1])
    assert is_on(119, 120) == [False, True]
    night.referee.intake.report_camera(CameraStatus("covered", "Covered"))  # so a hand might go unseen
    assert is_on(200) == [False]
    night.see_deal()
    night.referee.intake.pause(True)
    assert is_on(300) == [False]
    night.do("award", seats=[1])
    assert is_on(301 + delay, 305 + delay) == [False, True]
