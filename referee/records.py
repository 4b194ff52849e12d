"""A finished hand as it is booked, and as `audit` prints it."""

from engine.cards import card_names
from engine.events import BOARD
from engine.hand import Hand
from engine.problems import find_notes
from engine.ruling import Ruling, known_cards
from referee.store import Json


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
    }
