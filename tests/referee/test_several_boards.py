"""Second and third boards, as worked-out detections and as films put through the real models."""

from dataclasses import replace

import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.simulation.layouts import even_layout
from tests.detected import DetectedNight
from tests.support import BOARD, HANDS, as_sets, shown

SECOND = "Kc 6c 6s Td 9d"
TALL = Layout(((0.27, 0.3), (0.73, 0.3), (0.73, 0.7), (0.27, 0.7)), even_layout(4).seats)


def lay(night, cards, first, down, pause=1.0):
    """In the board's places from `first` on, `down` card widths below the zone's middle."""
    dealer = night.dealer
    poses = [dealer.board_pose(first + n) for n in range(len(cards.split()))]
    arrives, _ = dealer.reach(poses[0])
    for card, pose in zip(parse_cards(cards), poses, strict=True):
        dealer.board.append(dealer.put_down(card, replace(pose, y=pose.y + down * night.film.card_width), arrives))
    dealer.wait(pause)


def assert_both(records, second):
    assert [(record["status"], record["problems"]) for record in records] == [("ruled", [])]
    assert (records[0]["board"], records[0]["second_board"]) == (BOARD.split(), second.split())
    assert shown(records[0]) == as_sets(HANDS)


@pytest.mark.parametrize(("rows", "pause", "seed"), [((-0.8, 0.8), 1.0, 1), ((-0.8, 0.8), 0.0, 2), ((0, 1.7), 1.0, 3)])
def test_a_double_board(watched_night, rows, pause, seed):
    night = watched_night(seats=4, layout=TALL, seed=seed)
    night.do("boards", how="double")
    night.deal()
    for street, first in ((slice(0, 3), 0), (slice(3, 4), 3), (slice(4, 5), 4)):
        for board, row in list(zip((BOARD, SECOND), rows, strict=True))[:: -1 if first == 3 else 1]:
            lay(night, " ".join(board.split()[street]), first, row, pause)
        night.dealer.wait(1)
    night.table(*HANDS)
    assert_both(night.sweep(face_up=True), SECOND)
    assert night.points == {"Seat 2": "1/2", "Seat 3": "1/2"}


@pytest.mark.parametrize("rows", [(0, 1.55), (-0.75, 0.75)])
def test_running_it_twice_from_the_flop(watched_night, rows):
    night = watched_night(seats=4, layout=TALL)
    night.deal()
    lay(night, BOARD[:8], 0, 0)
    night.table(*HANDS)
    night.watch()
    night.do("boards", how="twice")
    for cards, row in zip((BOARD[9:], "Td 9d"), rows, strict=True):
        for place, card in enumerate(cards.split(), 3):
            lay(night, card, place, row)
    night.dealer.wait(1)
    assert_both(night.sweep(), f"{BOARD[:8]} Td 9d")


def test_a_second_river_that_was_asked_about_becomes_the_second_board():
    night = DetectedNight(seats=4, layout=TALL)
    night.play()
    lay(night, "9d", 4, 1.55, 3.5)
    night.watch()
    assert night.problems == ["Is 9d a second board?"]
    night.do("boards", how="twice")
    assert_both(night.sweep(), f"{BOARD[:11]} 9d")


def test_two_flops_that_nobody_announced_open_a_hand_and_are_asked_about():
    night = DetectedNight(seats=4, layout=TALL)
    night.deal()
    night.watch()
    lay(night, BOARD[:8], 0, -0.8, 0)
    night.dealer.now -= 1
    lay(night, SECOND[:8], 0, 0.8, 4)
    night.watch()
    assert "a second board?" in night.problems[0]
    night.do("boards", how="double")
    assert {" ".join(card["card"] for card in board) for board in night.hand["boards"]} == {BOARD[:8], SECOND[:8]}


@pytest.mark.parametrize("announced", ["thrice", "twice"])
def test_running_it_three_times(watched_night, announced):
    night = watched_night(seats=4, layout=TALL)
    night.deal()
    lay(night, BOARD[:8], 0, 0)
    night.table(*HANDS)
    night.watch()
    night.do("boards", how=announced)
    for cards, row in zip((BOARD[9:], "Td 9d", "6c 6s"), (0, -1.5, 1.5), strict=True):
        for place, card in enumerate(cards.split(), 3):
            lay(night, card, place, row)
    night.watch(3)
    if announced == "twice":
        assert night.problems == ["Is 6c 6s a third board?"]
        night.do("explain", choice=0)
    assert_both(night.sweep(), f"{BOARD[:8]} Td 9d")
    assert (night.booked[0]["third_board"][3:], set(night.points.values())) == (["6c", "6s"], {"1/3"})
