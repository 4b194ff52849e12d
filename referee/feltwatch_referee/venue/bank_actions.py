"""What the host enters at the cash box: stakes, buy-ins, counts and cash-outs. Amounts arrive as typed."""

import time
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd
from typing import Annotated, Any, Literal

from pydantic import Field

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.bank import WITH_CASH, MoneyKind
from feltwatch_engine.chips.stakes import Entered, PlayedFor, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, Limit
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import (
    ColoursValued,
    MoneyChanged,
    MoneyEntered,
    RoundingChosen,
    SessionEvent,
    StakesChosen,
)
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.mid_hand import MidHand, mid_hand
from feltwatch_referee.books.settling import has_paid_since
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.actions import (
    Note,
    SessionAction,
    VenueAction,
    above_zero,
    clean_note,
    require_chips_to_give,
)
from feltwatch_referee.venue.currencies import find_currency
from feltwatch_referee.venue.venue import Venue

MOST_BUYERS = 50  # at one go
Colour = Annotated[str, Field(pattern=r"^[a-z]{1,12}$")]


def _at_face_value(session: Session, scale: Fraction) -> list[SessionEvent]:
    """Keeps a rounding or a colour of 5 at 5, in a currency with other decimals. What cannot be written is dropped."""
    unit, colours = session.rounding * scale, {colour: value * scale for colour, value in session.colours.items()}
    return [
        RoundingChosen(int(unit) if session.rounding > 1 and unit.denominator == 1 else 1),
        ColoursValued({colour: int(value) for colour, value in colours.items() if value.denominator == 1}),
    ]


def _chip_values(typed: dict[str, str], currency: Currency) -> dict[str, int]:
    values = {colour: currency.read(text, f"a {colour} chip") for colour, text in typed.items() if text.strip()}
    if not any(values.values()):
        raise InputError("say what each colour of chip is worth, so that the camera can count the bets")
    return {colour: value for colour, value in values.items() if value}


class SetStakes(TableAction):
    """Sets what the night is played for. With `colours`, those say what the smallest chip is."""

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
    seven_deuce: str = "0"
    high_hand: str = "0"
    counts_bets: bool = False
    colours: Annotated[dict[Colour, str], Field(max_length=12)] | None = None

    def carry_out(self, table: Table, origin: Origin) -> None:
        currency, before, session = find_currency(self.currency), table.set_up.stakes.currency, table.books.session()
        ledger, is_in_other_units = table.books.ledger(), currency.digits != before.digits
        if self.played_for == "tournament":
            raise InputError("a night is played for points or for cash, and a tournament is started within it")
        has_amounts = session.bank or ledger.tally.bounties or session.tournaments
        if (has_amounts and is_in_other_units) or (ledger.payments and currency != before):
            raise InputError(f"tonight's amounts are in {before.code or 'plain chips'}: change it on another night")
        values: dict[str, Any] = self.model_dump(exclude={"do", "colours"}) | {"currency": currency}
        for name in ("chip", "point_value", "small_blind", "big_blind", "ante", "seven_deuce", "high_hand"):
            what = {"seven_deuce": "7-2 bounty", "high_hand": "high-hand prize"}.get(name, name.replace("_", " "))
            values[name] = currency.read(values[name].strip() or "0", f"the {what}")
        colours = None if self.colours is None else _chip_values(self.colours, currency)
        if colours:
            values["chip"] = gcd(*colours.values())
        stakes = Stakes(**values)
        stakes.check()
        table.record(StakesChosen(stakes), origin)
        if is_in_other_units:
            for event in _at_face_value(session, Fraction(10) ** (currency.digits - before.digits)):
                table.books.record(event, origin)
        if colours and colours != table.books.session().colours:
            table.books.record(ColoursValued(colours), origin)


class ValueColours(SessionAction):
    """Says what each colour of chip is worth. A blank one is not in use."""

    do: Literal["colours"]
    values: Annotated[dict[Colour, str], Field(max_length=12)]

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        typed = {colour: text for colour, text in self.values.items() if text.strip()}
        return [ColoursValued({colour: above_zero(ledger, text, f"a {colour} chip") for colour, text in typed.items()})]


def _too_late_for(venue: Venue, player: int) -> int | None:
    """The id of the player's hand, if its flop is out. Bets have then been made, even if none is typed yet."""
    live, _ = venue.hands.playing_in(player) or (None, None)
    return live.row.id if live and live.hand.street >= FLOP and len(bettors(live.hand)) >= 2 else None


class BuyIn(SessionAction):
    """Gives players chips. A `missed` one was made earlier and never entered, so it adds no chips now."""

    do: Literal["buy-in"]
    players: Annotated[tuple[int, ...], Field(max_length=MOST_BUYERS)]
    amount: str
    paid: bool
    missed: bool = False

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if not self.missed and ledger.id != venue.books.session_id:
            raise InputError("that night is closed")
        for player in self.players:
            venue.books.people.name(player)  # refuses an unknown one
        if not self.players:
            raise InputError("tick who is buying in")
        amount = above_zero(ledger, self.amount, "the buy-in")
        if not self.missed:
            venue.books.date_the_session()
        kind: MoneyKind = "missed-buy-in" if self.missed else "buy-in"
        return [
            MoneyEntered(kind, player, amount, time.time(), amount * self.paid, after_hand=_too_late_for(venue, player))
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
    entries = [replace(counted, player=own, amount=left), *entries]
    return [replace(entry, cash=entry.amount) for entry in entries] if counted.cash else entries


def _last_hand(venue: Venue, ledger: Ledger, player: int) -> int:
    """The id of the last hand whose chips have left the player's stack. Tables take their hands' ids in any order."""
    records, playing = venue.books.people.records(player), venue.hands.playing_in(player)
    latest = max((last for _, _, last in venue.store.hands_by_table(ledger.id)), default=0)
    table = playing[0].row.table if playing else ledger.session.table_of(ledger.record_of(player))
    unbet = [live.row.id - 1 for live in venue.hands.live if live.row.table == table and not live.hand.has_chips_in]
    return max([min([latest, *unbet]), *(hand for record in records for hand in ledger.tally.won.get(record, ()))])


def _require_as_shown(ledger: Ledger, player: int, shown: int | None, now: int) -> None:
    """A dialog fills in a stack when it opens, and a hand or an amendment may have changed that stack since."""
    if ledger.tracks_stacks and shown not in (None, now):
        name, amount = ledger.people.name(player), ledger.session.stakes.currency.write(now)
        raise InputError(f"{name}'s stack has changed to {amount} since this was opened: check the amounts again")


class CashOut(SessionAction):
    """Each player hands in all their chips. In a closed session, it takes the place of one that was struck out.

    `shown` has the stacks that the page had filled in.
    """

    do: Literal["cash-out"]
    amounts: Annotated[dict[int, str], Field(max_length=50)]
    paid: bool
    shown: Annotated[dict[int, int], Field(max_length=50)] = Field(default_factory=dict)

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if not self.amounts:
            raise InputError("enter what each leaving player has, even if it is 0")
        events, people = [], venue.books.people
        for player, text in {people.person(player): text for player, text in self.amounts.items()}.items():
            name, last = people.name(player), _last_hand(venue, ledger, player)
            playing = venue.hands.playing_in(player) if ledger.id == venue.books.session_id else None
            chips = mid_hand(venue.hands, ledger, player) if playing else MidHand()
            if playing and chips.seat:
                hand, seat = playing[0].hand, playing[1]
                if (hand.bets or posts_of(hand).bomb) and seat in bettors(hand) and hand.is_live(seat):
                    raise InputError(f"{name} is still in the hand being played")
            amount = ledger.session.stakes.currency.read(text, f"the cash-out for {name}")
            entry = MoneyEntered("cash-out", player, amount, time.time(), amount * self.paid, after_hand=last)
            events += _counted(venue, ledger, entry)
            _require_as_shown(ledger, player, self.shown.get(player), max(0, ledger.stack(player) - chips.in_pot))
        return events


class CountStack(VenueAction):
    """Sets a stack to what was counted. During a hand, that is what the player began it with, without any rebuy."""

    do: Literal["count"]
    player: int
    amount: str
    shown: int | None = None

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        ledger, playing = venue.books.ledger(), venue.hands.playing_in(self.player)
        if not (ledger.tracks_stacks or ledger.session.stakes.estimates_stacks):
            raise InputError("stacks are kept only when every bet is entered, or the camera counts the bets")
        amount = ledger.session.stakes.currency.read(self.amount, "the stack")
        seat, _, waiting = mid_hand(venue.hands, ledger, self.player)
        _require_as_shown(ledger, self.player, self.shown, ledger.stack(self.player) - waiting)
        live = playing[0] if playing and seat else None
        total, last = (amount + waiting, live.row.id - 1) if live else (amount, _last_hand(venue, ledger, self.player))
        for entry in _counted(venue, ledger, MoneyEntered("count", self.player, total, time.time(), after_hand=last)):
            venue.books.record(entry, origin)
        if live and seat:
            chips = ev.ChipsSet(live.hand.stakes, live.hand.stacks | {seat: amount})
            venue.table(live.row.table).update_chips(origin, chips)


class ChangeEntry(SessionAction):
    """Corrects or strikes out one entry in the bank. The cash that went with it changes only if `cash` is given."""

    do: Literal["change-entry"]
    entry: Annotated[int, Field(ge=0)]
    amount: str | None = None
    cash: str | None = None
    struck: bool | None = None

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        if self.entry >= len(ledger.session.bank):
            raise InputError("there is no such entry")
        line, read = ledger.session.bank[self.entry], ledger.session.stakes.currency.read
        if self.amount is not None and line.entry.kind == "adjustment":
            raise InputError("strike the adjustment out, then assign the difference again")
        if self.cash is not None and line.entry.kind not in WITH_CASH:
            raise InputError("cash changes hands only at a buy-in or a cash-out: enter any other as a payment")
        amount = line.entry.amount if self.amount is None else read(self.amount)
        cash = line.entry.cash if self.cash is None else read(self.cash.strip() or "0", "the cash")
        player, entered = ledger.people.person(line.entry.player), venue.store.money_seqs(ledger.id)[self.entry]
        if cash and not line.entry.cash and has_paid_since(venue.store, venue.books, ledger, [player], entered):
            since = f"{ledger.people.name(player)} has made or received a payment since, which may be this money"
            raise InputError(f"{since}. If cash changed hands as well, enter it as another payment")
        return [MoneyChanged(self.entry, amount, line.struck if self.struck is None else self.struck, cash)]


class AddSideBet(SessionAction):
    """One player has lost a bet to another. It is paid from their stack, `in_chips`, or else goes on the tab."""

    do: Literal["side-bet"]
    loser: int
    winner: int
    amount: str
    in_chips: bool
    note: Note = ""

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        people, amount = venue.books.people, above_zero(ledger, self.amount, "the bet")
        names = {people.person(player): people.name(player) for player in (self.loser, self.winner)}
        if len(names) < 2:
            raise InputError("a side bet is between two players")
        if self.in_chips:
            if without := [name for player, name in names.items() if not ledger.accounts.of(player).holds_chips]:
                raise InputError(f"{without[0]} has no chips: put the bet on the tab")
            require_chips_to_give(venue, ledger, self.loser, amount)
        loser, winner = map(ledger.record_of, names)
        kind: MoneyKind = "side-bet-in-chips" if self.in_chips else "side-bet"
        return [MoneyEntered(kind, loser, amount, time.time(), payee=winner, note=clean_note(self.note))]


AnyBankAction = SetStakes | ValueColours | BuyIn | CashOut | CountStack | ChangeEntry | AddSideBet
