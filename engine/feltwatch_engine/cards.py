"""Playing cards, and the ways people write them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from feltwatch_engine.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 14  # its rank, above the king
SUIT_NAMES = {"c": "club", "d": "diamond", "h": "heart", "s": "spade"}

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])", re.IGNORECASE | re.ASCII)


class Card(NamedTuple):
    """`rank` runs from 2 to 14 (the ace); `suit` is one of `cdhs`. Prints as `As` or `Td`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit

    def __repr__(self) -> str:
        return str(self)


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)
_NAMES = {card: str(card) for card in DECK}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read `As Kd`, `AsKd`, `as,kd`, `10h` or `A♠`."""
    cards = []
    for word in re.split(r"[\s,;]+", text.translate(_SYMBOLS)):
        if _CARD.sub("", word):
            raise InputError(f"{word!r} is not a card: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s)")
        for rank, suit in _CARD.findall(word):
            cards.append(Card(RANKS.index(rank.upper().replace("10", "T")) + 2, suit.lower()))
    return tuple(cards)


def parse_card(text: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"expected one card, got {text!r}")
    return cards[0]


def card_names(cards: Iterable[Card]) -> list[str]:
    return [_NAMES[card] for card in cards]
