"""Dealers' habits and faults, as worked-out detections and as films put through the real models."""

from dataclasses import replace
from functools import cache
from math import dist

import numpy as np
import pytest

from feltwatch.demo.hands import play_hand
from feltwatch_engine.cards import DECK, card_names, parse_card, parse_cards
from feltwatch_engine.games import GAMES
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.layout.zones import Layout, SeatZone
from feltwatch_vision.simulation import film
from feltwatch_vision.simulation.faces import draw_back, draw_face, house_style
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.props import Pose
from feltwatch_vision.tracking.appearance import TableAppearance
from feltwatch_vision.tracking.tracker import Tracker
from tests.detected import DetectedNight
from tests.support import BOARD, HANDS, FilmedNight, as_sets, reader, shown, without_indices

TWO = {1: HANDS[1], 2: HANDS[2]}


def assert_ruled(records, hands=HANDS, board=BOARD):
    assert [(record["status"], record["problems"]) for record in records] == [("ruled", [])]
    assert (records[0]["board"], shown(records[0])) == (board.split(), as_sets(hands))


class Misreading:
    """The real reader, but taking one card for any of `names` until it is mended."""

    def __init__(self, card, *names):
        self.card, self.probabilities = (
            DECK.index(parse_card(card)),
            np.array([(str(c) in names) / len(names) for c in DECK]),
        )

    is_for_ordinary_decks = True

    def read(self, *arguments):
        return [
            replace(i, probabilities=self.probabilities) if i.probabilities.argmax() == self.card else i
            for i in reader().read(*arguments)
        ]

    def mend(self):
        self.card = None


def skewed(layout):
    def lean(zone):
        return tuple((0.04 + 0.9 * x + 0.05 * (y - 0.5), y) for x, y in zone)

    return Layout(lean(layout.board), tuple(SeatZone(seat.name, lean(seat.zone)) for seat in layout.seats))


@pytest.mark.parametrize(
    ("game", "seats", "ending", "habits"),
    [
        ("2omaha", 4, "showdown", ["no button"]),
        ("3omaha", 3, "showdown", []),
        ("omaha", 6, "showdown", ["flash", "thrown in"]),
        ("omaha8", 5, "all-in", ["pick-up"]),
        ("omaha5", 2, "mucked", ["slow roll"]),
        ("bigo", 4, "fold-out", ["rabbit"]),
        ("holdem", 9, "showdown", ["peek", "shown fold"]),
    ],
)
def test_every_game_is_followed(watched_night, game, seats, ending, habits):
    layout = skewed(even_layout(seats)) if seats % 2 == 0 else None
    night = watched_night(game, seats, seed=seats, pace=0.8, layout=layout, turn_swap=True, river_swap=True)
    rules = night.referee.table.next_opening().rules
    dealt = play_hand(night.dealer, GAMES[game], rules, range(1, seats + 1), 1, ending, habits)
    (record,) = night.sweep()
    hands = {seat: set(card_names(cards)) for seat, cards in dealt.shown.items()}
    assert (record["problems"], record["board"], shown(record)) == ([], card_names(dealt.board), hands)
    assert record["status"] == ("no-showdown" if dealt.uncontested else "ruled")
    assert not dealt.uncontested or record["high"] == [f"Seat {dealt.uncontested}"]
    assert night.referee.archive.stored_hand(record["id"])[0].hand.button == 1


def betting_night(kind):
    night = kind(seats=4, pace=0.7)
    night.do("stakes", entered="actions")
    night.do("buy-in", players=[1, 2, 3, 4], amount="100", paid=True)
    night.dealer.deal_round({seat: DECK[4 * seat : 4 * seat + 4] for seat in (1, 2, 3, 4)}, button=4)
    night.dealer.wait(12)
    night.dealer.throw_in(4)  # out of turn
    night.watch(4)
    return night


def test_folds_that_were_seen_fill_in_the_betting_when_their_turn_comes(watched_night):
    night = betting_night(watched_night)
    assert (night.hand["betting"]["turn"]["seat"], night.hand["seats"][3]["mark"]) == (3, "folded")
    night.bet("6")
    assert (night.hand["betting"]["turn"]["seat"], night.hand["betting"]["seen_to_fold"]) == (1, [4])
    night.bet("c")
    night.bet("20")
    for seat in (3, 1):
        night.dealer.throw_in(seat)
    night.dealer.wait(2)
    assert [record["high"] for record in night.sweep()] == [["Seat 2"]]
    assert night.stacks == {"Seat 1": 94, "Seat 2": 112, "Seat 3": 94, "Seat 4": 100}


def test_a_typed_action_outranks_a_fold_that_was_seen():
    night = betting_night(DetectedNight)
    night.bet("6")
    night.do("mark", seat=4, mark="live")
    night.bet("c f f")
    night.watch(1)
    assert [seat["mark"] for seat in night.hand["seats"]] == ["folded", "folded", "live", "live"]


def test_a_deal_alone_holds_up_nothing_and_a_misdeal_is_no_hand(watched_night):
    night = watched_night(seats=4, pace=1.5)
    night.dealer.deal_round({seat: DECK[4 * seat : 4 * seat + 4] for seat in (1, 2, 4)}, button=1)
    night.watch(3)
    assert night.hand["number"] == night.hand["id"] == 1
    night.do("line-up", names=["Ann", "Bob", "Cy", "Dee"], game="omaha")
    night.watch(3)
    assert [(seat["name"], seat["dealt_in"]) for seat in night.hand["seats"]] == [
        ("Ann", True),
        ("Bob", True),
        ("Cy", False),
        ("Dee", True),
    ]
    for seat in (1, 2, 4):
        night.dealer.take_away(night.dealer.hands.pop(seat), seat)
    night.dealer.wait(7)
    night.play()
    assert_ruled(night.sweep())


def test_tidying_and_a_face_up_wash_change_nothing(watched_night):
    night = watched_night(seats=4, seed=1)
    night.deal(HANDS | {4: "Th Td 8h 8d"})
    night.run_out()
    night.table(1, 2, 3)
    night.dealer.turn_down(1)
    night.dealer.push(night.dealer.board[:2], 0, -0.4)
    night.dealer.draw_in(2)
    night.dealer.wait(3)
    assert_ruled(night.sweep(face_up=True, linger=4))
    assert night.points == {"Seat 2": "1"}
    pictures = night.referee.archive.evidence(1).pictures
    captions = ", ".join(kept.caption for kept in pictures if kept.kind in ("frame", "exposed"))
    assert captions == "Flop, Turn, River, Seat 1 shows, Seat 2 shows, Seat 3 shows"


@pytest.mark.parametrize("seed", [0, 1, 4, 14])
def test_a_wash_adds_nothing_to_an_unfinished_board(watched_night, seed):
    night = watched_night(seed=seed)
    night.deal()
    night.board("Ks 9s 7d")
    (record,) = night.sweep(face_up=True, linger=3)
    assert (record["high"], record["board"], record["shown"]) == ([], ["Ks", "9s", "7d"], {})
    assert record["problems"] == ["Who won this hand?"]


def test_a_heap_opens_no_hand_but_an_overlapped_flop_does(watched_night):
    night = watched_night(seed=23)
    night.deal()
    assert (night.sweep(face_up=True, linger=3), night.hand["boards"]) == ([], [[]])
    night = watched_night()
    for n, card in enumerate(parse_cards("Ks 9s 7d")):
        night.dealer.put_down(card, Pose(520 + 40 * n, 360), night.dealer.now + n / 100)
    night.watch(2.5)
    assert night.hand["street"] == "flop"


def test_a_covered_board_and_the_lights_going_off_are_no_sweep():
    night = FilmedNight(seed=4)
    night.board("Ks 9s 7d")
    start = night.dealer.now
    for card in night.dealer.board:
        night.dealer.now = start
        night.dealer.reach(replace(card.pose, y=card.pose.y + 40), hold=4)
    night.film.blackouts.append((night.dealer.now + 1, night.dealer.now + 4))
    night.watch(5.5)
    assert (night.booked, night.hand["street"], night.hand["id"]) == ([], "flop", 1)


def test_an_unreadable_card_is_asked_about_with_its_picture():
    night = FilmedNight(seats=2, seed=16)
    night.tracker = Tracker(Misreading("Qs", "Qs", "Qc"))
    night.play(hands=TWO)
    night.watch(1.5)
    (doubt,) = night.hand["problems"]
    assert (doubt["kind"], night.hand["headline"]) == ("doubt", "")
    (picture,) = (p for p in night.hand["pictures"] if p["slot"] == doubt["slots"][0])
    assert night.referee.archive.picture(picture["id"]).startswith(b"\xff\xd8")
    night.do("name-card", slot=doubt["slots"][0], card="Qs")
    assert_ruled(night.sweep(), TWO)


def test_after_an_award_a_rabbit_hunt_changes_nothing_and_the_next_hand_is_seen():
    night = DetectedNight(seats=2, seed=17)
    night.board("Ks 9s 7d")
    night.watch()
    night.do("award", seats=[1])
    night.board("4s 2c")
    assert [record["board"] for record in night.sweep()] == [["Ks", "9s", "7d"]]
    night.board("Ks 9s 2d")
    night.watch()
    assert (night.hand["number"], len(night.hand["boards"][0]), night.points) == (2, 3, {"Seat 1": "1"})


def test_nothing_is_followed_while_paused_and_a_missed_sweep_is_made_up():
    night = DetectedNight(seats=2, seed=18)
    night.play(hands=TWO)
    night.watch()
    night.referee.intake.pause(True)
    assert night.sweep() == []
    night.board("Ah 8d 5c")
    night.watch()
    night.referee.intake.pause(False)
    night.watch(3)
    assert_ruled(night.booked, TWO)
    assert [card["card"] for card in night.hand["boards"][0]] == ["Ah", "8d", "5c"]


@pytest.mark.parametrize("board", ["Ah 8d 5c Ks Td", "9s 8d 5c Ks Td"])
def test_a_hand_dealt_while_the_camera_was_out_may_share_cards_with_the_last(watched_night, board):
    night, hands = watched_night(seats=2, seed=18, pace=0.7), {1: "Qs Jh 6c 6d", 2: "Kd 2h 2d 4c"}
    night.play(hands=TWO)
    night.watch()
    night.referee.intake.pause(True)
    night.dealer.sweep()
    night.play(board, hands)
    night._watched = night.dealer.now
    night.referee.intake.pause(False)
    night.watch(4)
    assert_ruled(night.booked, TWO)
    assert (night.hand["number"], night.hand["status"]) == (2, "ruled")


def test_a_four_card_flop_is_dealt_again(watched_night):
    night = watched_night(seats=2, seed=19)
    night.board("Ks 9s Tc 7d")
    night.watch()
    night.do("flag", fault="four-card-flop")
    night.watch(1)
    assert night.hand["boards"] == [[]]
    night.dealer.take_away(night.dealer.board)
    night.dealer.board = []
    night.dealer.wait(3)
    night.board("7d Ks 9s")
    night.watch()
    assert (night.hand["number"], [card["card"] for card in night.hand["boards"][0]]) == (1, ["7d", "Ks", "9s"])


def test_a_restart_mid_hand_carries_on(tmp_path):
    night = FilmedNight(seats=2, seed=20, folder=tmp_path)
    night.deal(TWO)
    night.board("Ks 9s 7d")
    night.table(1)
    night.watch()
    night.referee.venue.close()
    night.referee, night.tracker = Referee(Venue(tmp_path)), Tracker(reader())
    night.board("4s")
    night.board("2c")
    night.table(2)
    assert_ruled(night.sweep(), TWO)


def test_a_board_that_comes_back_is_not_booked_twice(watched_night):
    night = watched_night(seats=2, seed=21)
    night.board("Ks 9s 7d")
    night.dealer.take_away(night.dealer.board)
    night.watch(2)
    assert len(night.booked) == 1
    night.dealer.board = []
    night.board("Ks 9s 7d")
    night.watch()
    assert (night.booked, night.hand["number"]) == ([], 1)


def test_cards_laid_out_for_set_up_are_no_hand():
    night = DetectedNight(seats=2, seed=22)
    night.referee.intake.disregard(list(parse_cards(f"{BOARD} {HANDS[1]} {HANDS[2]}")))
    night.referee.intake.pause(True)
    night.play(hands=TWO)
    night.watch()
    night.referee.intake.pause(False)
    night.watch(2)
    assert (night.sweep(), night.hand["id"]) == ([], None)


@pytest.mark.parametrize("booked_by_dealer", [True, False])
def test_a_muck_left_on_the_board_does_not_join_two_hands(watched_night, booked_by_dealer):
    night = watched_night(seats=4, seed=24)
    night.play(hands=TWO)
    night.watch()
    if booked_by_dealer:
        night.do("book")
    muck = night.dealer.board
    for card in muck:
        card.put(night.dealer.now, card.pose)
        card.put(night.dealer.now + 0.1, replace(card.pose, face_up=False))
    for seat in TWO:
        night.dealer.take_away(night.dealer.hands.pop(seat), seat)
    night.dealer.wait(12)
    night.deal({3: "Ts 8s Th Td", 4: "Ac 6d 6h Jc"})
    night.table(3, 4)
    night.dealer.take_away(muck)
    night.dealer.board = []
    night.board("Ks 8d 5c")
    night.watch(3)
    assert_ruled(night.booked, TWO)
    assert [len(place) for place in (night.hand["boards"][0], *(s["cards"] for s in night.hand["seats"]))] == [
        3,
        0,
        0,
        4,
        4,
    ]


def test_a_booked_board_under_an_arm_is_not_booked_again(watched_night):
    night = watched_night(seats=2, seed=25)
    night.board("Ks 9s 7d")
    night.watch()
    night.do("award", seats=[1])
    start = night.dealer.now
    for card in night.dealer.board:
        night.dealer.now = start
        night.dealer.reach(replace(card.pose, y=card.pose.y + 40), hold=12)
    night.dealer.wait(2)
    assert len(night.sweep()) == 1


def test_a_corner_misread_for_a_moment_is_put_right_without_a_question():
    night, misreading = FilmedNight(seats=2, seed=26), Misreading("Qs", "Td")
    night.tracker = Tracker(misreading)
    night.deal(TWO)
    night.run_out()
    night.table(1)
    for n, card in enumerate(night.dealer.hands[2]):
        card.move(night.dealer.now + n / 1000, night.dealer.now + 0.1, Pose(580 + 30 * n, 120))
    night.watch(1.3)
    assert "'Td'" in repr(night.hand)
    misreading.mend()
    night.dealer.reach(Pose(610, 110))
    night.dealer.wait(1.5)
    assert_ruled(night.sweep(), TWO)


def test_a_card_unseen_during_a_swap_is_not_taken_for_the_one_given_up(watched_night):
    night = watched_night("2omaha", seats=2, river_swap=True)
    night.play(hands=TWO)
    night.watch()
    hidden, given = night.dealer.hands[1][:2]
    place = hidden.pose
    hidden.move(night.dealer.now, night.dealer.now + 0.1, replace(place, face_up=False), on_top=False)
    night.dealer.wait(2.5)
    last = night.dealer.hands[1][-1].pose
    night.dealer.put_down(parse_card("Tc"), replace(last, x=last.x + 30), night.dealer.now)
    night.watch(2)
    assert night.hand["seats"][0]["swaps"][0]["given"] == "Kd"
    hidden.move(night.dealer.now, night.dealer.now + 0.1, replace(place, x=place.x - 12, y=place.y - 12), on_top=False)
    given.move(night.dealer.now, night.dealer.now + 0.3, Pose(1100, 360))
    night.watch(4)
    assert [(swap["given"], swap["taken"]) for swap in night.hand["seats"][0]["swaps"]] == [("Kh", "Tc")]


def test_entered_bets_and_filmed_cards_make_one_hand():
    night = DetectedNight()
    night.do("stakes", entered="actions")
    night.do("buy-in", players=[1, 2, 3], amount="100", paid=True)
    night.deal()
    night.bet("c c c")
    night.dealer.table(3, count=2)  # a flash before the flop is no sweep when it goes
    night.dealer.wait(1.5)
    night.dealer.turn_down(3)
    night.dealer.wait(2)
    night.board("Jd 6c 5c")
    night.watch()
    assert (night.hand["number"], night.hand["street"]) == (1, "flop")
    night.bet("2 f f")
    night.do("posts", bomb="5")  # at once, with the old flop still out and a face-up wash to come
    night.watch(1)
    night.sweep(face_up=True, linger=2)
    assert (night.hand["number"], night.hand["street"]) == (2, "pre-flop")
    night.play()
    night.watch()
    night.bet("c " * 9)
    assert_ruled(night.sweep()[1:])
    assert night.stacks == {"Seat 1": 99, "Seat 2": 108, "Seat 3": 93}


def test_a_corner_that_is_misread_first_is_a_question_once_the_other_end_disputes_it():
    class HalfCovered(Misreading):
        """Misreads one end, and finds the other only once it is mended."""

        hides = True

        is_for_ordinary_decks = True

        def read(self, *arguments):
            ends = [(index, index.probabilities.argmax() == self.card) for index in reader().read(*arguments)]
            return [
                replace(index, probabilities=self.probabilities) if its and index.down[1] < 0 else index
                for index, its in ends
                if not (its and self.hides and index.down[1] > 0)
            ]

    night, misreading = FilmedNight(pace=0.7), HalfCovered("7d", "2d")
    night.tracker = Tracker(misreading)
    night.board("Ks 9s 7d")
    night.watch()
    assert [card["card"] for card in night.hand["boards"][0]] == ["Ks", "9s", "2d"]
    misreading.hides = False
    night.watch(7)
    assert night.problems == ["Board: a card cannot be read. Which is it?"]


def test_a_board_card_with_no_legible_index_is_asked_about():
    plain, turn = film.card_sprite, parse_card("4s")

    def sprite(card, width):
        return without_indices(draw_face(card, house_style(), width)) if card == turn else plain(card, width)

    night = FilmedNight()
    night.film.sprite = sprite
    night.deal()
    night.board(BOARD[:8])
    night.board("4s")
    night.watch(8)  # long enough for the slow recheck to pass over it
    assert (night.problems, night.hand["boards"][0][3]["guesses"][0][0]) == (
        ["Board: a card cannot be read. Which is it?"],
        "4",
    )
    night.do("name-card", slot=night.hand["boards"][0][3]["slot"], card="4s")
    night.board("2c")
    night.table(*HANDS)
    assert_ruled(night.sweep())


def test_a_faint_find_is_noted_only_if_it_looks_like_the_other_backs(monkeypatch):
    night = FilmedNight(seats=4)
    places, odd = [night.dealer.middle(seat) for seat in (3, 4)], parse_card("2h")
    blue = draw_back(120, (190, 90, 30))
    night.film.sprite = lambda card, width: blue if card == odd else film.card_sprite(card, width)

    def faint(shape):
        return any(dist(shape.middle, (place.x, place.y)) < 120 for place in places)

    monkeypatch.setattr(
        TableAppearance,
        "judged",
        lambda _, finds, small: [replace(f, confidence=0.2) if faint(f) else f for f in finds],
    )
    night.deal()
    night.dealer.put_down(odd, places[1], night.dealer.now)
    night.board(BOARD[:8])
    night.watch(1)
    found = [
        seen.at for seen in night.referee.intake._recorder.sighting_tracker.log.pictured.seen if seen.kind == "faint"
    ]
    assert [any(abs(at - complex(place.x, place.y)) < 60 for at in found) for place in places] == [True, False]


def test_a_wash_of_four_corner_cards_leaves_the_table_its_size():
    night, style = FilmedNight(seats=2, seed=3), replace(house_style(), four_corners=True)
    night.film.sprite = cache(
        lambda card, width: draw_face(card, style, width).picture if card else film.card_sprite(card, width)
    )
    night.play(hands=TWO)
    night.watch()
    sighting_tracker = night.referee.intake._recorder.sighting_tracker
    before = sighting_tracker.log.to_table
    assert_ruled(night.sweep(face_up=True, linger=2), TWO)
    assert sighting_tracker.log.to_table == before
