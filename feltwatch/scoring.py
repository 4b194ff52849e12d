"""Scores a showdown from cards and amounts as people write them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NotRequired, TypedDict, cast

from feltwatch_engine.cards import Card, card_names, parse_cards
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.pot_steps import pot_steps
from feltwatch_engine.chips.pots import payouts, pots_from_totals, split_pots
from feltwatch_engine.chips.stakes import check_chip
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import describe_high, describe_low, explain_boards
from feltwatch_engine.evaluation.showdown import MadeHand, Showdown, judge_boards, overall_shares, overall_winners
from feltwatch_engine.games import Game, find_game

Cards = str | Sequence[str]
Amount = int | str | Decimal | float
_HUNDREDTHS = Currency(digits=2)


class Five(TypedDict):
    """The five cards that play, and what they make."""

    name: str
    cards: list[str]


class Plays(TypedDict):
    high: Five
    low: Five | None


class BoardScore(TypedDict):
    """Who wins on one board, or on all together. Players are given by name."""

    high: list[str]
    low: list[str]
    shares: dict[str, str]
    categories: dict[str, str]
    plays: dict[str, Plays]
    why: str


class PotScore(TypedDict):
    title: str
    steps: list[str]


class Score(BoardScore):
    """What `score` returns. docs/commands.md describes the keys."""

    boards: NotRequired[list[BoardScore]]
    payouts: NotRequired[dict[str, int | Decimal]]
    pots: NotRequired[list[PotScore]]


def _cards(written: object, whose: str) -> tuple[Card, ...]:
    words = [written] if isinstance(written, str) else written
    if not isinstance(words, Sequence) or not all(isinstance(word, str) for word in words):
        raise InputError(f'{whose} must be cards, such as "As Kd" or ["As", "Kd"]')
    return parse_cards(" ".join(words))


def _amount(value: object, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Amount):
        raise InputError(f"{what}, {value!r}, is not an amount")
    return _HUNDREDTHS.read(str(value), what, plain=not isinstance(value, str))


def _plays(made: MadeHand) -> Plays:
    low = Five(name=describe_low(made.low), cards=card_names(made.low_cards)) if made.low else None
    return {"high": {"name": describe_high(made.high), "cards": card_names(made.high_cards)}, "low": low}


def _result(showdowns: Sequence[Showdown]) -> BoardScore:
    (high, low), hands = overall_winners(showdowns), showdowns[0].hands
    return {
        "high": high,
        "low": low,
        "shares": {name: str(share) for name, share in overall_shares(showdowns).items()},
        "categories": {name: made.high.category.label for name, made in hands.items()},
        "plays": {name: _plays(made) for name, made in hands.items()},
        "why": explain_boards(showdowns),
    }


def _money(
    showdowns: Sequence[Showdown], paid: Mapping[str, Amount], dead: Amount, chip: Amount | None
) -> tuple[dict[str, int | Decimal], list[PotScore]]:
    amounts = {name: _amount(amount, f"what {name!r} paid") for name, amount in paid.items()}
    extra, write = _amount(dead, "the dead money"), _HUNDREDTHS.write
    whole = not any(amount % 100 for amount in (*amounts.values(), extra))
    smallest = (100 if whole else 1) if chip is None else _amount(chip, "the smallest chip")
    check_chip(smallest)
    if odd := [amount for amount in (*amounts.values(), extra) if amount % smallest]:
        raise InputError(f"{write(odd[0])} cannot be made when the smallest chip is {write(smallest)}")
    split = split_pots(pots_from_totals(amounts, list(showdowns[0].hands), extra), showdowns, smallest)
    totals, steps = payouts(split), pot_steps(split, showdowns[0].game.has_low, write)
    paid_out = {name: _HUNDREDTHS.number(totals.get(name, 0)) for name in paid}
    return paid_out, [PotScore(title=pot.title, steps=list(pot.steps)) for pot in steps]


def score(
    game: str | Game,
    board: Cards,
    hands: Mapping[str, Cards],
    paid: Mapping[str, Amount] | None = None,
    *,
    second_board: Cards | None = None,
    third_board: Cards | None = None,
    dead: Amount = 0,
    chip: Amount | None = None,
) -> Score:
    """Returns what `feltwatch score --json` prints. Give `hands` in seat order from the left of the button.

    A payout is an int, or a Decimal if it is not whole. Raises InputError for anything that cannot be a showdown.
    """
    if not isinstance(game, str | Game):
        raise InputError('the game must be a name, such as "omaha"')
    if not isinstance(hands, Mapping) or not isinstance(paid, Mapping | None):
        raise InputError("hands and paid must each map players' names to values")
    if not paid and (dead or chip is not None):
        raise InputError("dead money and the smallest chip need what each player paid")
    holes = {name: _cards(cards, f"the hand of {name!r}") for name, cards in hands.items()}
    later = {"the second board": second_board, "the third board": third_board}
    boards = [_cards(board, "the board")]
    boards += [_cards(cards, which) for which, cards in later.items() if cards is not None]
    showdowns = judge_boards(find_game(game), boards, holes)
    result = cast(Score, _result(showdowns))
    if len(showdowns) > 1:
        result["boards"] = [_result([showdown]) for showdown in showdowns]
    if paid:
        result["payouts"], result["pots"] = _money(showdowns, paid, dead, chip)
    return result
