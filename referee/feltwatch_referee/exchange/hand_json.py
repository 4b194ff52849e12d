"""Writes a finished hand as `feltwatch-hand/1`, which docs/files.md describes. Amounts are exact decimals."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from feltwatch_engine.chips.betting import Betting, MoveKind
from feltwatch_engine.games import Limit, StreetName, street_name
from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.state import Hand, Swap
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.storage.records import FinishedHand


class _WrittenMove(TypedDict):
    street: StreetName
    seat: str
    action: MoveKind
    total: str
    all_in: bool


class _WrittenBetting(TypedDict):
    limit: Limit
    big_blind: str
    smallest_chip: str
    dead_antes: bool
    bomb: bool
    raises: int | None
    small_blind_as_big: bool
    antes_out: bool
    stacks: dict[str, str]
    antes: dict[str, str]
    blinds: dict[str, str]
    dead_blinds: NotRequired[dict[str, str]]
    actions: list[_WrittenMove]
    whole: bool


class _WrittenSwap(TypedDict):
    seat: str
    street: StreetName
    given: str | None
    taken: str | None


class HandFile(FinishedHand):
    """A booked hand with its button, rules, swaps and betting."""

    format: Literal["feltwatch-hand/1"]
    button: str | None
    rules: dict[str, bool]
    swaps: list[_WrittenSwap]
    betting: _WrittenBetting | None


def _betting(hand: Hand, betting: Betting) -> _WrittenBetting:
    labels, structure = [seat.label for seat in bettors(hand)], betting.structure

    def exact(amount: int) -> str:
        return str(hand.stakes.currency.number(amount))

    def by_seat(amounts: Sequence[int]) -> dict[str, str]:
        return dict(zip(labels, map(exact, amounts), strict=True))

    written = _WrittenBetting(
        limit=structure.limit,
        big_blind=exact(structure.small_bet),
        smallest_chip=exact(structure.chip),
        dead_antes=structure.dead_antes,
        bomb=structure.bomb,
        raises=structure.raises,
        small_blind_as_big=structure.small_blind_as_big,
        antes_out=structure.antes_out,
        stacks=by_seat(betting.starting),
        antes=by_seat(structure.antes),
        blinds=by_seat(structure.blinds),
        actions=[
            _WrittenMove(
                street=street_name(m.street),
                seat=labels[m.player],
                action=m.action,
                total=exact(m.total),
                all_in=m.all_in,
            )
            for m in betting.moves
        ],
        whole=betting.over and not hand.betting_dropped,
    )
    if structure.dead_blinds:
        written["dead_blinds"] = by_seat(structure.dead_blinds)
    return written


def _swap(swap: Swap, seat: str) -> _WrittenSwap:
    given, taken = (str(slot.card) if slot.card else None for slot in (swap.given, swap.taken))
    return _WrittenSwap(seat=seat, street=street_name(swap.taken.street), given=given, taken=taken)


def hand_json(stored: StoredHand, record: FinishedHand) -> HandFile:
    hand = stored.hand
    betting = betting_so_far(hand) if hand.moves_stacks else None
    label = {seat.place: seat.label for seat in hand.seats.values()}
    return {
        "format": "feltwatch-hand/1",
        **record,
        "button": hand.seats[hand.button].label if hand.button in hand.seats else None,
        "rules": asdict(hand.rules),
        "swaps": [_swap(swap, label[swap.taken.place]) for swap in hand.swaps if swap.taken.place in label],
        "betting": _betting(hand, betting) if betting else None,
    }
