"""What the host enters at the cash box: stakes, buy-ins, counts and cash-outs. Amounts arrive as typed."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from feltwatch_engine.chips.stakes import Entered, PlayedFor, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Limit
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors
from feltwatch_engine.session_events import ColoursValued, MoneyChanged, MoneyEntered, SessionEvent, StakesChosen
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.mid_hand import mid_hand
from feltwatch_referee.books.settling import covered_entries
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.actions import SessionAction, VenueAction, above_zero
from feltwatch_referee.venue.currencies import find_currency
from feltwatch_referee.venue.venue import Venue

Colour = Annotated[str, Field(pattern=r"^[a-z]{1,12}$")]


class SetStakes(TableAction):
    """Sets what the night is played for."""

    do: Literal["stakes"]
    played_for: PlayedFor = "cash"
    entered: Entered = "nothing"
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

    def carry_out(self, table: Table, origin: Origin) -> None:
        currency, before = find_currency(self.currency), table.set_up.stakes.currency
        if table.books.session().bank and currency.digits != before.digits:
            raise InputError(f"tonight's amounts are in {before.code or 'plain chips'}: change it in a new session")
        values: dict[str, Any] = self.model_dump(exclude={"do"}) | {"currency": currency}
        for name in ("chip", "point_value", "small_blind", "big_blind", "ante"):
            values[name] = currency.read(values[name].strip() or "0", f"the {name.replace('_', ' ')}")
        stakes = Stakes(**values)
        stakes.check()
        table.record(StakesChosen(stakes), origin)


class ValueColours(SessionAction):
    """Says what each colour of chip is worth. A blank one is not in use."""

    do: Literal["colours"]
    values: Annotated[dict[Colour, str], Field(max_length=12)]

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        typed = {colour: text for colour, text in self.values.items() if text.strip()}
        return [ColoursValued({colour: above_zero(ledger, text, f"a {colour} chip") for colour, text in typed.items()})]


class BuyIn(SessionAction):
    """Gives players chips. A `missed` one was made earlier and never entered, so it adds no chips now."""

    do: Literal["buy-in"]
    players: Annotated[tuple[int, ...], Field(max_length=50)]
    amount: str
    paid: bool
    missed: bool = False

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if not self.missed and ledger.id != venue.books.session_id:
            raise InputError("that session is closed")
        for player in self.players:
            venue.books.people.name(player)  # refuses an unknown one
        if not self.players:
            raise InputError("tick who is buying in")
        amount = above_zero(ledger, self.amount, "the buy-in")
        return [
            MoneyEntered("missed-buy-in" if self.missed else "buy-in", player, amount, time.time(), self.paid)
            for player in dict.fromkeys(map(ledger.record_of, self.players))
        ]


def _counted(venue: Venue, ledger: Ledger, counted: MoneyEntered) -> list[MoneyEntered]:
    """The entry for each of a person's records that has chips. A second record keeps its own, as far as they go."""
    accounts, own, left = ledger.accounts, ledger.record_of(counted.player), counted.amount
    if not accounts.of(own).holds_chips:
        raise InputError(f"{venue.books.people.name(own)} has no chips: they have cashed out, or have not bought in")
    entries = []
    for record in venue.books.people.records(own):
        if record != own and (record in accounts.holding or accounts.stacks[record]):
            entries.append(replace(counted, player=record, amount=min(left, max(0, accounts.stacks[record]))))
            left -= entries[-1].amount
    return [replace(counted, player=own, amount=left), *entries]


def _last_hand(venue: Venue, ledger: Ledger, player: int) -> int:
    """The id of the last hand whose chips have left the player's stack. Tables take their hands' ids in any order."""
    records, playing = venue.books.people.records(player), venue.hands.playing_in(player)
    latest = max((last for _, _, last in venue.store.hands_by_table(ledger.id)), default=0)
    table = playing[0].row.table if playing else ledger.session.table_of(ledger.record_of(player))
    unbet = [live.row.id - 1 for live in venue.hands.live if live.row.table == table and not live.hand.has_chips_in]
    return max([min([latest, *unbet]), *(hand for record in records for hand in ledger.tally.won.get(record, ()))])


class CashOut(SessionAction):
    """Each player hands in all their chips. In a closed session, it takes the place of one that was struck out."""

    do: Literal["cash-out"]
    amounts: Annotated[dict[int, str], Field(max_length=50)]
    paid: bool

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if not self.amounts:
            raise InputError("enter what each leaving player has, even if it is 0")
        events, people = [], venue.books.people
        for player, text in {people.person(player): text for player, text in self.amounts.items()}.items():
            name, last = people.name(player), _last_hand(venue, ledger, player)
            playing = venue.hands.playing_in(player) if ledger.id == venue.books.session_id else None
            if playing and mid_hand(venue.hands, ledger, player).seat:
                hand, seat = playing[0].hand, playing[1]
                if hand.bets and seat in bettors(hand) and hand.is_live(seat):
                    raise InputError(f"{name} is still in the hand being played")
            amount = ledger.session.stakes.currency.read(text, f"the cash-out for {name}")
            entry = MoneyEntered("cash-out", player, amount, time.time(), self.paid, after_hand=last)
            events += _counted(venue, ledger, entry)
        return events


class CountStack(VenueAction):
    """Sets a stack to what was counted. During a hand, that is what the player began it with, without any rebuy."""

    do: Literal["count"]
    player: int
    amount: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        ledger, playing = venue.books.ledger(), venue.hands.playing_in(self.player)
        if not ledger.tracks_stacks:
            raise InputError("stacks are kept only when every action is entered")
        amount = ledger.session.stakes.currency.read(self.amount, "the stack")
        seat, _, waiting = mid_hand(venue.hands, ledger, self.player)
        live = playing[0] if playing and seat else None
        total, last = (amount + waiting, live.row.id - 1) if live else (amount, _last_hand(venue, ledger, self.player))
        for entry in _counted(venue, ledger, MoneyEntered("count", self.player, total, time.time(), after_hand=last)):
            venue.books.record(entry, origin)
        if live and seat:
            chips = ev.ChipsSet(live.hand.stakes, live.hand.stacks | {seat: amount})
            venue.table(live.row.table).update_chips(origin, chips)


class ChangeEntry(SessionAction):
    """Corrects or strikes out one entry in the bank."""

    do: Literal["change-entry"]
    entry: Annotated[int, Field(ge=0)]
    amount: str | None = None
    paid: bool | None = None
    struck: bool | None = None

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if self.entry >= len(ledger.session.bank):
            raise InputError("there is no such entry")
        line = ledger.session.bank[self.entry]
        if self.amount is not None and line.entry.kind == "adjustment":
            raise InputError("strike the adjustment out, then assign the difference again")
        if self.paid and not line.entry.paid and self.entry in covered_entries(venue.store, venue.books, ledger):
            name = venue.books.people.party_name(line.entry.player)
            raise InputError(
                f"a later payment has settled this for {name}. If it was paid in cash, strike that out first"
            )
        amount = line.entry.amount if self.amount is None else ledger.session.stakes.currency.read(self.amount)
        paid = line.entry.paid if self.paid is None else self.paid
        return [MoneyChanged(self.entry, amount, paid, line.struck if self.struck is None else self.struck)]


AnyBankAction = SetStakes | ValueColours | BuyIn | CashOut | CountStack | ChangeEntry
