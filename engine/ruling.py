"""Rules a hand as it stands: who wins, why, and for how many points."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from engine.cards import Card
from engine.events import BOARD, Seat
from engine.explain import explain, listing
from engine.games import RIVER
from engine.hand import Hand
from engine.problems import Problem, find_problems, swap_under_way
from engine.showdown import Showdown, judge

Status = Literal["live", "ruled", "needs-review", "no-showdown", "void"]


@dataclass(frozen=True)
class Ruling:
    """Seats are given by number. `names` maps those in `showdown` to the names it knows them by."""

    status: Status
    sentence: str = ""
    problems: tuple[Problem, ...] = ()
    high: tuple[int, ...] = ()
    low: tuple[int, ...] = ()
    points: dict[int, Fraction] = field(default_factory=dict)
    showdown: Showdown | None = None
    names: dict[int, str] = field(default_factory=dict)


def known_cards(hand: Hand, place: str) -> list[Card]:
    return [slot.card for slot in hand.held(place) if slot.card]


def _distinct_names(seats: list[Seat]) -> dict[int, str]:
    clash = len({seat.name for seat in seats}) < len(seats)
    return {seat.number: f"{seat.name} ({seat.number})" if clash else seat.name for seat in seats}


def _tie_points(hand: Hand, winners: tuple[int, ...]) -> dict[int, Fraction]:
    whole = hand.rules.point_each and not hand.game.has_low
    return dict.fromkeys(winners, Fraction(1, 1 if whole else len(winners)))


def _rule_showdown(hand: Hand, seats: list[Seat]) -> Ruling:
    names = _distinct_names(seats)
    hands = {names[seat.number]: known_cards(hand, seat.place) for seat in seats}
    showdown = judge(hand.game, known_cards(hand, BOARD), hands)
    high, low = (tuple(seat for seat in names if names[seat] in half) for half in showdown.winners())
    shares = showdown.shares()
    points = {seat: shares[name] for seat, name in names.items() if shares[name]} if low else _tie_points(hand, high)
    return Ruling("ruled", explain(showdown), (), high, low, points, showdown, names)


def rule(hand: Hand) -> Ruling:
    seats = hand.contenders()
    if hand.void:
        return Ruling("void", "The hand is void: no points, and any bets go back.")
    if hand.awarded:
        sentence = f"The dealer awards the hand to {listing([hand.seat(seat).name for seat in hand.awarded])}."
        status: Status = "ruled" if sum(map(hand.is_tabled, seats)) >= 2 else "no-showdown"
        return Ruling(status, sentence, high=hand.awarded, points=_tie_points(hand, hand.awarded))
    if problems := find_problems(hand):
        return Ruling("needs-review", problems=tuple(problems))
    # When the other hands shown are dead, the one left has won a showdown.
    enough = 1 if "dead" in hand.marks.values() else 2
    whole = all(len(hand.held(seat.place)) == hand.game.hole and hand.is_tabled(seat) for seat in seats)
    swapping = any(swap_under_way(hand, seat) for seat in seats)
    if len(known_cards(hand, BOARD)) == RIVER and len(seats) >= enough and whole and not swapping:
        return _rule_showdown(hand, seats)
    return Ruling("no-showdown", "No showdown.") if hand.closed else Ruling("live")
