"""Reads a hand that is held close to a camera, fanned or with its corners peeled up."""

import cv2

from feltwatch_engine.cards import Card
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.types import Picture

_LONGEST_SIDE = 640  # pixels; at arm's length, an index is large enough at this size


def held_cards(reader: IndexReader, picture: Picture) -> list[Card]:
    """The cards that are sure, from left to right."""
    if (scale := _LONGEST_SIDE / max(picture.shape[:2])) < 1:
        picture = cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA)
    cards = sorted(join_cards(reader.read(picture)), key=lambda card: card.centre[0])
    return list(dict.fromkeys(card.card for card in cards if card.sure))
