"""Who owes what and why, and who pays whom. All of it is read from the running tab."""

from collections import Counter
from dataclasses import dataclass, replace

from feltwatch_engine.chips.accounts import Account
from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.chips.payment_apps import AppName
from feltwatch_engine.chips.plan import Plan
from feltwatch_engine.chips.transfers import Transfer
from feltwatch_engine.text import isolated, listing
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.settling import RunningTab
from feltwatch_referee.storage.records import SessionRow
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.amendments import TransferView


@dataclass(frozen=True)
class PaymentView(TransferView):
    """A line of the list. Until it is `paid`, its `amount` is what is left, after what was `part_paid`.

    The `link` opens the payee's payment `app` with that amount.
    """

    paid: bool
    part_paid: int
    app: str | None
    link: str | None


@dataclass(frozen=True)
class Balance:
    """What a party is still to receive over all nights, which is below zero if they owe.

    The `amount` is the sum of the next five: this session's `result`, its `extras`, what they have `paid` in it less
    what they have been paid, what is due to them `as_the_bank`, and the `other_nights`. `rounded_off` is the part of
    it that the list leaves on the tab, and `why` says it all in words.
    """

    party: int
    name: str
    amount: int
    result: int
    extras: int
    paid: int
    as_the_bank: int
    other_nights: int
    rounded_off: int
    why: str = ""


@dataclass(frozen=True)
class Settlement:
    """The tab as one session's page shows it. Once nobody holds chips, `difference` is the cash-outs less the buy-ins.

    There is no `plan` while a closed night is `unbalanced`. While tonight is `unfinished`, the tab holds its results
    only for those who have cashed out. `message` says it all as plain text, once the session's results are known.
    """

    difference: int | None
    plan: str | None
    payments: list[PaymentView]
    balances: list[Balance]
    includes_other_nights: bool
    unfinished: bool
    unbalanced: list[SessionRow]
    rounding: int
    with_host: bool
    message: str = ""


def app_name(venue: Venue, player: int) -> AppName | None:
    saved = venue.settings.app_names.get()
    return next((saved[record] for record in venue.books.people.records(player) if record in saved), None)


def _payment(venue: Venue, ledger: Ledger, plan: Plan, listed: Transfer) -> PaymentView:
    payer, payee, whole = listed
    left, app, name = plan.left_to_pay((payer, payee)), app_name(venue, payee), ledger.people.party_name
    link = app.link(left, ledger.session.stakes.currency) if app and left else None
    about = (not left, whole - left if left else 0, app.app if app and link else None, link)
    return PaymentView(payer, payee, left or whole, name(payer), name(payee), *about)


def subject(party: int, name: str) -> str:
    """A party's name, to begin a sentence with."""
    return "The bank" if party == BANK else name


def _why(balance: Balance, ledger: Ledger, is_decided: bool) -> str:
    """Its amounts add up to what the list has that party pay or receive."""
    write = ledger.session.stakes.currency.write
    if not ledger.accounts.are_balanced:
        banking = ("collects {} from those who have left", "pays out {} to those who have left")
    elif balance.party == BANK:
        banking = ("has paid out {} more than it took in", "holds {} in cash")
    else:
        banking = ("has paid out {} of their own as the bank", "holds {} of the bank's cash")
    own = ledger.accounts.of(balance.party) if is_decided else Account()
    beside = " outside the tournament" * bool(own.staked or own.winnings)
    reasons = (
        (own.staked, "put {} into the tournament", ""),
        (own.tab["prize"], "won a prize of {}", ""),
        (own.tab["knock-outs"], "won {} in bounties", ""),
        (balance.result + own.staked - own.winnings, f"won {{}}{beside}", f"lost {{}}{beside}"),
        (balance.extras, "is due {} for fees and costs", "owes {} for fees and costs"),
        (balance.paid, "has paid {}", "has been paid {}"),
        (balance.as_the_bank, *banking),
        (balance.other_nights, "is due {} from other nights", "owes {} from other nights"),
    )
    told = [(credit if amount > 0 else debt).format(write(abs(amount))) for amount, credit, debt in reasons if amount]
    sentence = f"{subject(balance.party, balance.name)} {listing(told) or 'is square'}."
    if rest := balance.rounded_off:
        sentence += f" Rounding leaves {write(abs(rest))} {'due to them' if rest > 0 else 'still to pay'}."
    return isolated(sentence)


def _balance(ledger: Ledger, tab: RunningTab, party: int, listed: int) -> Balance:
    amount, own = tab.balances[party], tab.by_night.get(ledger.id, Counter())[party]
    account, is_finished = ledger.accounts.of(party), ledger.accounts.are_balanced
    is_decided = party != BANK and (is_finished or party not in tab.undecided)
    if not is_decided:
        result, extras, paid = 0, 0, 0 if is_finished else own - tab.banked * (party == ledger.banker)
    else:
        result, extras, paid = account.result, account.extras, account.tab["payment"]
    if party == ledger.banker and is_finished:
        extras += ledger.accounts.of(BANK).extras
    name, banked = ledger.people.party_name(party), own - result - extras - paid
    balance = Balance(party, name, amount, result, extras, paid, banked, amount - own, amount - listed)
    return replace(balance, why=_why(balance, ledger, is_decided))


def settlement(venue: Venue, ledger: Ledger, tab: RunningTab) -> Settlement:
    plan, listed = tab.plan, Counter[int]()
    for payer, payee, amount in plan.unpaid if plan else ():
        listed.update({payer: -amount, payee: amount})
    balances = [_balance(ledger, tab, p, listed[p]) for p in sorted(tab.balances) if tab.balances[p] or listed[p]]
    accounts = ledger.accounts
    return Settlement(
        difference=None
        if accounts.holding or (accounts.contenders and not accounts.difference)
        else accounts.difference,
        plan=plan.key if plan else None,
        payments=[_payment(venue, ledger, plan, transfer) for transfer in plan.transfers] if plan else [],
        balances=balances,
        includes_other_nights=any(balance.other_nights for balance in balances),
        unfinished=bool(tab.undecided),
        unbalanced=[venue.books.row(session) for session in tab.unbalanced if session != ledger.id],
        rounding=tab.latest.session.rounding,
        with_host=tab.latest.session.settles_with_host,
    )
