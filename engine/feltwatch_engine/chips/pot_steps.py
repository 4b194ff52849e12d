"""Tells the dealer, step by step, how to divide each pot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from feltwatch_engine.chips.pots import Portion, Pot, PotSplit
from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.text import listing

Write = Callable[[int], str]


@dataclass(frozen=True)
class PotSteps:
    """How to divide one pot, in words."""

    title: str
    steps: tuple[str, ...]


def _who_takes(portion: Portion, write: Write) -> str:
    shares = portion.shares
    least = min(shares.values())
    if len(shares) == 1:
        return f"{next(iter(shares))} takes {write(least)}"
    cut = "quartered" if len(shares) == 2 and portion.half in ("high", "low") else f"split {len(shares)} ways"
    parts = [f"{name} {write(amount)}{' with an odd chip' * (amount > least)}" for name, amount in shares.items()]
    return f"{cut}, {listing(parts)}"


def _halving(first: int, second: int, names: tuple[str, str], write: Write) -> str:
    odd = " with the odd chip" * (first > second)
    return f"halve {write(first + second)} into {write(first)} for {names[0]}{odd} and {write(second)} for {names[1]}"


def _board_steps(portions: list[Portion], has_low: bool, write: Write) -> Iterator[str]:
    if len(portions) == 2:
        yield _halving(portions[0].amount, portions[1].amount, ("the high", "the low"), write)
    for portion in portions:
        whole = "no low, so all to the high" if has_low and portion.board is not None else ""
        label = {"whole": whole, "both": "high and low together"}.get(portion.half, portion.half)
        yield f"{label}: {_who_takes(portion, write)}" if label else _who_takes(portion, write)


def _steps(portions: list[Portion], has_low: bool, write: Write) -> Iterator[str]:
    boards = [list(board) for _, board in groupby(portions, lambda portion: portion.board)]
    if len(boards) == 1:
        labelled = len(portions) == 2 or (has_low and portions[0].board is not None)
        for step in _board_steps(portions, has_low, write):
            yield step[0].upper() + step[1:] if labelled or len(portions[0].shares) > 1 else step
        return
    first, second, *third = (sum(portion.amount for portion in board) for board in boards)
    if third:
        odd = f", and the odd {write(first - second)} goes with the first" * (first > second)
        yield f"Cut {write(first + 2 * second)} in three: {write(second)} for each board{odd}"
    else:
        yield "H" + _halving(first, second, ("the first board", "the second"), write)[1:]
    for name, board in zip(BOARD_NAMES, boards, strict=False):
        if any(portion.amount for portion in board):
            yield from (f"{name}, {step}" for step in _board_steps(board, has_low, write))


def _title(pot: Pot, number: int, count: int, write: Write) -> str:
    if pot.uncalled:
        return f"Uncalled, {write(pot.amount)}"
    name = "Pot" if count == 1 else "Main pot" if number == 0 else "Side pot" if count == 2 else f"Side pot {number}"
    return f"{name}, {write(pot.amount)}: {listing(pot.players)}"


def pot_steps(split: PotSplit, has_low: bool, write: Write) -> list[PotSteps]:
    count = sum(not pot.uncalled for pot, _ in split)
    return [
        PotSteps(_title(pot, number, count, write), tuple(_steps(portions, has_low, write)))
        for number, (pot, portions) in enumerate(split)
    ]
