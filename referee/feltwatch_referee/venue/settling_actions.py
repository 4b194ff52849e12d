"""What the host does at the end of a night: balance the books, add the extras, tick off payments, and close."""

import time
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.accounts import even_shares
from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.session_events import BankerChosen, ChipsStayed, MoneyEntered, RoundingChosen, SessionEvent
from feltwatch_engine.text import listing
from feltwatch_referee.books.amendments import changes, chips_before
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import settling
from feltwatch_referee.storage.lines import chips_in
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id
from feltwatch_referee.table.line_up_actions import clean_name
from feltwatch_referee.venue.actions import SessionAction, VenueAction, above_zero, require_no_hand
from feltwatch_referee.venue.next_session import start_next_session
from feltwatch_referee.venue.venue import Venue

_LONGEST_NOTE = 40  # characters: what a cost was for, in a few words


def _require_cashed_out(venue: Venue, ledger: Ledger) -> None:
    if holding := [venue.books.people.name(p) for p, account in ledger.accounts.players.items() if account.holds_chips]:
        raise InputError(f"cash out {listing(holding)} first")


class SettleByCount(SessionAction):
    """Gives up on the bets of every hand that was booked without them. The counted chips then say who won what."""

    do: Literal["settle-by-count"]

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        waiting = [record["id"] for record in venue.store.needing_review(venue.books.ledger(self.session).id)]
        if not (unbet := [hand for hand in waiting if venue.store.summary(hand).lacks_bets]):
            raise InputError("no hand is waiting for its bets")
        for hand in unbet:
            venue.hands.append(venue.hands.load(hand), [ev.BettingDropped()], origin)


class SayWhereChipsAre(VenueAction):
    """Says whether an `amended` hand's chips were `moved` between the stacks. If not, the difference is owed."""

    do: Literal["amended-chips"]
    amended: Id
    moved: bool

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        row = venue.hands.load(self.amended).row
        stayed = venue.books.ledger(row.session).session.stayed.get(row.id)
        if self.moved == (stayed is None):
            return
        if not venue.hands.stacks_are_free(row) and row.session == venue.books.session_id:
            raise InputError("the stacks are in play: say so again after this hand")
        if stayed:
            if not stayed.owed:
                raise InputError(f"hand {row.number} has left no debt")
            venue.books.record(ChipsStayed(row.id, None, {}), origin, row.session)
            return
        bookings = [booking for booking in venue.store.bookings(row.session) if booking.hand == row.id]
        if not bookings or (pushed := chips_before(bookings)) is None or venue.store.record(row.id) is None:
            raise InputError(f"no amendment has moved the chips of hand {row.number}")
        owed = changes(pushed, chips_in(venue.store.lines(row.id)))
        venue.books.record(ChipsStayed(row.id, pushed, owed), origin, row.session)


class AssignDifference(SessionAction):
    """Gives the gap between cash-outs and buy-ins to one player, or spreads it over all who played for chips."""

    do: Literal["assign-difference"]
    player: int | None = None

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        _require_cashed_out(venue, ledger)
        if not (excess := ledger.accounts.difference):
            raise InputError("the cash-outs already equal the buy-ins")
        if self.player is not None:
            venue.books.people.name(self.player)  # refuses an unknown one
        accounts = ledger.accounts.players
        players = [player for player, account in accounts.items() if account.bought or account.tab["cash-out"]]
        chosen = players or list(accounts) if self.player is None else [self.player]
        if not chosen:
            raise InputError("nobody has played for chips: strike out the rake")
        return [
            MoneyEntered("adjustment", ledger.record_of(player), -share if excess > 0 else share, time.time())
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

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        venue.books.people.party_name(self.to)  # refuses an unknown one
        for player in self.among:
            venue.books.people.name(player)
        among = () if self.kind == "rake" else tuple(dict.fromkeys(map(ledger.record_of, self.among)))
        if self.kind != "rake" and not among:
            raise InputError("tick who pays it")
        amount, note = above_zero(ledger, self.amount, f"the {self.kind}"), self.note.strip() and clean_name(self.note)
        return [MoneyEntered(self.kind, ledger.record_of(self.to), amount, time.time(), among=among, note=note)]


def _payment(transfer: Transfer, plan: str = "") -> MoneyEntered:
    return MoneyEntered("payment", transfer.payer, transfer.amount, time.time(), True, transfer.payee, plan=plan)


class TickPayments(SessionAction):
    """Ticks off the payment between two parties on one list of who pays whom, or with no parties all of them."""

    do: Literal["paid"]
    plan: str
    parties: tuple[int, int] | None = None

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        tab = settling(venue.books, venue.books.ledger(self.session).id)
        if tab.plan is None or tab.plan.key != self.plan:
            raise InputError("who pays whom has changed since this screen was drawn: look again")
        if self.parties and all(transfer[:2] != self.parties for transfer in tab.plan.transfers):
            raise InputError("that payment is not on the list")
        for transfer in tab.plan.unpaid:
            if self.parties in (None, transfer[:2]):
                venue.books.record(_payment(transfer, self.plan), origin, tab.session)


class RecordPayment(SessionAction):
    """Enters a payment that is not on the list, such as a part of one."""

    do: Literal["payment"]
    payer: int
    payee: int
    amount: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        ledger = venue.books.ledger(self.session)
        if len({party == BANK or venue.books.people.party_name(party) for party in (self.payer, self.payee)}) < 2:
            raise InputError("a payment goes from one party to another")
        transfer = Transfer(self.payer, self.payee, above_zero(ledger, self.amount, "the payment"))
        venue.books.record(_payment(transfer), origin, settling(venue.books, ledger.id).session)


class ChooseBanker(SessionAction):
    do: Literal["banker"]
    player: int

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        venue.books.people.party_name(self.player)  # refuses an unknown one
        return [BankerChosen(ledger.record_of(self.player))]


class ChooseRounding(SessionAction):
    """Sets the unit that payments are rounded to. A blank one is exact."""

    do: Literal["rounding"]
    unit: str

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        return [RoundingChosen(above_zero(ledger, self.unit, "the unit") if self.unit.strip() else 1)]


class CloseSession(VenueAction):
    """Ends the night, once every hand is settled and the books balance."""

    do: Literal["close-session"]

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        for table in venue.tables:
            require_no_hand(table)
        if waiting := [str(record["number"]) for record in venue.store.needing_review(venue.books.session_id)]:
            raise InputError(f"settle the hands that need review first: {', '.join(waiting)}")
        ledger = venue.books.ledger()
        _require_cashed_out(venue, ledger)
        if excess := ledger.accounts.difference:
            gap = f"{ledger.session.stakes.currency.write(abs(excess))} {'more' if excess > 0 else 'less'}"
            raise InputError(f"the cash-outs come to {gap} than the buy-ins: assign or spread the difference first")
        start_next_session(venue, origin)


AnySettlingAction = (
    SettleByCount | SayWhereChipsAre | AssignDifference | AddExtra | TickPayments | RecordPayment | ChooseBanker
    | ChooseRounding | CloseSession
)  # fmt: skip
