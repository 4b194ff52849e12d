"""What the host enters about the night's money. Amounts arrive as typed."""

import time
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from feltwatch_engine.chips.bank import BANK, MoneyChanged, MoneyEntered, difference
from feltwatch_engine.chips.pots import share_out
from feltwatch_engine.chips.stakes import Depth, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Limit
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.bets import bettors
from feltwatch_engine.session import BankerChosen, StakesChosen
from feltwatch_engine.text import listing
from feltwatch_referee.actions.base import TableAction
from feltwatch_referee.currencies import find_currency
from feltwatch_referee.journal import Journal
from feltwatch_referee.ledger import Books
from feltwatch_referee.storage.store import Origin

BankEvents = list[MoneyEntered | MoneyChanged | BankerChosen]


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


class BankAction(TableAction):
    """An action on one session's bank. A closed session's money can still be corrected and paid."""

    session: Annotated[int, Field(ge=1, lt=2**62)] | None = None

    def events(self, journal: Journal, books: Books) -> BankEvents:
        raise NotImplementedError

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        for event in self.events(journal, journal.books(self.session)):
            journal.record(event, origin, self.session)

    def _require_open(self, journal: Journal) -> None:
        if self.session not in (None, journal.session_id):
            raise InputError("that session is closed")


def _name(journal: Journal, player: int) -> str:
    if player not in journal.names:
        raise InputError("there is no such player")
    return journal.names[player]


def _above_zero(books: Books, text: str, what: str) -> int:
    if not (amount := books.session.stakes.currency.read(text, what)):
        raise InputError(f"{what} must be above zero")
    return amount


def _fixing_stack(journal: Journal, books: Books, entry: MoneyEntered) -> MoneyEntered:
    unsettled = [
        record["id"]
        for record in journal.store.records(journal.session_id)
        if record.get("depth") == "actions" and record["status"] != "void" and not record.get("net")
    ]
    if journal.live and entry.kind == "cash-out":
        unsettled.append(journal.live.row.id)
    return replace(entry, won=sum(books.tally.won.get(entry.player, {}).values()), unsettled=tuple(unsettled))


class BuyIn(BankAction):
    """Gives players chips. A `missed` one was made earlier and never entered, so it adds no chips now."""

    do: Literal["buy-in"]
    players: Annotated[tuple[int, ...], Field(max_length=50)]
    amount: str
    paid: bool
    missed: bool = False

    def events(self, journal: Journal, books: Books) -> BankEvents:
        if not self.missed:
            self._require_open(journal)
        for player in self.players:
            _name(journal, player)  # refuses an unknown one
        if not self.players:
            raise InputError("tick who is buying in")
        amount = _above_zero(books, self.amount, "the buy-in")
        return [
            MoneyEntered("missed-buy-in" if self.missed else "buy-in", player, amount, time.time(), self.paid)
            for player in dict.fromkeys(self.players)
        ]


class CashOut(BankAction):
    """Each player hands in all their chips."""

    do: Literal["cash-out"]
    amounts: Annotated[dict[int, str], Field(max_length=50)]
    paid: bool

    def events(self, journal: Journal, books: Books) -> BankEvents:
        self._require_open(journal)
        if not self.amounts:
            raise InputError("enter what each leaving player has, even if it is 0")
        hand = journal.live.hand if journal.live else None
        events: BankEvents = []
        for player, text in self.amounts.items():
            name = _name(journal, player)
            if hand and hand.bets and any(seat.player == player and hand.is_live(seat) for seat in bettors(hand)):
                raise InputError(f"{name} is still in the hand being played")
            amount = books.session.stakes.currency.read(text, f"the cash-out for {name}")
            entry = MoneyEntered("cash-out", player, amount, time.time(), self.paid)
            events.append(_fixing_stack(journal, books, entry))
        return events


class CountStack(TableAction):
    """Sets a stack to what was counted. During a hand, that is what the player began the hand with."""

    do: Literal["count"]
    player: int
    amount: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        books, name = journal.books(), _name(journal, self.player)
        if not books.tracks_stacks:
            raise InputError("stacks are kept only when every action is entered")
        if self.player not in books.accounts or not books.accounts[self.player].holds_chips:
            raise InputError(f"{name} has no chips to count: enter a buy-in")
        amount = books.session.stakes.currency.read(self.amount, "the stack")
        journal.record(_fixing_stack(journal, books, MoneyEntered("count", self.player, amount, time.time())), origin)
        if live := journal.live:
            counted = {seat.number: amount for seat in live.hand.seats.values() if seat.player == self.player}
            journal.follow_table(ev.ChipsSet(live.hand.stakes, live.hand.stacks | counted), origin)


class ChangeEntry(BankAction):
    """Corrects or strikes out one entry in the bank."""

    do: Literal["change-entry"]
    entry: Annotated[int, Field(ge=0)]
    amount: str | None = None
    paid: bool | None = None
    struck: bool | None = None

    def events(self, journal: Journal, books: Books) -> BankEvents:
        if self.entry >= len(books.session.bank):
            raise InputError("there is no such entry")
        line = books.session.bank[self.entry]
        if self.amount is not None and line.entry.kind == "adjustment":
            raise InputError("strike the adjustment out, then assign the difference again")
        amount = line.entry.amount if self.amount is None else books.session.stakes.currency.read(self.amount)
        paid = line.entry.paid if self.paid is None else self.paid
        return [MoneyChanged(self.entry, amount, paid, line.struck if self.struck is None else self.struck)]


def require_cashed_out(journal: Journal, books: Books) -> None:
    if holding := [journal.names[player] for player, account in books.accounts.items() if account.holds_chips]:
        raise InputError(f"cash out {listing(holding)} first")


class AssignDifference(BankAction):
    """Gives the gap between cash-outs and buy-ins to one player, or spreads it over all who played for chips."""

    do: Literal["assign-difference"]
    player: int | None = None

    def events(self, journal: Journal, books: Books) -> BankEvents:
        require_cashed_out(journal, books)
        if not (excess := difference(books.accounts)):
            raise InputError("the cash-outs already equal the buy-ins")
        players = [player for player, account in books.accounts.items() if account.bought or account.cashed]
        chosen = players or list(books.accounts) if self.player is None else [self.player]
        shares = share_out(abs(excess), [_name(journal, player) for player in chosen]).values()
        return [
            MoneyEntered("adjustment", player, -share if excess > 0 else share, time.time())
            for player, share in zip(chosen, shares, strict=True)
            if share
        ]


class RecordPayment(BankAction):
    do: Literal["payment"]
    payer: int
    payee: int
    amount: str

    def events(self, journal: Journal, books: Books) -> BankEvents:
        if len({party == BANK or _name(journal, party) for party in (self.payer, self.payee)}) < 2:
            raise InputError("a payment goes from one party to another")
        amount = _above_zero(books, self.amount, "the payment")
        return [MoneyEntered("payment", self.payer, amount, time.time(), paid=True, payee=self.payee)]


class ChooseBanker(BankAction):
    do: Literal["banker"]
    player: int

    def events(self, journal: Journal, books: Books) -> BankEvents:
        if self.player != BANK:
            _name(journal, self.player)
        return [BankerChosen(self.player)]


class CloseSession(TableAction):
    """Ends the night, once every hand is settled and the books balance."""

    do: Literal["close-session"]

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if journal.live:
            raise InputError(f"hand {journal.live.row.number} is still being played: book it or void it first")
        if waiting := [str(record["number"]) for record in journal.store.needing_review(journal.session_id)]:
            raise InputError(f"settle the hands that need review first: {', '.join(waiting)}")
        books = journal.books()
        require_cashed_out(journal, books)
        if excess := difference(books.accounts):
            gap = f"{books.session.stakes.currency.write(abs(excess))} {'more' if excess > 0 else 'less'}"
            raise InputError(f"the cash-outs come to {gap} than the buy-ins: assign or spread the difference first")
        journal.start_next_session(origin)


AnyBankAction = (
    SetStakes | BuyIn | CashOut | CountStack | ChangeEntry | AssignDifference | RecordPayment | ChooseBanker
    | CloseSession
)  # fmt: skip
