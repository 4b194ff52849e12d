import cv2
import numpy as np
import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.quality import is_mirrored, measure
from tests.support import photo, reader


def board(width=110):
    return photo([(card, (150 + 140 * n, 250), n) for n, card in enumerate(parse_cards("Ks 9s 7d 4h 2c"))], width)


def with_glare(picture):
    picture[:, 220:360] = cv2.convertScaleAbs(picture[:, 220:360], alpha=0.35, beta=165)
    return picture


def advice(picture):
    return {found.topic: found.advice for found in measure(picture, join_cards(reader().read(picture))) if found.advice}


def test_a_good_picture_needs_no_advice():
    assert (advice(board()), is_mirrored(reader(), board())) == ({}, False)


@pytest.mark.parametrize(
    ("picture", "topic", "words"),
    [
        (lambda: board(58), "Index height", "closer by about a fifth"),
        (lambda: cv2.GaussianBlur(board(), (0, 0), 1.9), "Sharpness", "focus"),
        (lambda: board() // 4, "Exposure", "add light"),
        (lambda: cv2.convertScaleAbs(board(), alpha=1.5, beta=80), "Exposure", "lower the exposure"),
        (lambda: with_glare(board()), "Glare", "Move the lamp"),
        (lambda: np.full((300, 400, 3), 40, np.uint8), "Cards", "add light"),
    ],
)
def test_each_fault_gets_its_own_advice(picture, topic, words):
    given = advice(picture())
    assert (list(given), words in given.get(topic, "")) == ([topic], True), given


def test_a_mirrored_picture_is_noticed():
    assert is_mirrored(reader(), cv2.flip(board(), 1))
