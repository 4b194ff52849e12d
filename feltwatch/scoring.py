"""Scores a showdown from cards as people write them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.cards import Card, card_names, parse_cards
from engine.errors import InputError
from engine.explain import describe_high, describe_low, explain
from engine.games import find_game
from engine.pots import pay_out
from engine.showdown import Reading, judge


def _cards(written: object, whose: str) -> tuple[Card, ...]:
    words = [written] if isinstance(written, str) else written
    if not isinstance(words, Sequence) or not all(isinstance(word, str) for word in words):
        raise InputError(f'{whose} must be cards, such as "As Kd" or ["As", "Kd"]')
    return parse_cards(" ".join(words))


def _plays(reading: Reading) -> dict[str, Any]:
    low = {"name": describe_low(reading.low), "cards": card_names(reading.low_cards)} if reading.low else None
    return {"high": {"name": describe_high(reading.high), "cards": card_names(reading.high_cards)}, "low": low}


def score(
    game: str,
    board: str | Sequence[str],
    hands: Mapping[str, str | Sequence[str]],
    paid: Mapping[str, int] | None = None,
) -> dict[str, Any]:
    """Returns what `feltwatch score --json` prints. Give `hands` in seat order from the left of the button.

    Raises InputError for anything that cannot be a showdown.
    """
    if not isinstance(game, str):
        raise InputError('the game must be a name, such as "omaha"')
    if not isinstance(hands, Mapping) or not isinstance(paid, Mapping | None):
        raise InputError("hands and paid must each map players' names to values")
    holes = {name: _cards(cards, f"the hand of {name!r}") for name, cards in hands.items()}
    showdown = judge(find_game(game), _cards(board, "the board"), holes)
    high, low = showdown.winners()
    result = {
        "high": high,
        "low": low,
        "shares": {name: str(share) for name, share in showdown.shares().items()},
        "categories": {name: reading.high.category.label for name, reading in showdown.readings.items()},
        "plays": {name: _plays(reading) for name, reading in showdown.readings.items()},
        "why": explain(showdown),
    }
    return result | {"payouts": pay_out(showdown, paid)} if paid else result
