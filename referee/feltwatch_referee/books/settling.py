"""The running tab: the one account of who owes what, over every night in a currency, and the list that settles it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.chips.plan import Plan, Terms, plan_payments
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.store import Store


@dataclass(frozen=True)
class RunningTab:
    """Every notice, message and column that says what someone owes reads it here.

    `balances` is what each party is still to receive, and `by_night` what each session adds to that. Tonight adds
    nothing for those who are `undecided`, whose results are not yet known, but what they have paid off. Its banker
    takes the rest, which is `banked`. There is no `plan`, and there are no balances, while any closed night is
    `unbalanced`. The rounding and the way to settle are those of `latest`.
    """

    latest: Ledger
    balances: Counter[int]
    by_night: dict[int, Counter[int]]
    undecided: set[int]
    banked: int
    plan: Plan | None
    unbalanced: list[int]

    def session_for(self, payment: Transfer, asking: int) -> int:
        """Where a payment is entered. The bank is paid in a night that no player kept it, or else in the one asking."""
        if BANK in payment[:2]:
            return max((night for night, tabs in self.by_night.items() if tabs[BANK]), default=asking)
        return max(self.by_night, default=self.latest.id)


def _nights_in_currency(books: Books, ledger: Ledger) -> list[Ledger]:
    nights = (books.ledger(row.id) for row in books.alike(ledger.id) if not row.is_past)
    return [night for night in nights if night.session.stakes.currency.code == ledger.session.stakes.currency.code]


def _cashed_out(night: Ledger) -> set[int]:
    """With those whose tournament is over for them."""
    entrants = (player for tournament in night.session.tournaments for player in tournament.entries)
    finished = set(map(night.people.person, entrants)) - night.accounts.contenders
    return finished | {night.people.person(entry.player) for entry in night.entries if entry.kind == "cash-out"}


def _had_a_bank(night: Ledger) -> bool:
    """Whether it says who kept the bank last. A cost that is entered before anyone plays does not."""
    is_played_or_chosen = night.tally.points_net or not night.session.banker_is_carried
    return bool(_cashed_out(night) or (night.accounts.are_balanced and is_played_or_chosen))


def _undecided(night: Ledger) -> set[int]:
    """Those who are playing or are still to buy chips. If all have cashed out and it does not balance, everyone."""
    accounts = night.accounts
    if accounts.are_balanced:
        return set()
    to_buy_in = set(map(night.people.person, night.session.present)) - _cashed_out(night)
    if accounts.difference and not accounts.holding:
        return set(accounts.players)
    return {p for p, own in accounts.players.items() if own.holds_chips or own.is_in_a_tournament or p in to_buy_in}


def _so_far(night: Ledger, undecided: Collection[int], carried: Mapping[int, int]) -> Counter[int]:
    """What an unfinished night adds to the balances, before its banker takes up what is left.

    For anyone undecided it adds only what they have paid of an older debt, or been paid of an older credit.
    """
    person, listed, other = night.people.person, Counter[int](), Counter[int]()
    for entry in night.payments:
        certain = set(map(person, entry.for_other_nights)) - {night.banker}  # whose lines may be the bank's
        for party, amount in ((person(entry.player), entry.amount), (person(entry.payee), -entry.amount)):
            (listed if party in certain else other)[party] += amount
    added = Counter({party: amount for party, amount in night.tabs.items() if party not in undecided})
    for party in [*undecided, BANK] if night.banker == BANK else undecided:
        to_settle = -carried.get(party, 0) - listed[party]
        added[party] = listed[party] + sorted((0, other[party], to_settle))[1]
    return added


def _payments(night: Ledger) -> list[tuple[str, Transfer]]:
    def party(record: int) -> int:
        return night.banker if record == BANK else night.people.person(record)

    return [(entry.plan, Transfer(party(entry.player), party(entry.payee), entry.amount)) for entry in night.payments]


def running_tab(books: Books, session: int) -> RunningTab:
    """The tab in that session's currency. It is the same whichever of its sessions asks. A past night is on no tab."""
    if books.row(session).is_past:
        return RunningTab(books.ledger(session), Counter(), {}, set(), 0, None, [])
    every = _nights_in_currency(books, books.ledger(session))
    nights, latest = [night for night in every if night.accounts.movements], every[-1]
    balances, undecided, banked = Counter[int](), set[int](), 0
    by_night = {night.id: night.tabs for night in nights}
    if unbalanced := [night.id for night in nights if books.row(night.id).closed and not night.accounts.are_balanced]:
        return RunningTab(latest, balances, by_night, undecided, banked, None, unbalanced)
    host = latest.banker
    for night in nights:
        if not night.accounts.are_balanced:
            undecided = _undecided(night)
            by_night[night.id] = _so_far(night, undecided, balances)
            banked = -by_night[night.id].total()
            by_night[night.id][night.banker] += banked
        if _had_a_bank(night):
            host = night.banker
        balances.update(by_night[night.id])
    terms = Terms(latest.session.rounding, host if latest.session.settles_with_host else None)
    plan = plan_payments(balances, [payment for night in nights for payment in _payments(night)], terms)
    return RunningTab(latest, balances, by_night, undecided, banked, plan, [])


def has_paid_since(store: Store, books: Books, ledger: Ledger, people: Collection[int], seq: int) -> bool:
    """Whether any of these people has made or received a payment on the tab since that place in the log.

    One with the bank may have been entered in an earlier night.
    """
    for night in _nights_in_currency(books, ledger):
        if not any(night.id >= ledger.id or BANK in (entry.player, entry.payee) for entry in night.payments):
            continue
        for entered, line in zip(store.money_seqs(night.id), night.session.bank, strict=True):
            parties = map(books.people.person, (line.entry.player, line.entry.payee))
            if entered > seq and line.entry.kind == "payment" and not line.struck and any(p in people for p in parties):
                return True
    return False
