"""What the host does at the end of a night: balance the books, add the extras, tick off payments, and close."""

import time
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.accounts import even_shares
from feltwatch_engine.chips.bank import BANK, ChipsStayed, MoneyEntered
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.session import BankerChosen, RoundingChosen, SessionEvent
from feltwatch_engine.text import listing
from feltwatch_referee.books.amendments import changes, chips_before
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.settling import settling
from feltwatch_referee.storage.lines import chips_in
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id, SessionAction, TableAction, above_zero, party_name
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.people_actions import clean_name

_LONGEST_NOTE = 40  # characters: what a cost was for, in a few words


def _require_cashed_out(journal: Journal, books: Books) -> None:
    if holding := [journal.people.name(p) for p, account in books.accounts.players.items() if account.holds_chips]:
        raise InputError(f"cash out {listing(holding)} first")


class SettleByCount(SessionAction):
    """Gives up on the bets of every hand that was booked without them. The counted chips then say who won what."""

    do: Literal["settle-by-count"]

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        waiting = [record["id"] for record in journal.store.needing_review(journal.books(self.session).id)]
        if not (unbet := [hand for hand in waiting if journal.store.summary(hand).lacks_bets]):
            raise InputError("no hand is waiting for its bets")
        for hand in unbet:
            journal.append(journal.load(hand), [ev.BettingDropped()], origin)


class SayWhereChipsAre(TableAction):
    """Says whether an `amended` hand's chips were `moved` between the stacks. If not, the difference is owed."""

    do: Literal["amended-chips"]
    amended: Id
    moved: bool

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        row = journal.load(self.amended).row
        stayed = journal.books(row.session).session.stayed.get(row.id)
        if self.moved == (stayed is None):
            return
        if not journal.stacks_are_free(row) and row.session == journal.session_id:
            raise InputError("the stacks are in play: say so again after this hand")
        if stayed:
            if not stayed.owed:
                raise InputError(f"hand {row.number} has left no debt")
            journal.record(ChipsStayed(row.id, None, {}), origin, row.session)
            return
        bookings = [booking for booking in journal.store.bookings(row.session) if booking.hand == row.id]
        if not bookings or (pushed := chips_before(bookings)) is None or journal.store.record(row.id) is None:
            raise InputError(f"no amendment has moved the chips of hand {row.number}")
        owed = changes(pushed, chips_in(journal.store.lines(row.id)))
        journal.record(ChipsStayed(row.id, pushed, owed), origin, row.session)


class AssignDifference(SessionAction):
    """Gives the gap between cash-outs and buy-ins to one player, or spreads it over all who played for chips."""

    do: Literal["assign-difference"]
    player: int | None = None

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        _require_cashed_out(journal, books)
        if not (excess := books.accounts.difference):
            raise InputError("the cash-outs already equal the buy-ins")
        if self.player is not None:
            journal.people.name(self.player)  # refuses an unknown one
        accounts = books.accounts.players
        players = [player for player, account in accounts.items() if account.bought or account.tab["cash-out"]]
        chosen = players or list(accounts) if self.player is None else [self.player]
        if not chosen:
            raise InputError("nobody has played for chips: strike out the rake")
        return [
            MoneyEntered("adjustment", books.record_of(player), -share if excess > 0 else share, time.time())
            for player, share in even_shares(abs(excess), chosen).items()
            if share
        ]


class AddExtra(SessionAction):
    """Adds what is owed `to` someone beside the poker: the rake, a fee from each of `among`, or a cost they share."""

    do: Literal["extra"]
    kind: Literal["rake", "fee", "cost"]
    to: int
    amount: str
    among: Annotated[tuple[int, ...], Field(max_length=50)] = ()
    note: Annotated[str, Field(max_length=_LONGEST_NOTE)] = ""

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        party_name(journal, self.to)  # refuses an unknown one
        for player in self.among:
            journal.people.name(player)
        among = () if self.kind == "rake" else tuple(dict.fromkeys(map(books.record_of, self.among)))
        if self.kind != "rake" and not among:
            raise InputError("tick who pays it")
        amount, note = above_zero(books, self.amount, f"the {self.kind}"), self.note.strip() and clean_name(self.note)
        return [MoneyEntered(self.kind, books.record_of(self.to), amount, time.time(), among=among, note=note)]


def _payment(transfer: Transfer, plan: str = "") -> MoneyEntered:
    return MoneyEntered("payment", transfer.payer, transfer.amount, time.time(), True, transfer.payee, plan=plan)


class TickPayments(SessionAction):
    """Ticks off the payment between two parties on one list of who pays whom, or with no parties all of them."""

    do: Literal["paid"]
    plan: str
    parties: tuple[int, int] | None = None

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        tab = settling(journal.keeper, journal.books(self.session).id)
        if tab.plan is None or tab.plan.key != self.plan:
            raise InputError("who pays whom has changed since this screen was drawn: look again")
        if self.parties and all(transfer[:2] != self.parties for transfer in tab.plan.transfers):
            raise InputError("that payment is not on the list")
        for transfer in tab.plan.unpaid:
            if self.parties in (None, transfer[:2]):
                journal.record(_payment(transfer, self.plan), origin, tab.session)


class RecordPayment(SessionAction):
    """Enters a payment that is not on the list, such as a part of one."""

    do: Literal["payment"]
    payer: int
    payee: int
    amount: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        books = journal.books(self.session)
        if len({party == BANK or party_name(journal, party) for party in (self.payer, self.payee)}) < 2:
            raise InputError("a payment goes from one party to another")
        transfer = Transfer(self.payer, self.payee, above_zero(books, self.amount, "the payment"))
        journal.record(_payment(transfer), origin, settling(journal.keeper, books.id).session)


class ChooseBanker(SessionAction):
    do: Literal["banker"]
    player: int

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        party_name(journal, self.player)  # refuses an unknown one
        return [BankerChosen(books.record_of(self.player))]


class ChooseRounding(SessionAction):
    """Sets the unit that payments are rounded to. A blank one is exact."""

    do: Literal["rounding"]
    unit: str

    def events(self, journal: Journal, books: Books) -> Sequence[SessionEvent]:
        return [RoundingChosen(above_zero(books, self.unit, "the unit") if self.unit.strip() else 1)]


class CloseSession(TableAction):
    """Ends the night, once every hand is settled and the books balance."""

    do: Literal["close-session"]

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if journal.live:
            raise InputError(f"hand {journal.live.row.number} is still being played: book it or void it first")
        if waiting := [str(record["number"]) for record in journal.store.needing_review(journal.session_id)]:
            raise InputError(f"settle the hands that need review first: {', '.join(waiting)}")
        books = journal.books()
        _require_cashed_out(journal, books)
        if excess := books.accounts.difference:
            gap = f"{books.session.stakes.currency.write(abs(excess))} {'more' if excess > 0 else 'less'}"
            raise InputError(f"the cash-outs come to {gap} than the buy-ins: assign or spread the difference first")
        journal.start_next_session(origin)


AnySettlingAction = (
    SettleByCount | SayWhereChipsAre | AssignDifference | AddExtra | TickPayments | RecordPayment | ChooseBanker
    | ChooseRounding | CloseSession
)  # fmt: skip
