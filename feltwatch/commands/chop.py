"""`feltwatch chop`."""

import re
from typing import Annotated

import typer

from feltwatch.commands.output import JsonFlag, print_json, print_table
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import by_chips, by_icm

_HUNDREDTHS = Currency(digits=2)
_SUFFIXES = {"k": 1_000, "m": 1_000_000}
_WITH_THOUSANDS = re.compile(r"\D*\d{1,3}(,\d{3})+(\.\d*)?\D*")
_USE_SPACES = 'Write 5000,3000, or put spaces between the amounts, in quotes: "5,000 3,000"'


def _pieces(text: str, flag: str) -> list[str]:
    """The amounts in a list. A comma may also mark thousands or decimals, so it separates only if nothing else does."""
    if ";" in text:
        return text.split(";")
    pieces = re.split(r"\s*,\s+|\s+,?", text)
    if len(pieces) == 1:
        pieces = text.split(",")
        unclear = any(re.match(r"0\d", piece) for piece in pieces)
    else:
        with_commas = [piece for piece in pieces if "," in piece]
        unclear = not all(map(_WITH_THOUSANDS.fullmatch, with_commas))
        # "500,300, 200" is likelier to lack a space than to begin with half a million.
        unclear |= len(with_commas) == 1 and bool(re.fullmatch(r"\D*\d{3}(,[1-9]\d\d)+", with_commas[0]))
        if any(re.match(r"0\d", piece) for piece in pieces):
            raise InputError(
                f'{flag} has spaces both inside and between its amounts. Write 5000,3000 or "5 000; 3 000"'
            )
    if unclear:
        raise InputError(f"{flag} seems to have commas both inside and between its amounts. {_USE_SPACES}")
    return pieces


def _amounts(text: str, flag: str) -> list[int]:
    amounts = []
    for number, piece in enumerate(_pieces(text.strip(), flag), 1):
        scaled = re.fullmatch(r"\s*(.*\d)([km])\s*", piece, re.IGNORECASE)
        digits, scale = (scaled[1], _SUFFIXES[scaled[2].lower()]) if scaled else (piece, 1)
        amounts.append(scale * _HUNDREDTHS.read(digits, f"amount {number} of {flag}"))
    return amounts


def _show(stacks: list[int], prizes: list[int], icm: list[int], chips: list[int]) -> None:
    has_cents = any(share % 100 for share in icm + chips)

    def column(amounts: list[int], decimals: bool) -> list[str]:
        cells = [f"{_HUNDREDTHS.number(amount):,.{2 * decimals}f}" for amount in [*amounts, sum(amounts)]]
        return [cell.rjust(len(cells[-1])) for cell in cells]

    columns = [
        [*map(str, range(1, len(stacks) + 1)), "Total"],
        column(stacks, any(stack % 100 for stack in stacks)),
        [f"{stack / sum(stacks):6.1%}" for stack in [*stacks, sum(stacks)]],
        column(icm, has_cents),
        column(chips, has_cents),
    ]
    print_table(["Player", "Stack", "Of all", "By ICM", "By chips"], zip(*columns, strict=True))
    if max(chips) > prizes[0]:
        print("By chips, the largest stack would take more than the first prize.")


def chop(
    prizes: Annotated[str, typer.Option(metavar="LIST", help="Those still to be won, from first place: 500,300,200.")],
    stacks: Annotated[str, typer.Option(metavar="LIST", help="Each player's chips, in any order: 5000,3000,1500.")],
    unit: Annotated[str, typer.Option("--round", metavar="AMOUNT", help="Round the shares to this.")] = "0.01",
    as_json: JsonFlag = False,
) -> None:
    """Share out a tournament's prizes in a deal, by ICM and by chips."""
    to_win, held, step = _amounts(prizes, "--prizes"), _amounts(stacks, "--stacks"), _HUNDREDTHS.read(unit, "--round")
    if to_win != sorted(to_win, reverse=True):
        read_as = "; ".join(map(_HUNDREDTHS.write, to_win[:10])) + "; ..." * (len(to_win) > 10)
        raise InputError(f"--prizes must run from first place down, with no commas inside, but reads as {read_as}")
    icm, chips = by_icm(held, to_win, step), by_chips(held, to_win, step)
    if as_json:
        print_json({"icm": list(map(_HUNDREDTHS.number, icm)), "chips": list(map(_HUNDREDTHS.number, chips))})
        return
    _show(held, to_win, icm, chips)
    if re.fullmatch(r"[\d,]*", stacks) and (found := re.search(r"\b(\d\d?),(\d{3})\b", stacks)):
        print(f"{found[0]} was read as two stacks. If it is one, write {found[1]}{found[2]}.")
