"""What each seat did in a finished hand, as far as it is known, by the definitions that poker trackers use."""

from contextlib import suppress
from typing import Literal

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import PotSplit, payouts, split_pots
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, PRE_FLOP
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.hand.ruling import Ruling
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.state import Hand

Statistic = Literal["won-hand", "vpip", "pfr", "saw-flop", "went-to-showdown", "won-showdown"]
Conduct = dict[Statistic, dict[int, bool]]  # everyone who had the chance to do each thing, and whether they did


def _seats(hand: Hand, betting: Betting) -> list[int]:
    """The seat of each of the betting's players."""
    by_name = {name: seat for seat, name in hand.names().items()}
    return [by_name[name] for name in betting.names]


def known_betting(hand: Hand, ruling: Ruling) -> Betting | None:
    """The whole betting, if it was typed, or if the camera's account is sure and has no winner fold."""
    if (typed := replay_betting(hand)) and typed.over:
        return typed
    seen = seen_betting(hand)
    is_known = seen and seen.is_sure and ruling.shares.keys() <= {seen.seats[player] for player in seen.betting.live}
    return seen.betting if seen and is_known else None


def contested_pots(hand: Hand, ruling: Ruling) -> PotSplit:
    """Who took each pot, without any bet that was not called. Empty unless the amounts are known."""
    split = ruling.payout.split if ruling.payout else []
    if not split and ruling.showdowns and (betting := known_betting(hand, ruling)):
        pots = pots_of(betting, [hand.names()[seat] for seat in hand.given_up])
        with suppress(InputError):  # a side pot in which no hand was seen
            split = split_pots(pots, ruling.showdowns, hand.stakes.chip)
    return [(pot, portions) for pot, portions in split if not pot.uncalled]


def at_showdown(hand: Hand, ruling: Ruling) -> set[int]:
    """The seats that were still in when the betting ended, whether they then showed or mucked, if there were two."""
    if betting := known_betting(hand, ruling):
        seats = {_seats(hand, betting)[player] for player in betting.live}
    else:
        mucked = {seat for seat, street in hand.seen_folds.items() if street is None and hand.mark_of(seat) != "live"}
        shown = {seat.number for seat in hand.contenders()}
        seats = {*mucked, *shown, *ruling.shares} if mucked or ruling.status == "ruled" else set()
    return seats if ruling.shares and len(seats) > 1 else set()


def _before_the_flop(hand: Hand, betting: Betting) -> Conduct:
    """Whoever had no turn, as in a walk or a bomb pot, had no chance to put money in or to raise."""
    seats = _seats(hand, betting)
    moves = [(seats[move.player], move.action) for move in betting.moves if move.street == PRE_FLOP]

    def took(*actions: str) -> dict[int, bool]:
        return {seat: any((seat, action) in moves for action in actions) for seat, _ in moves}

    stayed = [seat for seat in seats if (seat, "fold") not in moves]
    saw_flop = {seat: seat in stayed and len(stayed) > 1 for seat in seats if not betting.structure.bomb}
    return {"vpip": took("call", "bet", "raise"), "pfr": took("bet", "raise"), "saw-flop": saw_flop}


def _saw_flop_on_camera(hand: Hand, ruling: Ruling, showdown: set[int]) -> dict[int, bool]:
    """Empty unless it is known of every seat. Those that it is known of would be mostly the winners."""
    seats = [seat.number for seat in hand.seats.values() if seat.dealt_in]
    is_bomb_pot = hand.entered_posts and hand.entered_posts.bomb
    if not (hand.deal_seen and hand.game.may_fold and ruling.shares) or is_bomb_pot:
        return {}
    saw = {s: on is None or on >= FLOP for s, on in hand.seen_folds.items() if hand.mark_of(s) != "live"}
    saw |= dict.fromkeys([*showdown, *ruling.shares], True)
    if not saw.keys() >= set(seats):
        return {}
    return {seat: saw[seat] and sum(saw.values()) > 1 for seat in seats}


def conduct(hand: Hand, ruling: Ruling) -> Conduct:
    """By seat. A void hand counts for nothing."""
    if hand.void:
        return {}
    showdown, names = at_showdown(hand, ruling), hand.names()
    if betting := known_betting(hand, ruling):
        found = _before_the_flop(hand, betting)
    else:
        found = {"saw-flop": _saw_flop_on_camera(hand, ruling, showdown)}
    paid = payouts(contested_pots(hand, ruling))
    found["won-hand"] = {seat.number: seat.number in ruling.shares for seat in hand.seats.values() if seat.dealt_in}
    found["went-to-showdown"] = {s: s in showdown for s, saw in found["saw-flop"].items() if saw and ruling.shares}
    found["won-showdown"] = {seat: seat in ruling.shares or bool(paid.get(names[seat])) for seat in sorted(showdown)}
    return {statistic: seats for statistic, seats in found.items() if seats}
