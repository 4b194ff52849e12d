"""The night in plain text, for the group's chat."""

from collections.abc import Callable, Iterator, Sequence

from feltwatch_engine.text import isolated, listing, ordinal
from feltwatch_referee.views.settlement import Settlement, subject
from feltwatch_referee.views.standings import Snapshot
from feltwatch_referee.views.tournament import PublicTournament

Write = Callable[[int], str]


def _signed(amount: int, write: Write) -> str:
    return "+" * (amount > 0) + write(amount)


def _results(snapshot: Snapshot, write: Write) -> Iterator[str]:
    for row in snapshot.ledger:
        if row.result is not None and (row.result or row.bought or row.staked or row.extras):
            extras = f" ({_signed(row.extras, write)} in fees and costs)" * bool(row.extras)
            yield f"{row.name} {_signed(row.result, write)}{extras}"
    if high := snapshot.high_hand:
        yield f"That includes the {write(high.prize)} high-hand prize, to {listing(high.holders)} for {high.name}."


def _finishes(tournament: PublicTournament, write: Write) -> Iterator[str]:
    """Of those who won a prize, and of the winner in any case."""
    if tournament.status == "finished":
        yield f"{tournament.name}, {tournament.entries} entries{', with a deal' * bool(tournament.deal)}:"
        for finish in (finish for finish in tournament.finishes if finish.prize or finish.best == 1):
            prize = f" {write(finish.prize)}" if finish.prize else ""
            yield f"{'Joint ' * (finish.best != finish.worst)}{ordinal(finish.best)} {finish.name}{prize}"
        yield ""


def _payments(settlement: Settlement, write: Write) -> Iterator[str]:
    """Each payer's lines come together, followed by the reason for them."""
    unpaid = [payment for payment in settlement.payments if not payment.paid]
    balances = {balance.party: balance for balance in settlement.balances}
    for payer in dict.fromkeys(payment.payer for payment in unpaid):
        for due in (payment for payment in unpaid if payment.payer == payer):
            line = f"{subject(payer, due.payer_name)} pays {due.payee_name} {write(due.amount)}"
            yield f"{line}: {due.link}" if due.link else line
        passed_on = sum(payment.amount for payment in unpaid if payment.payee == payer)
        why = [balances[payer].why] if payer in balances else []
        host = [f"As the host, they collect {write(passed_on)} from the others."] if passed_on else []
        yield f"  {' '.join(why + host)}"


def message(
    snapshot: Snapshot,
    day: str,
    settlement: Settlement,
    in_review: Sequence[int],
    tournaments: Sequence[PublicTournament],
) -> str:
    """`in_review` has the numbers of the hands that wait for it."""
    write = snapshot.stakes.currency.write
    finishes = (line for tournament in tournaments for line in _finishes(tournament, write))
    lines = [f"Poker, {day}", *finishes, *_results(snapshot, write), ""]
    if payments := list(_payments(settlement, write)):
        lines += [f"To settle{', with what is owed from other nights' * settlement.includes_other_nights}:", *payments]
    else:
        lines.append("Nobody has anything to pay now." if settlement.balances else "Nobody owes anything.")
    if left := [f"{own.name} {_signed(own.rounded_off, write)}" for own in settlement.balances if own.rounded_off]:
        lines += ["", f"Left on the tab by rounding to {write(settlement.rounding)}: {', '.join(left)}."]
    if in_review:
        hands = f"hand{'s' * (len(in_review) > 1)} {listing(list(map(str, in_review)))}"
        lines += ["", f"This may change after the review of {hands}."]
    return "\n".join(map(isolated, lines))
