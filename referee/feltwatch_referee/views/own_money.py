"""One player's part of the ledger, for their own phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.chips.amounts import Currency
from feltwatch_referee.views.ledger import PublicLedger
from feltwatch_referee.views.settlement import PaymentView


@dataclass(frozen=True)
class OwnMoney:
    """What a player is still to pay and to be paid, and `why`. Tonight is left out of that while one `holds_chips`."""

    has_money: bool
    currency: Currency
    bought: int
    holds_chips: bool
    to_pay: list[PaymentView]
    to_receive: list[PaymentView]
    why: str | None


def own_money(ledger: PublicLedger, records: Sequence[int]) -> OwnMoney:
    """`records` are all those of one person."""
    rows = [row for row in ledger.ledger if row.player in records]
    unpaid = [payment for payment in ledger.settlement.payments if not payment.paid]
    why = next((balance.why for balance in ledger.settlement.balances if balance.party in records), None)
    return OwnMoney(
        has_money=ledger.has_money or why is not None,
        currency=ledger.stakes.currency,
        bought=sum(row.bought + row.staked for row in rows),
        holds_chips=any(row.holds_chips or row.is_in_a_tournament for row in rows),
        to_pay=[payment for payment in unpaid if payment.payer in records],
        to_receive=[payment for payment in unpaid if payment.payee in records],
        why=why,
    )
