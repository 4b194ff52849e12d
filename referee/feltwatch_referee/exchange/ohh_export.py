"""Writes finished hands as Open Hand History, where it has a name for the game."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, NamedTuple

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import payouts
from feltwatch_engine.chips.stakes import TournamentLevel, big_blind_of, straddlers
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, MOST_SEATS, PRE_FLOP, STREETS, street_name
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.ruling import HandStatus, rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.exchange.exportable import game_number, seat_numbers, showdown, why_no_history
from feltwatch_referee.exchange.ohh_fields import BET_TYPES, GAME_TYPES
from feltwatch_referee.storage.records import FinishedHand

_SPEC_VERSION = "1.4.6"
_PLAY_MONEY = "XPM"  # the standard's code for chips that are not money
_NORMAL_MINUTES = 15  # a live game with shorter levels is called a turbo
_GAME_TYPE = {keys[0]: name for name, keys in GAME_TYPES.items()}
_BET_TYPE = {limit: name for name, limit in BET_TYPES.items()}
Fields = dict[str, Any]


class _Action(NamedTuple):
    """`amount` is what it adds, in minor units."""

    player: int
    name: str
    amount: int = 0
    cards: list[Card] | None = None


class _Round(NamedTuple):
    street: str
    cards: list[str]
    actions: list[_Action]


def why_no_ohh(hand: Hand, status: HandStatus) -> str | None:
    if replay_betting(hand) and hand.game.key not in _GAME_TYPE:
        return f"OHH has no name for {hand.game.name}"
    if (hand.bet_as or hand.game).button_blind:
        return "OHH has no name for a blind from the button"
    return why_no_history(hand, status)


def _posts(hand: Hand, betting: Betting) -> Iterator[_Action]:
    structure, count, posts = betting.structure, len(betting.names), posts_of(hand)
    yield from (_Action(n, "Post Ante", betting.antes[n]) for n in range(count) if structure.antes[n])
    yield from (_Action(n, "Post Dead", amount) for n, amount in enumerate(betting.dead_blinds) if amount)
    big, left = big_blind_of(posts, count), betting.posted[:]
    blinds = [(1 - big, "Post SB", hand.stakes.small_blind)] if big or count == 2 else []
    blinds += [(big, "Post BB", structure.small_bet)]
    blinds += [(n, "Straddle", structure.blinds[n]) for n in straddlers(posts, count)]
    blinds += [(n, "Post Extra Blind", structure.blinds[n]) for n in structure.newcomers]
    for n, name, owed in [] if structure.bomb else blinds:
        yield _Action(n, name, amount := min(owed, left[n]))
        left[n] -= amount


def _street(hand: Hand, place: str, street: int) -> _Round:
    """The standard cannot mark a card as unknown, so a street that is not wholly known is given no cards."""
    slots = hand.board(place)[street - 1 if street > FLOP else 0 : street]
    cards, size = [str(slot.card) for slot in slots if slot.card], FLOP if street == FLOP else 1
    return _Round(street_name(street).replace("-", "").capitalize(), cards if len(cards) == size else [], [])


def _rounds(hand: Hand, betting: Betting) -> Iterator[_Round]:
    """Any other boards follow the first, each with the streets that are its own."""
    is_contested = len(betting.live) > 1
    for street in (street for street in STREETS if street <= betting.street or is_contested):
        round_, in_front = _street(hand, BOARD, street), [0] * len(betting.names)
        if street == PRE_FLOP:
            in_front = betting.posted[:]
            round_.actions.extend(_posts(hand, betting))
        for move in (move for move in betting.moves if move.street == street):
            round_.actions.append(_Action(move.player, move.action.capitalize(), move.total - in_front[move.player]))
            in_front[move.player] = move.total
        yield round_
    for place in hand.board_places[1:] if is_contested else ():
        yield from (_street(hand, place, street) for street in STREETS if street > (hand.shared or 0))
    if is_contested:
        shows = [_Action(n, "Shows Cards" if up else "Mucks Cards", 0, up) for n, up in showdown(hand, betting)]
        yield _Round("Showdown", [], shows)


def _written_rounds(hand: Hand, betting: Betting) -> Iterator[Fields]:
    stacks, count = list(betting.starting), 0
    for number, round_ in enumerate(_rounds(hand, betting)):
        actions = []
        for player, name, amount, cards in round_.actions:
            stacks[player], count = stacks[player] - amount, count + 1
            action: Fields = {"action_number": count, "player_id": player, "action": name}
            action |= {"amount": hand.stakes.currency.number(amount), "is_allin": bool(amount) and not stacks[player]}
            actions.append(action | ({"cards": card_names(cards)} if cards else {}))
        yield {"id": number, "street": round_.street, "cards": round_.cards, "actions": actions}


def _pots(hand: Hand, betting: Betting) -> Iterator[Fields]:
    payout, number = rule(hand).payout, hand.stakes.currency.number
    for n, (pot, portions) in enumerate(payout.split if payout else []):
        won = payouts([(pot, portions)]).items()
        wins = [{"player_id": betting.names.index(name), "win_amount": number(chips)} for name, chips in won if chips]
        yield {"number": n, "amount": number(pot.amount), "rake": 0, "player_wins": wins}


def _utc(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _tournament_info(tournament: TournamentLevel) -> Fields:
    money = tournament.currency.number
    flags = {
        "Progressive-Bounty" if tournament.progressive else "Bounty": tournament.bounty > 0,
        "Rebuy": tournament.has_rebuys,
        "Re-Entry": tournament.has_re_entries,
    }
    speed = "Turbo" if tournament.minutes < _NORMAL_MINUTES else "Normal"
    return {
        "tournament_number": str(int(tournament.started)),
        "name": tournament.name,
        "start_date_utc": _utc(tournament.started),
        "currency": tournament.currency.code or _PLAY_MONEY,
        "buyin_amount": money(tournament.entry),
        "fee_amount": money(tournament.fee),
        "bounty_fee_amount": money(tournament.bounty),
        "initial_stack": tournament.stack,
        "type": "MTT" if tournament.tables > 1 else "STT",
        "flags": [flag for flag, applies in flags.items() if applies],
        "speed": {"type": speed, "round_time": 60 * tournament.minutes},
    }


def hand_ohh(stored: StoredHand, record: FinishedHand) -> str:
    hand, stakes, row = stored.hand, stored.hand.stakes, stored.row
    if reason := why_no_ohh(hand, record["status"]):
        raise InputError(f"hand {row.number} cannot be written as OHH: {reason}. Export it as JSON")
    betting = replay_betting(hand)
    assert betting
    structure, number = betting.structure, stakes.currency.number
    seats = seat_numbers(hand)
    players = zip(range(len(seats)), seats, betting.names, map(number, betting.starting), strict=True)
    fields = {
        "spec_version": _SPEC_VERSION,
        "site_name": "Feltwatch",
        "network_name": "Feltwatch",
        "internal_version": version("feltwatch"),
        "tournament": bool(stakes.tournament),
        **({"tournament_info": _tournament_info(stakes.tournament)} if stakes.tournament else {}),
        "game_number": game_number(row),
        "start_date_utc": _utc(row.opened),
        "table_name": f"Session {row.session}" + f", table {row.table}" * (row.table != FIRST_TABLE),
        "game_type": _GAME_TYPE[hand.game.key],
        "bet_limit": {"bet_type": _BET_TYPE[structure.limit], "bet_cap": 0},
        "table_size": max(MOST_SEATS, *seats),
        "currency": stakes.currency.code or _PLAY_MONEY,
        "dealer_seat": seats[-1],
        "small_blind_amount": number(stakes.small_blind),
        "big_blind_amount": number(stakes.big_blind),
        "ante_amount": number(max(structure.antes)),
        "flags": ["Observed", *["Run_It_Twice"] * (hand.boards > 1), *["Bomb_Pot"] * structure.bomb],
        "players": [{"id": n, "seat": at, "name": name, "starting_stack": stack} for n, at, name, stack in players],
        "rounds": list(_written_rounds(hand, betting)),
        "pots": list(_pots(hand, betting)),
        "_smallest_chip": number(structure.chip),
        **({"_level": stakes.tournament.level} if stakes.tournament else {}),
        **({"_small_blind_as_big": True} if structure.small_blind_as_big else {}),
    }
    # Amounts have at most 15 digits, so a Decimal is written exactly as a float.
    return json.dumps({"ohh": fields}, default=float) + "\n\n"


def session_ohh(hands: Iterable[tuple[StoredHand, FinishedHand]]) -> str:
    """The hands that OHH can express."""
    written = [hand_ohh(stored, record) for stored, record in hands if not why_no_ohh(stored.hand, record["status"])]
    if not written:
        raise InputError("no hand of this night can be written as OHH. Export them as JSON")
    return "".join(written)
