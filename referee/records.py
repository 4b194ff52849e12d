"""A finished hand as it is booked, and as `audit` prints it."""

from collections.abc import Mapping

from engine.cards import card_names
from engine.events import BOARD, SECOND_BOARD
from engine.hand import Hand
from engine.problems import find_notes
from engine.ruling import Ruling, known_cards
from referee.store import Json


def written(hand: Hand, amounts: Mapping[int, int]) -> dict[str, str]:
    """By seat name, as exact decimals."""
    return {hand.seat(seat).label: str(hand.stakes.currency.number(amount)) for seat, amount in amounts.items()}


def _extras(hand: Hand, ruling: Ruling) -> Json:
    extras: Json = {} if hand.shared is None else {"second_board": card_names(known_cards(hand, SECOND_BOARD))}
    if not hand.for_points or ruling.payout:
        extras |= {"depth": hand.stakes.depth, "currency": hand.stakes.currency.code or None}
    if ruling.payout:
        extras["payouts"] = written(hand, ruling.payout.received)
        if ruling.payout.net is not None:
            extras["net"] = written(hand, ruling.payout.net)
    return extras


def hand_record(hand: Hand, ruling: Ruling) -> Json:
    label = {number: seat.label for number, seat in hand.seats.items()}
    return {
        "status": ruling.status,
        "game": hand.game.key,
        "board": card_names(known_cards(hand, BOARD)),
        "shown": {seat.label: card_names(known_cards(hand, seat.place)) for seat in hand.contenders()},
        "high": [label[seat] for seat in ruling.high],
        "low": [label[seat] for seat in ruling.low],
        "problems": [problem.text for problem in ruling.problems],
        "notes": find_notes(hand),
        "why": ruling.sentence,
        "points": {label[seat]: str(points) for seat, points in ruling.points.items()},
        "players": {seat.label: seat.name for seat in hand.clockwise() if seat.dealt_in},
    } | _extras(hand, ruling)
