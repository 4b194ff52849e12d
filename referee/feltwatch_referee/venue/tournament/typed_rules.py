"""A tournament's rules as a form holds them. They are saved like this too, so they suit a night in any currency."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.stakes import Entered
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.levels import Level
from feltwatch_engine.tournament.proposal import MOST_CHIP_VALUES
from feltwatch_engine.tournament.rules import LARGEST_AMOUNT, LONGEST_LEVEL, MOST_LEVELS, Offer, Rules
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.table.line_up_actions import clean_name

CHIPS = Currency()
Typed = Annotated[str, Field(max_length=100)]


def read_amount(currency: Currency, text: str, what: str, blank: int = 0) -> int:
    amount = currency.read(text, what) if text.strip() else blank
    if amount > LARGEST_AMOUNT:
        raise InputError(f"{what} is over the limit of {currency.write(LARGEST_AMOUNT)}")
    return amount


def read_chips(text: str, what: str, blank: int = 0) -> int:
    if not (chips := read_amount(CHIPS, text, what, blank)):
        raise InputError(f"{what} must be above zero")
    return chips


def _read_share(text: str, place: int) -> Fraction:
    written = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,4})?) ?%?", text.strip(), re.ASCII)
    if not written or not (share := Fraction(written[1].replace(",", ".")) / 100):
        raise InputError(f"the share of place {place}, {text.strip()!r}, is not a percentage above zero")
    return share


def read_shares(percentages: Sequence[str]) -> tuple[Fraction, ...]:
    shares = tuple(_read_share(text, place) for place, text in enumerate(percentages, 1))
    if shares and (total := sum(shares)) != 1:
        raise InputError(f"the places' shares come to {float(total * 100):.7g}%, and must come to 100%")
    return shares


class TypedLevel(Strict):
    """A level, or a break, whose amounts are ignored."""

    small_blind: Typed = ""
    big_blind: Typed = ""
    ante: Typed = ""
    minutes: Annotated[int, Field(ge=1, le=LONGEST_LEVEL)]
    is_break: bool = False

    def read(self, number: int) -> Level:
        typed = {"small blind": self.small_blind, "big blind": self.big_blind, "ante": self.ante}
        small, big, ante = (
            0 if self.is_break else read_amount(CHIPS, text, f"the {what} of level {number}")
            for what, text in typed.items()
        )
        return Level(small, big, ante, self.minutes, self.is_break)


class TypedOffer(Strict):
    """A blank price is the entry's, and blank chips are the starting stack. With no `most` there is no limit."""

    price: Typed = ""
    chips: Typed = ""
    most: Annotated[int, Field(ge=1, le=100)] | None = None


class TypedPlan(Strict):
    """What the form proposed the levels from, which is kept only to be offered again.

    `counts` go with the rules' `chips`, and are empty until the host has described their own case.
    """

    hours: Typed = ""
    antes: bool = False
    counts: Annotated[tuple[Typed, ...], Field(max_length=MOST_CHIP_VALUES)] = ()
    chips_each: dict[int, int] = Field(default_factory=dict, max_length=MOST_CHIP_VALUES)  # in the stack, by value
    is_edited: bool = False  # whether the host has changed the levels or the stack since


class TypedRules(Strict):
    """`shares` are percentages, from first place. A blank `unit` rounds no prize."""

    name: Typed = ""
    entry: Typed
    fee: Typed = ""
    bounty: Typed = ""
    progressive: bool = False
    stack: Typed
    levels: Annotated[tuple[TypedLevel, ...], Field(min_length=1, max_length=MOST_LEVELS)]
    big_blind_ante: bool = True
    entry_ends: Annotated[int, Field(ge=0, le=MOST_LEVELS)] = 0
    re_entry: TypedOffer | None = None
    rebuy: TypedOffer | None = None
    add_on: TypedOffer | None = None
    shares: Annotated[tuple[Typed, ...], Field(max_length=MOST_PLAYERS)] = ()
    unit: Typed = ""
    seats: Annotated[int, Field(ge=2, le=MOST_SEATS)] = 9
    chips: Annotated[tuple[Typed, ...], Field(max_length=MOST_CHIP_VALUES)] = ()
    entered: Entered = "nothing"
    plan: TypedPlan | None = None

    def read(self, currency: Currency) -> Rules:
        """Raises InputError unless they make sense."""
        entry, stack = read_amount(currency, self.entry, "the entry"), read_chips(self.stack, "the starting stack")

        def offer(typed: TypedOffer | None, what: str) -> Offer | None:
            if typed is None:
                return None
            price = read_amount(currency, typed.price, f"the price of {what}", entry)
            return Offer(price, read_chips(typed.chips, f"the stack for {what}", stack), typed.most)

        levels: list[Level] = []
        for level in self.levels:
            levels.append(level.read(1 + sum(not earlier.is_break for earlier in levels)))
        rules = Rules(
            name=clean_name(self.name.strip() or "Tournament"),
            entry=entry,
            stack=stack,
            levels=tuple(levels),
            fee=read_amount(currency, self.fee, "the fee"),
            bounty=read_amount(currency, self.bounty, "the bounty"),
            progressive=self.progressive,
            big_blind_ante=self.big_blind_ante,
            entry_ends=self.entry_ends,
            re_entry=offer(self.re_entry, "a re-entry"),
            rebuy=offer(self.rebuy, "a rebuy"),
            add_on=offer(self.add_on, "an add-on"),
            shares=read_shares(self.shares),
            unit=read_amount(currency, self.unit, "the rounding") or 1,
            seats=self.seats,
            chips=tuple(sorted({read_chips(text, "a chip's value") for text in self.chips if text.strip()})),
            entered=self.entered,
        )
        rules.check()
        return rules


def as_typed(rules: Rules, currency: Currency) -> TypedRules:
    """What reads back as these rules."""

    def money(amount: int) -> str:
        return str(currency.number(amount))

    def offer(own: Offer | None) -> TypedOffer | None:
        return TypedOffer(price=money(own.price), chips=str(own.chips), most=own.most) if own else None

    def level(own: Level) -> TypedLevel:
        small, big, ante = (str(amount or "") for amount in (own.small_blind, own.big_blind, own.ante))
        return TypedLevel(small_blind=small, big_blind=big, ante=ante, minutes=own.minutes, is_break=own.is_break)

    return TypedRules(
        name=rules.name,
        entry=money(rules.entry),
        fee=money(rules.fee) if rules.fee else "",
        bounty=money(rules.bounty) if rules.bounty else "",
        progressive=rules.progressive,
        stack=str(rules.stack),
        levels=tuple(map(level, rules.levels)),
        big_blind_ante=rules.big_blind_ante,
        entry_ends=rules.entry_ends,
        re_entry=offer(rules.re_entry),
        rebuy=offer(rules.rebuy),
        add_on=offer(rules.add_on),
        shares=tuple(f"{float(share * 100):.4f}".rstrip("0").rstrip(".") for share in rules.shares),
        unit=money(rules.unit) if rules.unit > 1 else "",
        seats=rules.seats,
        chips=tuple(map(str, rules.chips)),
        entered=rules.entered,
    )
