"""What the host does at the end of a night: balance the books, add the extras, tick off payments, and close."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.accounts import even_shares
from feltwatch_engine.chips.transfers import Transfer, fewest_transfers
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.session_events import (
    BankerChosen,
    ChipsAmended,
    MoneyEntered,
    RoundingChosen,
    SessionEvent,
    SettlingChosen,
)
from feltwatch_engine.text import listing
from feltwatch_referee.books.amendments import left_on_the_tab, other_way
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import RunningTab, running_tab
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id
from feltwatch_referee.venue.actions import Note, SessionAction, VenueAction, above_zero, clean_note, require_no_hand
from feltwatch_referee.venue.next_session import start_next_session
from feltwatch_referee.venue.venue import Venue

EARLIEST_DAY = date(1980, 1, 1)  # anything before it is a slip in typing the year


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
    """Says whether what an `amended` hand calls for was paid by chips that `moved`. If not, it goes on the tab."""

    do: Literal["amended-chips"]
    amended: Id
    moved: bool

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        row = venue.hands.load(self.amended).row
        ledger = venue.books.ledger(row.session)
        if (chips := ledger.session.amended.get(row.id)) is None or venue.store.record(row.id) is None:
            raise InputError(f"no amendment has changed the chips of hand {row.number}")
        if self.moved == (not (owed := left_on_the_tab(ledger, chips))):
            return
        if (way := other_way(venue.store, venue.books, ledger, chips)) is None:
            raise InputError("chips have been counted or money has been paid since then, so that can no longer change")
        if chips.in_stacks and row.session == venue.books.session_id and not venue.hands.stacks_are_free(row):
            raise InputError("the stacks are in play: say so again after this hand")
        if way == "restate":
            venue.books.record(ChipsAmended(replace(chips, moved=self.moved)), origin, row.session)
            return
        for payer, payee, amount in fewest_transfers(owed):
            giver, taker = ledger.record_of(payer), ledger.record_of(payee)
            entry = MoneyEntered("amendment-in-chips", giver, amount, time.time(), payee=taker, hand=row.id)
            venue.books.record(entry, origin, row.session)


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
    note: Note = ""

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        venue.books.people.party_name(self.to)  # refuses an unknown one
        for player in self.among:
            venue.books.people.name(player)
        among = () if self.kind == "rake" else tuple(dict.fromkeys(map(ledger.record_of, self.among)))
        if self.kind != "rake" and not among:
            raise InputError("tick who pays it")
        amount, note = above_zero(ledger, self.amount, f"the {self.kind}"), clean_note(self.note)
        return [MoneyEntered(self.kind, ledger.record_of(self.to), amount, time.time(), among=among, note=note)]


def _enter_payment(venue: Venue, tab: RunningTab, payment: Transfer, session: int, origin: Origin) -> None:
    """A payment that is all or part of one on the list is marked so, which keeps the list as it is."""
    key = tab.plan.key if tab.plan and payment.amount <= tab.plan.left_to_pay(payment[:2]) else ""
    entry = MoneyEntered("payment", payment.payer, payment.amount, time.time(), payee=payment.payee, plan=key)
    undecided = tuple(party for party in payment[:2] if key and party in tab.undecided)
    venue.books.record(replace(entry, for_other_nights=undecided), origin, tab.session_for(payment, session))


class TickPayments(SessionAction):
    """Ticks off the payment between two parties on one list of who pays whom, or with no parties all of them."""

    do: Literal["paid"]
    plan: str
    parties: tuple[int, int] | None = None

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        tab = running_tab(venue.books, session := venue.books.ledger(self.session).id)
        if tab.plan is None or tab.plan.key != self.plan:
            raise InputError("who pays whom has changed since this screen was drawn: look again")
        if self.parties and all(transfer[:2] != self.parties for transfer in tab.plan.transfers):
            raise InputError("that payment is not on the list")
        for transfer in tab.plan.unpaid:
            if self.parties in (None, transfer[:2]):
                _enter_payment(venue, tab, transfer, session, origin)


class RecordPayment(SessionAction):
    """Enters a payment of any size, such as a part of one on the list."""

    do: Literal["payment"]
    payer: int
    payee: int
    amount: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        ledger, people = venue.books.ledger(self.session), venue.books.people
        for party in (self.payer, self.payee):
            people.party_name(party)  # refuses an unknown one
        if (payer := people.person(self.payer)) == (payee := people.person(self.payee)):
            raise InputError("a payment goes from one party to another")
        payment = Transfer(payer, payee, above_zero(ledger, self.amount, "the payment"))
        _enter_payment(venue, running_tab(venue.books, ledger.id), payment, ledger.id, origin)


class ChooseBanker(SessionAction):
    do: Literal["banker"]
    player: int

    def events(self, venue: Venue, ledger: Ledger) -> Sequence[SessionEvent]:
        venue.books.people.party_name(self.player)  # refuses an unknown one
        return [BankerChosen(ledger.record_of(self.player))]


class ChooseRounding(SessionAction):
    """Sets the unit that the tab's payments are rounded to. A blank one is exact."""

    do: Literal["rounding"]
    unit: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        latest = running_tab(venue.books, venue.books.ledger(self.session).id).latest
        unit = above_zero(latest, self.unit, "the unit") if self.unit.strip() else 1
        venue.books.record(RoundingChosen(unit), origin, latest.id)


class ChooseHowToSettle(SessionAction):
    """Says whether everyone settles with the host, or else in the fewest payments."""

    do: Literal["settle-with-host"]
    on: bool

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        latest = running_tab(venue.books, venue.books.ledger(self.session).id).latest
        venue.books.record(SettlingChosen(self.on), origin, latest.id)


class SetDate(SessionAction):
    do: Literal["date"]
    day: date

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        if not EARLIEST_DAY <= self.day <= date.fromtimestamp(time.time()) + timedelta(days=366):
            raise InputError(f"{self.day.year} cannot be the year of a night's play: check the date")
        venue.books.set_day(venue.books.ledger(self.session).id, self.day)


class CloseSession(VenueAction):
    """Ends the night, once every hand is settled and the books balance."""

    do: Literal["close-session"]

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        if venue.books.session().tournament_tables:
            raise InputError("the tournament is not over: finish it or cancel it first")
        for table in venue.tables:
            require_no_hand(table)
        if waiting := [str(record["number"]) for record in venue.store.needing_review(venue.books.session_id)]:
            raise InputError(f"settle the hands that need review first: hand {', '.join(waiting)}")
        ledger = venue.books.ledger()
        _require_cashed_out(venue, ledger)
        if excess := ledger.accounts.difference:
            gap = f"{ledger.session.stakes.currency.write(abs(excess))} {'more' if excess > 0 else 'less'}"
            raise InputError(f"the cash-outs come to {gap} than the buy-ins: assign or spread the difference first")
        start_next_session(venue, origin)


AnySettlingAction = (
    SettleByCount | SayWhereChipsAre | AssignDifference | AddExtra | TickPayments | RecordPayment | ChooseBanker
    | ChooseRounding | ChooseHowToSettle | SetDate | CloseSession
)  # fmt: skip
