"""Cards that may or may not be a live hand, filmed and put through the real models."""

import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.layout.zones import Layout, SeatZone
from feltwatch_vision.simulation.layouts import even_layout
from feltwatch_vision.simulation.props import Pose
from tests.support import HANDS, FilmedNight, photo, reader, row


def test_a_hand_turned_up_far_from_every_zone_goes_to_the_seat_whose_backs_went(watched_night):
    corners = {1: (0, 0.72), 2: (0, 0), 3: (0.35, 0)}
    seats = [
        SeatZone(f"Seat {n}", ((x, y), (x + 0.3, y), (x + 0.3, y + 0.28), (x, y + 0.28)))
        for n, (x, y) in corners.items()
    ]
    night = watched_night(pace=0.8, layout=Layout(even_layout(3).board, tuple(seats)))
    night.deal()
    night.run_out()
    night.table(1, 3)
    night.dealer.table(2, at=Pose(1110, 620))
    night.dealer.wait(2)
    assert [record["high"] for record in night.sweep()] == [["Seat 2"]]


@pytest.mark.parametrize("board_first", [True, False], ids=["put down at the showdown", "there before the flop"])
def test_cards_on_a_screen_are_no_hand(board_first):
    night = FilmedNight(pace=0.8)
    middle = night.dealer.middle(2)
    screen = photo(row(parse_cards(HANDS[2]), (140, 60), 50, 0), 44, (280, 120))
    assert len([card for card in join_cards(reader().read(screen)) if card.sure]) == 4
    night.play(hands={1: HANDS[1], 3: HANDS[3]})
    put_down, filmed = night.dealer.now if board_first else 0, night.film.picture

    def with_screen(time):
        picture = filmed(time).copy()
        if time >= put_down:
            picture[round(middle.y) - 60 :, round(middle.x) - 140 :][:120, :280] = screen
        return picture

    night.film.picture = with_screen
    night.dealer.wait(5)
    night.watch()
    assert night.hand["headline"] == "Seat 1 leads"
    (record,) = night.sweep()
    assert (record["high"], [*record["shown"]]) == (["Seat 1"], ["Seat 1", "Seat 3"])
