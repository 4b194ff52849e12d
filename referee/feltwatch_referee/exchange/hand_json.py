"""Writes a finished hand as `feltwatch-hand/1`, which docs/files.md describes. Amounts are exact decimals."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.stakes import Stakes, TournamentLevel
from feltwatch_engine.games import street_name
from feltwatch_engine.hand.bets import betting_so_far, bettors
from feltwatch_engine.hand.state import Hand, Swap
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.storage.records import FinishedHand


def _betting(hand: Hand, betting: Betting) -> dict[str, Any]:
    labels, structure = [seat.label for seat in bettors(hand)], betting.structure

    def exact(amount: int) -> str:
        return str(hand.stakes.currency.number(amount))

    def by_seat(amounts: Sequence[int]) -> dict[str, str]:
        return dict(zip(labels, map(exact, amounts), strict=True))

    return {
        "limit": structure.limit,
        "big_blind": exact(structure.small_bet),
        "smallest_chip": exact(structure.chip),
        "dead_antes": structure.dead_antes,
        "bomb": structure.bomb,
        "raises": structure.raises,
        "small_blind_as_big": structure.small_blind_as_big,
        "antes_out": structure.antes_out,
        "stacks": by_seat(betting.starting),
        "antes": by_seat(structure.antes),
        "blinds": by_seat(structure.blinds),
        "actions": [
            {"street": street_name(street), "seat": labels[n], "action": action, "total": exact(to), "all_in": all_in}
            for street, n, action, to, all_in in betting.moves
        ],
        "whole": betting.over and not hand.betting_dropped,
        **({"dead_blinds": by_seat(structure.dead_blinds)} if structure.dead_blinds else {}),
        **({"blind_before_ante": True} if structure.blind_before_ante else {}),
    }


def _tournament(tournament: TournamentLevel, stakes: Stakes) -> dict[str, Any]:
    money = {"entry": tournament.entry, "fee": tournament.fee, "bounty": tournament.bounty}
    return {
        "name": tournament.name,
        "started": tournament.started,
        "currency": tournament.currency.code or None,
        **{key: str(tournament.currency.number(amount)) for key, amount in money.items()},
        "starting_stack": str(tournament.stack),
        "small_blind": str(stakes.small_blind),
        "big_blind": str(stakes.big_blind),
        "ante": str(stakes.ante),
        "big_blind_ante": stakes.big_blind_ante,
    }


def _swap(swap: Swap, seat: str) -> dict[str, str | None]:
    given, taken = (str(slot.card) if slot.card else None for slot in (swap.given, swap.taken))
    return {"seat": seat, "street": street_name(swap.taken.street), "given": given, "taken": taken}


def hand_json(stored: StoredHand, record: FinishedHand) -> dict[str, Any]:
    """The booked record, with the hand's button, rules, swaps, betting and tournament."""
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
        **({"tournament": _tournament(hand.stakes.tournament, hand.stakes)} if hand.stakes.tournament else {}),
    }
