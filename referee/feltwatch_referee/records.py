"""A finished hand as it is booked, and as `audit` prints it."""

from collections.abc import Mapping, Sequence

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import BOARD
from feltwatch_engine.hand.problems import find_notes
from feltwatch_engine.hand.ruling import Ruling, known_cards, mispayment
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.wire.records import HandRecord, Verdict

_TAKING_BACK = (ev.CardNamed, ev.CardRemoved, ev.HandMoved, ev.SeatChanged, ev.Undone)
_OVERRULING = (ev.CardPlaced, ev.CardSwapped, ev.GameChanged)
_AFTERTHOUGHTS = (ev.HandFlagged, ev.PotsEntered, ev.BettingDropped)


def was_corrected(entries: Sequence[ev.Entry]) -> bool:
    """Whether the dealer took something back, overruled the camera, or changed the hand once it was over."""
    filmed, ended = set[str](), False
    for entry in entries:
        event, by_dealer = entry.event, entry.author == "dealer"
        if by_dealer and (
            isinstance(event, _TAKING_BACK)
            or (filmed and isinstance(event, _OVERRULING))
            or (len(filmed - {*ev.BOARDS}) > 1 and isinstance(event, ev.HandAwarded))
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
    if not hand.for_points or ruling.payout:
        record["depth"], record["currency"] = hand.stakes.depth, hand.stakes.currency.code or None
    if ruling.payout:
        record["payouts"] = written(hand, ruling.payout.received)
        if ruling.payout.net is not None:
            record["net"] = written(hand, ruling.payout.net)
    return record


def halves_won(verdict: Verdict, name: str) -> list[str]:
    """Which of "high" and "low" a seat or player takes."""
    return ["high"] * (name in verdict["high"]) + ["low"] * (name in verdict["low"])
