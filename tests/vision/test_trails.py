"""Where a hand goes with the chips that it has taken."""

import cv2
import numpy as np
import pytest

from feltwatch_vision.tracking.trails import Trails

POT, CARD_WIDTH, WIDTH = 480 + 270j, 50, 960


def arm(shoulder, hand):
    cells = np.zeros((68, 120), np.uint8)
    cv2.line(cells, *((round(at.real / 8), round(at.imag / 8)) for at in (shoulder, hand)), 1, 5)
    return cells.astype(bool)


@pytest.mark.parametrize("shoulder", [40 + 270j, 900 + 500j, 500 + 10j])
def test_a_trail_ends_where_the_hand_rests_whoever_else_moves(shoulder):
    trails, stack = Trails(), POT + 0.75 * (shoulder - POT)
    hands = [POT + share * (stack - POT) for share in (0.6, 0.1, 0, 0, 0.3, 0.7, 1, 1, 1, 1)]
    for n in range(1, len(hands)):
        trails.see(arm(shoulder, hands[n - 1]) | arm(shoulder, hands[n]) | arm(20 + 530j, 200 + 500j), n / 8, WIDTH)
    assert abs(trails.end_of(POT, 0, CARD_WIDTH) - stack) < CARD_WIDTH


@pytest.mark.parametrize("shoulder", [40 + 270j, 900 + 500j, 500 + 10j])
def test_a_trail_starts_where_the_hand_set_out(shoulder):
    trails, stack = Trails(), POT + 0.75 * (shoulder - POT)
    hands = [POT + share * (stack - POT) for share in (1, 1, 1, 0.7, 0.3, 0, 0)]
    for n in range(1, len(hands)):
        trails.see(arm(shoulder, hands[n - 1]) | arm(shoulder, hands[n]), n / 8, WIDTH)
    assert abs(trails.start_of(POT, 6 / 8, CARD_WIDTH) - stack) < CARD_WIDTH


def test_there_is_no_trail_if_nothing_moved_there():
    trails = Trails()
    for n in range(1, 10):
        trails.see(arm(20 + 530j, 100 + 10 * n + 500j), n / 8, WIDTH)
    assert trails.end_of(POT, 0, CARD_WIDTH) is None
