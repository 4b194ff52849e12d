"""A finished hand as it is booked, and as `audit` prints it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.games import StreetName
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.all_in_luck import AllIn
from feltwatch_engine.hand.authority import is_a_person
from feltwatch_engine.hand.conduct import Conduct
from feltwatch_engine.hand.problems import find_notes
from feltwatch_engine.hand.ruling import HandStatus, Ruling, known_cards, mispayment
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD, BOARDS
from feltwatch_engine.tournament.survival import Survival

SUMMARY_VERSION = 2  # raise it when a summary gains a fact, and the next start makes the stored ones again
_TAKING_BACK = (ev.CardNamed, ev.CardRemoved, ev.HandMoved, ev.SeatChanged, ev.Undone)
_OVERRULING = (ev.CardPlaced, ev.CardSwapped, ev.GameChanged)
_AFTERTHOUGHTS = (ev.HandFlagged, ev.PotsEntered, ev.BettingDropped, ev.BetsAccepted, ev.BetCorrected, ev.BetsAdded)


class Verdict(TypedDict):
    """What every kind of audit prints: the cards, who won and why, or what must be settled first."""

    status: HandStatus
    game: str
    board: list[str]
    shown: dict[str, list[str]]
    high: list[str]
    low: list[str]
    problems: list[str]
    why: str
    second_board: NotRequired[list[str]]
    third_board: NotRequired[list[str]]


class HandRecord(Verdict):
    """A closed hand's result. It is stored as it stands, so a key can be added but never changed."""

    notes: list[str]
    points: dict[str, str]
    players: dict[str, str]
    depth: NotRequired[Literal["points", "buy-ins", "pots", "actions"]]  # "pots" only before format 5
    currency: NotRequired[str | None]
    payouts: NotRequired[dict[str, str]]
    net: NotRequired[dict[str, str]]
    bounty: NotRequired[dict[str, str]]
    mispaid: NotRequired[bool]
    tournament_level: NotRequired[int]  # its amounts are then a tournament's chips


class FinishedHand(HandRecord):
    """A booked hand. `time` is when it opened, in Unix seconds. A `table` is given for any but the first."""

    id: int
    number: int
    time: float
    table: NotRequired[int]
    counted_by_camera: NotRequired[bool]  # in an export, whose `payouts` and `net` then moved no money
    bets_added: NotRequired[bool]  # likewise


@dataclass(frozen=True)
class SessionRow:
    """A session's date, when it was closed in Unix seconds, and whether it was the demo's.

    The `day` is written as 2027-01-31. The open session has none until its first buy-in or hand. One that
    `is_past` was brought in from a file or typed in afterwards, and has only results.
    """

    id: int
    day: str | None
    closed: float | None
    simulated: bool
    is_past: bool = False


@dataclass(frozen=True)
class ShownHigh:
    """A high hand that someone showed. A greater `strength` is better. Others may have `tied` with it."""

    player: int
    strength: tuple[int, ...]
    name: str
    cards: list[str]
    tied: tuple[int, ...] = ()


@dataclass(frozen=True)
class BadBeat:
    """A favourite that took nothing: its best `equity`, the street on which it had that, and its cards then."""

    player: int
    equity: float
    street: StreetName
    cards: list[str]
    before_swaps: bool


@dataclass(frozen=True)
class Summary:
    """What the season counts of a booked hand, by record. It is stored, but follows from the hand's events."""

    dealt_in: list[int]
    won: list[int]
    pot: int  # without any uncalled bet; 0 if it is not known, or is not money
    currency: Currency
    best: ShownHigh | None
    lacks_bets: bool
    in_tournament: bool = False
    survival: Survival | None = None  # of a tournament's hand
    about_pot: int = 0  # as the camera counted it, if that is not sure
    seen_net: dict[int, Estimate] = field(default_factory=dict)  # each stack's change, as far as it is known
    beat: BadBeat | None = None
    game: str = ""  # its name
    conduct: Conduct = field(default_factory=dict)
    all_in: list[AllIn] = field(default_factory=list)
    net: dict[int, int] = field(default_factory=dict)  # the money won and lost, if it is known for everyone
    has_bets: bool = False  # whether its whole betting is known
    version: int = 1


def was_corrected(entries: Sequence[ev.Entry]) -> bool:
    """Whether the dealer took something back, overruled the camera, or changed the hand once it was over."""
    filmed, ended = set[str](), False
    for entry in entries:
        event, by_dealer = entry.event, is_a_person(entry.author)
        if by_dealer and (
            isinstance(event, _TAKING_BACK)
            or (filmed and isinstance(event, _OVERRULING))
            or (len(filmed - {*BOARDS}) > 1 and isinstance(event, ev.HandAwarded))
            or (ended and not isinstance(event, _AFTERTHOUGHTS))
        ):
            return True
        if not by_dealer and isinstance(event, ev.CardPlaced):
            filmed.add(event.place)
        if isinstance(event, (*ev.ENDINGS, ev.Undone)):
            ended = not isinstance(event, ev.Undone)
    return False


def written(hand: Hand, amounts: Mapping[int, int]) -> dict[str, str]:
    """Amounts by seat label, as exact decimals."""
    return {hand.seat(seat).label: str(hand.stakes.currency.number(amount)) for seat, amount in amounts.items()}


def add_boards(verdict: Verdict, later: Sequence[Sequence[Card]]) -> None:
    """Gives it the boards after the first, each with any cards that it shares."""
    if later:
        verdict["second_board"] = card_names(later[0])
    if later[1:]:
        verdict["third_board"] = card_names(later[1])


def board_rows(verdict: Verdict) -> list[tuple[str, str]]:
    """Each board's name and cards."""
    later = (verdict.get("second_board"), verdict.get("third_board"))
    named = zip(("Board", *BOARD_NAMES[1:]), (verdict["board"], *later), strict=True)
    return [(name, " ".join(cards)) for name, cards in named if cards is not None]


def hand_record(hand: Hand, ruling: Ruling) -> HandRecord:
    label = {number: seat.label for number, seat in hand.seats.items()}
    record: HandRecord = {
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
    if mispaid := mispayment(hand, ruling):
        record["mispaid"], record["notes"] = True, [mispaid, *record["notes"]]
    add_boards(record, [known_cards(hand, place) for place in hand.board_places[1:]])
    if not hand.for_points or ruling.payout or ruling.bounty:
        stakes = hand.stakes
        record["depth"] = "buy-ins" if stakes.entered == "nothing" else stakes.entered
        record["depth"] = "points" if stakes.played_for == "points" else record["depth"]
        record["currency"] = stakes.currency.code or None
    if hand.stakes.tournament:
        record["tournament_level"] = hand.stakes.tournament.level
    if ruling.payout:
        record["payouts"] = written(hand, ruling.payout.received)
        if ruling.payout.net is not None:
            record["net"] = written(hand, ruling.payout.net)
    if ruling.bounty:
        record["bounty"] = written(hand, ruling.bounty)
    return record


def halves_won(verdict: Verdict, name: str) -> list[str]:
    """Which of "high" and "low" a seat or player takes."""
    return ["high"] * (name in verdict["high"]) + ["low"] * (name in verdict["low"])
