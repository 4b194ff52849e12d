"""Writes finished hands as PHH, where it has a code for the game."""

from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal
from itertools import zip_longest

import tomli_w

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, STREETS
from feltwatch_engine.hand.bets import bettors, replay_betting
from feltwatch_engine.hand.ruling import HandStatus
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.exchange.exportable import showdown, tabled_hands, why_no_history
from feltwatch_referee.exchange.phh import VARIANTS
from feltwatch_referee.storage.records import FinishedHand

_CODES = {game_and_limit: code for code, game_and_limit in VARIANTS.items()}


def why_no_phh(hand: Hand, status: HandStatus) -> str | None:
    betting = replay_betting(hand)
    if betting and ((hand.game.key, betting.structure.limit) not in _CODES or hand.game.trips_beat_straight):
        varied = ", with three of a kind over a straight" * hand.game.trips_beat_straight
        return f"PHH has no code for {betting.structure.limit}-limit {hand.game.name}{varied}"
    if betting and any(betting.dead_blinds) and any(betting.antes) and not betting.structure.dead_antes:
        return "PHH cannot tell a dead blind from the antes"
    return why_no_history(hand, status) or (None if hand.shared is None else "PHH has no second board")


def _phh_actions(hand: Hand, betting: Betting) -> list[str]:
    tabled, number = tabled_hands(hand), hand.stakes.currency.number
    holes = ["".join(map(str, tabled.get(n, ["??"] * hand.game.hole))) for n in range(len(betting.names))]
    board = [str(slot.card or "??") for slot in hand.held(BOARD)] + ["??"] * RIVER
    lines = [f"d dh p{n} {cards}" for n, cards in enumerate(holes, 1)]
    if betting.structure.bomb:  # PHH has no bomb pot; a round of checks comes to the same
        able = [n for n, stack in enumerate(betting.starting) if stack > betting.antes[n]]
        lines += [f"p{n + 1} cc" for n in able if len(able) > 1]
    for street in STREETS:
        if street > betting.street and len(betting.live) == 1:
            break
        if street != PRE_FLOP:
            lines.append(f"d db {''.join(board[street - 1 if street > FLOP else 0 : street])}")
        for move in (move for move in betting.moves if move.street == street):
            verb = {"fold": "f", "check": "cc", "call": "cc"}.get(move.action, f"cbr {number(move.total)}")
            lines.append(f"p{move.player + 1} {verb}")
        if street == betting.street and len(betting.live) > 1:
            lines += [f"p{n + 1} sm {''.join(map(str, cards))}".strip() for n, cards in showdown(hand, betting)]
    return lines


def _phh_fields(stored: StoredHand, record: FinishedHand) -> dict[str, object]:
    hand, stakes, event = stored.hand, stored.hand.stakes, stored.hand.stakes.tournament
    if reason := why_no_phh(hand, record["status"]):
        raise InputError(f"hand {stored.row.number} cannot be written as PHH: {reason}. Export it as JSON")
    betting = replay_betting(hand)
    assert betting
    seats, structure, digits = bettors(hand), betting.structure, stakes.currency.digits

    def number(amount: int) -> int | Decimal:
        # PokerKit splits a pot of integers in whole units, which is wrong if there are smaller chips.
        return Decimal(amount).scaleb(-digits) if structure.chip % 10**digits else stakes.currency.number(amount)

    order, when = -1 if len(seats) == 2 else 1, datetime.fromtimestamp(stored.row.opened, UTC).replace(microsecond=0)
    small, big = number(structure.small_bet), number(structure.big_bet)
    blinds = [-blind if n in structure.newcomers else blind for n, blind in enumerate(structure.blinds)]
    # PHH takes the ante first, so a big blind who is short and posts the blind first is given the ante that was paid.
    owed = betting.antes if structure.blind_before_ante else structure.antes
    # A dead blind is dead money, as an ante is that counts toward nobody's all-in level.
    antes = [sum(pair) for pair in zip_longest(owed, structure.dead_blinds, fillvalue=0)]
    net = [int(Decimal(record["net"][seat.label]).scaleb(digits)) for seat in seats]
    return {
        "variant": _CODES[hand.game.key, structure.limit],
        "ante_trimming_status": not (structure.dead_antes or any(structure.dead_blinds)),
        "antes": [number(ante) for ante in antes[::order]],
        "blinds_or_straddles": [number(blind) for blind in blinds[::order]],
        **({"small_bet": small, "big_bet": big} if structure.limit == "fixed" else {"min_bet": small}),
        "starting_stacks": [number(stack) for stack in betting.starting],
        "actions": _phh_actions(hand, betting),
        **({"event": event.name, "level": event.level, "table": stored.row.table} if event else {}),
        "hand": stored.row.number,
        "time": when.time(),
        "day": when.day,
        "month": when.month,
        "year": when.year,
        "seats": [seat.number for seat in seats],
        "players": [seat.name for seat in seats],
        "finishing_stacks": [number(stack + won) for stack, won in zip(betting.starting, net, strict=True)],
        **({"currency": stakes.currency.code} if stakes.currency.code else {}),
        "_rake": 0,
        "_smallest_chip": number(structure.chip),
        **({"_small_blind_as_big": True} if structure.small_blind_as_big else {}),
    }


def hand_phh(stored: StoredHand, record: FinishedHand) -> str:
    return tomli_w.dumps(_phh_fields(stored, record))


def session_phhs(hands: Iterable[tuple[StoredHand, FinishedHand]]) -> str:
    """The hands as a .phhs file, which begins by saying which are left out, and why."""
    tables, notes = {}, ""
    for stored, record in hands:
        if reason := why_no_phh(stored.hand, record["status"]):
            notes += f"# Hand {stored.row.number} is left out: {reason}.\n"
        else:
            tables[str(stored.row.number)] = _phh_fields(stored, record)
    if not tables:
        raise InputError("no hand of this night can be written as PHH. Export them as JSON")
    return notes + tomli_w.dumps(tables)
