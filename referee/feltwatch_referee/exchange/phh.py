"""Reads the fields of a PHH hand history, and refuses a file that is not one."""

import re
from decimal import Decimal
from itertools import accumulate, takewhile
from typing import Any

from feltwatch_engine.cards import Card, parse_card
from feltwatch_engine.chips.amounts import MOST_DIGITS, Currency
from feltwatch_engine.chips.betting import Structure
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, GAMES, RIVER, Game, Limit
from feltwatch_engine.text import is_name
from feltwatch_referee.exchange.history import (
    MOST_DECIMALS,
    MOST_PLAYERS,
    UNKNOWN_STACK,
    History,
    HistoryAction,
    Result,
)

VARIANTS: dict[str, tuple[str, Limit]] = {
    "PO": ("omaha", "pot"),
    "FO/8": ("omaha8", "fixed"),
    "NT": ("holdem", "no"),
    "FT": ("holdem", "fixed"),
    "NS": ("short-deck", "no"),
}
_RESULTS = ("finishing_stacks", "winnings")  # the fields that may record who won


def _checked_amount(value: object, what: str, signed: bool = False) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal) or not Decimal(value).is_finite():
        raise InputError(f"{what} must be a number, not {str(value)!r}")
    amount = Decimal(value)
    if amount < 0 and not signed:
        raise InputError(f"{what} is below zero: {amount}")
    if amount.adjusted() >= MOST_DIGITS or amount != round(amount, MOST_DECIMALS):
        raise InputError(f"{what} has too many digits: {amount}")
    return amount


def _raise_amount(words: list[str]) -> Decimal:
    try:
        return _checked_amount(Decimal(words[2]), f"the amount in {' '.join(words)!r}")
    except ArithmeticError:
        raise InputError(f"{' '.join(words)!r} does not end in an amount") from None


def _required(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        raise InputError(f"{name!r} is missing")
    return fields[name]


def _amounts(fields: dict[str, Any], name: str, count: int) -> list[Decimal]:
    values = _required(fields, name)
    if not isinstance(values, list) or len(values) != count:
        raise InputError(f"{name!r} must list an amount for each of the {count} players")
    unknown = Decimal("inf") if name.endswith("stacks") else None
    signed = name == "blinds_or_straddles"
    return [v if v == unknown else _checked_amount(v, f"each of {name!r}", signed) for v in values]


def _decimals(amounts: list[Decimal]) -> int:
    return max((max(0, -int(a.normalize().as_tuple().exponent)) for a in amounts if a.is_finite()), default=0)


def _names(fields: dict[str, Any], count: int) -> list[str]:
    given = fields.get("players", [""] * count)
    if not isinstance(given, list) or len(given) != count or not all(isinstance(name, str) for name in given):
        raise InputError(f"'players' must list a name for each of the {count} players")
    names = [name if is_name(name) else f"p{n}" for n, name in enumerate(given, 1)]
    return names if len(set(names)) == count else [f"p{n}" for n in range(1, count + 1)]


def _action_words(fields: dict[str, Any]) -> list[list[str]]:
    actions = _required(fields, "actions")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise InputError("'actions' must be a list of strings")
    return [action.partition("#")[0].split() for action in actions]


def _cards(text: str) -> tuple[Card | None, ...]:
    return tuple(None if "?" in name else parse_card(name) for name in re.findall(r"10.|..?", text))


def _action(number: int, words: list[str], game: Game, players: int, digits: int) -> HistoryAction:
    text = " ".join(words)

    def player(word: str) -> int:
        if word not in (known := [f"p{n + 1}" for n in range(players)]):
            raise InputError(f"{text!r} names no player: they are p1 to {known[-1]}")
        return known.index(word)

    match words:
        case ["d", "db", cards]:
            return HistoryAction(number, text, "deal board", cards=_cards(cards))
        case ["d", "dh", who, cards]:
            return HistoryAction(number, text, "deal hole", player(who), _cards(cards))
        case [who, "f"]:
            return HistoryAction(number, text, "fold", player(who))
        case [who, "cc"]:
            return HistoryAction(number, text, "call", player(who))
        case [who, "cbr", _]:
            return HistoryAction(number, text, "raise", player(who), total=int(_raise_amount(words).scaleb(digits)))
        case [who, "sm"]:
            return HistoryAction(number, text, "muck", player(who))
        case [who, "sm", cards]:
            return HistoryAction(number, text, "show", player(who), () if cards == "-" else _cards(cards))
    raise InputError(f"{text!r} is not an action in {game.name}")


def _by_board(actions: list[HistoryAction]) -> list[HistoryAction]:
    """Works out which board each card is on, which PHH does not say. It deals board by board, or street by street."""
    dealt = [action for action in actions if action.verb == "deal board"]
    last_bet = max((action.number for action in actions if action.verb in ("fold", "call", "raise")), default=0)
    sizes, shared = [len(action.cards) for action in dealt], sum(len(a.cards) for a in dealt if a.number < last_bet)
    flops, extra = len(list(takewhile(FLOP.__eq__, sizes))), sum(sizes) - RIVER
    if flops > 1:
        boards = [n % flops for n in range(len(dealt))]
    elif extra > 0 and shared < RIVER and not extra % (RIVER - shared):
        boards = [max(0, before - shared) // (RIVER - shared) for before in accumulate([0, *sizes[:-1]])]
    else:
        return actions
    moved = {action.number: action._replace(who=board) for action, board in zip(dealt, boards, strict=True)}
    return [moved.get(action.number, action) for action in actions]


def _result(fields: dict[str, Any], count: int, digits: int) -> Result | None:
    """The recorded result. A list of nothing but zeros is not one, since somebody must win.

    PHH has no field for the rake. A tournament has no rake, and a file that Feltwatch wrote has `_rake`.
    """
    given = [name for name in _RESULTS if name in fields and any(_amounts(fields, name, count))]
    if not given:
        return None
    known = [name for name in given if all(amount.is_finite() for amount in _amounts(fields, name, count))]
    name = (known or given)[0]
    rake = 0 if {"event", "level"} & fields.keys() else None
    if "_rake" in fields:
        rake = int(_checked_amount(fields["_rake"], "'_rake'").scaleb(digits))
    amounts = _amounts(fields, name, count)
    return Result([a.scaleb(digits) if a.is_finite() else None for a in amounts], name == "finishing_stacks", rake)


def parse_phh(fields: dict[str, Any]) -> History:
    variant, starting = _required(fields, "variant"), _required(fields, "starting_stacks")
    if not isinstance(variant, str) or variant not in VARIANTS:
        raise InputError(f"variant {variant!r} is not a game that Feltwatch referees: it reads {', '.join(VARIANTS)}")
    (game, limit), count = VARIANTS[variant], len(starting) if isinstance(starting, list) else 0
    if not 2 <= count <= MOST_PLAYERS:
        raise InputError(f"'starting_stacks' must list 2 to {MOST_PLAYERS} stacks")
    stacks, antes, blinds = (_amounts(fields, n, count) for n in ("starting_stacks", "antes", "blinds_or_straddles"))
    if count == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    sizes = ("small_bet", "big_bet") if limit == "fixed" else ("min_bet", "min_bet")
    small, big = (_checked_amount(_required(fields, name), repr(name)) for name in sizes)
    chip = _checked_amount(fields.get("_smallest_chip", 0), "'_smallest_chip'")
    if not (small and big and all(stacks)):
        raise InputError("the starting stacks and the bet sizes must be above zero")
    results = [amount for name in _RESULTS if name in fields for amount in _amounts(fields, name, count)]
    lines = _action_words(fields)
    raises = [_raise_amount(words) for words in lines if len(words) == 3 and words[1] == "cbr"]
    digits = _decimals([*stacks, *antes, *blinds, small, big, chip, *raises])
    if digits or _decimals(results):
        digits = max(digits, 2)

    def minor(amount: Decimal) -> int:
        return int(abs(amount).scaleb(digits)) if amount.is_finite() else UNKNOWN_STACK

    structure = Structure(
        limit,
        minor(small),
        minor(big),
        tuple(map(minor, blinds)),
        tuple(map(minor, antes)),
        dead_antes=fields.get("ante_trimming_status") is not True,
        chip=minor(chip) or 1,
        small_blind_as_big=fields.get("_small_blind_as_big") is True,
        newcomers=tuple(player for player, blind in enumerate(blinds) if blind < 0),
    )
    names, units = _names(fields, count), Currency(digits=digits)
    actions = [_action(n, words, GAMES[game], count, digits) for n, words in enumerate(lines, 1) if words]
    labels = [name if name == f"p{n}" else f"p{n} ({name})" for n, name in enumerate(names, 1)]
    players = (names, labels, list(map(minor, stacks)), list(range(count)))
    return History(GAMES[game], structure, units, *players, _by_board(actions), _result(fields, count, digits))
