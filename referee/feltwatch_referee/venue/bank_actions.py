"""What the host enters at the cash box: stakes, buy-ins, counts and cash-outs. Amounts arrive as typed."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from feltwatch_engine.chips.bank import MoneyChanged, MoneyEntered
from feltwatch_engine.chips.stakes import Depth, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Limit
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors
from feltwatch_engine.session import ColoursValued, SessionEvent, StakesChosen
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.settling import covered_entries
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import SessionAction, TableAction, above_zero, party_name
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.mid_hand import mid_hand
from feltwatch_referee.venue.currencies import find_currency

Colour = Annotated[str, Field(pattern=r"^[a-z]{1,12}$")]


class SetStakes(TableAction):
    """Sets what the night is played for."""

    do: Literal["stakes"]
    depth: Depth
    currency: str = "USD"
    chip: str = "1"
    point_value: str = "0"
    small_blind: str = "1"
    big_blind: str = "2"
    ante: str = "0"
    big_blind_ante: bool = False
    limit: Limit | None = None
    raises: Literal[3, 4] = 3
    straddle: bool = False
    small_blind_as_big: bool = False
    antes_out: bool = False
    missed_blinds: bool = False

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        currency, before = find_currency(self.currency), journal.session.stakes.currency
        if journal.session.bank and currency.digits != before.digits:
            raise InputError(f"tonight's amounts are in {before.code or 'plain chips'}: change it in a new session")
        values: dict[str, Any] = self.model_dump(exclude={"do"}) | {"currency": currency}
        for name in ("chip", "point_value", "small_blind", "big_blind", "ante"):
            values[name] = currency.read(values[name].strip() or "0", f"the {name.replace('_', ' ')}")
        stakes = Stakes(**values)
        stakes.check()
        journal.record(StakesChosen(stakes), origin)


class ValueColours(SessionAction):
    """Says what each colour of chip is worth. A blank one is not in use."""

    do: Literal["colours"]
    values: Annotated[dict[Colour, str], Field(max_length=12)]

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        typed = {colour: text for colour, text in self.values.items() if text.strip()}
        return [ColoursValued({colour: above_zero(books, text, f"a {colour} chip") for colour, text in typed.items()})]


class BuyIn(SessionAction):
    """Gives players chips. A `missed` one was made earlier and never entered, so it adds no chips now."""

    do: Literal["buy-in"]
    players: Annotated[tuple[int, ...], Field(max_length=50)]
    amount: str
    paid: bool
    missed: bool = False

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        if not self.missed and books.id != journal.session_id:
            raise InputError("that session is closed")
        for player in self.players:
            journal.people.name(player)  # refuses an unknown one
        if not self.players:
            raise InputError("tick who is buying in")
        amount = above_zero(books, self.amount, "the buy-in")
        return [
            MoneyEntered("missed-buy-in" if self.missed else "buy-in", player, amount, time.time(), self.paid)
            for player in dict.fromkeys(map(books.record_of, self.players))
        ]


def _counted(journal: Journal, books: Books, counted: MoneyEntered) -> list[MoneyEntered]:
    """The entry for each of a person's records that has chips. A second record keeps its own, as far as they go."""
    accounts, own, left = books.accounts, books.record_of(counted.player), counted.amount
    if not accounts.of(own).holds_chips:
        raise InputError(f"{journal.people.name(own)} has no chips: they have cashed out, or have not bought in")
    entries = []
    for record in journal.people.records(own):
        if record != own and (record in accounts.holding or accounts.stacks[record]):
            entries.append(replace(counted, player=record, amount=min(left, max(0, accounts.stacks[record]))))
            left -= entries[-1].amount
    return [replace(counted, player=own, amount=left), *entries]


def _last_hand(journal: Journal, books: Books) -> int:
    """The id of the last hand whose chips have left the stacks."""
    row, live = journal.store.last_hand(books.id), journal.live
    unbet = live is not None and live.row == row and not (live.hand.bets or live.hand.pots)
    return row.id - unbet if row else 0


class CashOut(SessionAction):
    """Each player hands in all their chips. In a closed session, it takes the place of one that was struck out."""

    do: Literal["cash-out"]
    amounts: Annotated[dict[int, str], Field(max_length=50)]
    paid: bool

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        if not self.amounts:
            raise InputError("enter what each leaving player has, even if it is 0")
        hand = journal.live.hand if journal.live and books.id == journal.session_id else None
        events, last = [], _last_hand(journal, books)
        for player, text in {journal.people.person(player): text for player, text in self.amounts.items()}.items():
            name, seat = journal.people.name(player), mid_hand(journal, player).seat
            if hand and hand.bets and any(s.number == seat and hand.is_live(s) for s in bettors(hand)):
                raise InputError(f"{name} is still in the hand being played")
            amount = books.session.stakes.currency.read(text, f"the cash-out for {name}")
            entry = MoneyEntered("cash-out", player, amount, time.time(), self.paid, after_hand=last)
            events += _counted(journal, books, entry)
        return events


class CountStack(TableAction):
    """Sets a stack to what was counted. During a hand, that is what the player began it with, without any rebuy."""

    do: Literal["count"]
    player: int
    amount: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        books, live = journal.books(), journal.live
        if not books.tracks_stacks:
            raise InputError("stacks are kept only when every action is entered")
        amount, (seat, _, waiting) = (
            books.session.stakes.currency.read(self.amount, "the stack"),
            mid_hand(journal, self.player),
        )
        total, last = (amount + waiting, live.row.id - 1) if live and seat else (amount, _last_hand(journal, books))
        for entry in _counted(journal, books, MoneyEntered("count", self.player, total, time.time(), after_hand=last)):
            journal.record(entry, origin)
        if live and seat:
            journal.follow_table(ev.ChipsSet(live.hand.stakes, live.hand.stacks | {seat: amount}), origin)


class ChangeEntry(SessionAction):
    """Corrects or strikes out one entry in the bank."""

    do: Literal["change-entry"]
    entry: Annotated[int, Field(ge=0)]
    amount: str | None = None
    paid: bool | None = None
    struck: bool | None = None

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        if self.entry >= len(books.session.bank):
            raise InputError("there is no such entry")
        line = books.session.bank[self.entry]
        if self.amount is not None and line.entry.kind == "adjustment":
            raise InputError("strike the adjustment out, then assign the difference again")
        if self.paid and not line.entry.paid and self.entry in covered_entries(journal.keeper, books):
            name = party_name(journal, line.entry.player)
            raise InputError(
                f"a later payment has settled this for {name}. If it was paid in cash, strike that out first"
            )
        amount = line.entry.amount if self.amount is None else books.session.stakes.currency.read(self.amount)
        paid = line.entry.paid if self.paid is None else self.paid
        return [MoneyChanged(self.entry, amount, paid, line.struck if self.struck is None else self.struck)]


AnyBankAction = SetStakes | ValueColours | BuyIn | CashOut | CountStack | ChangeEntry
