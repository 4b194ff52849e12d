"""A session's points and money as pages show them. Amounts are minor units."""

from collections import defaultdict
from dataclasses import asdict
from fractions import Fraction
from itertools import groupby, pairwise

from feltwatch_engine.chips.bank import BANK, Account, balances, difference, round_to_zero_sum
from feltwatch_engine.chips.transfers import fewest_transfers
from feltwatch_referee.journal import Journal
from feltwatch_referee.ledger import CHIPS, POINTS, POINTS_NET, Books
from feltwatch_referee.storage.store import Json

_CHARTED_HANDS = 300
_STAYS_UP = 12 * 3600  # seconds
_Step = tuple[float, str, list[tuple[int, str, Fraction]]]  # when, its label, and player, unit and amount


def _name(journal: Journal, party: int) -> str:
    return "the bank" if party == BANK else journal.names[party]


def standings(journal: Journal, session: int) -> list[Json]:
    books = journal.books(session)
    present = books.session.seated.values() if session == journal.session_id else ()
    rows = []
    for player in dict.fromkeys((*present, *books.tally.points, *books.accounts)):
        points, account = books.tally.points.get(player, 0), books.accounts.get(player, Account())
        row = {"player": player, "name": journal.names[player], "points": str(points)}
        rows.append(
            row
            | {"hands": books.tally.scoring_hands[player], "result": books.result(player) if books.has_money else None}
            | {key: getattr(account, key) for key in ("bought", "cashed", "holds_chips", "for_points")}
            | {"stack": account.stack if account.holds_chips and books.tracks_stacks else None}
            | {"corrections": account.adjusted + (0 if account.holds_chips else account.stack)}
        )
    return sorted(rows, key=lambda row: (-(row["result"] or 0), -Fraction(row["points"])))


def _settlement(journal: Journal, books: Books) -> Json:
    """Transfers are listed only once the books balance."""
    holding = any(account.holds_chips for account in books.accounts.values())
    excess = None if holding else difference(books.accounts)
    transfers = fewest_transfers(balances(books.accounts, books.session.banker)) if excess == 0 else ()
    return {
        "difference": excess,
        "transfers": [
            transfer._asdict() | {"from": _name(journal, transfer.payer), "to": _name(journal, transfer.payee)}
            for transfer in transfers
        ],
    }


def entries(journal: Journal, books: Books) -> list[Json]:
    return [
        {key: getattr(line.entry, key) for key in ("kind", "amount", "paid", "time")}
        | {"entry": number, "name": _name(journal, line.entry.player), "struck": line.struck}
        | {"to": _name(journal, line.entry.payee) if line.entry.kind == "payment" else None}
        | {"was": line.first.amount if line.first.amount != line.entry.amount else None}
        for number, line in enumerate(books.session.bank)
    ]


def _amendments(journal: Journal, session: int) -> list[Json]:
    """Each time that a booked hand's result was changed, and by how much."""
    trace = []
    for _, bookings in groupby(journal.store.bookings(session), key=lambda booking: booking.hand):
        for before, after in pairwise(bookings):
            changes = [
                {"name": journal.names[player], "unit": unit, "by": str(change)}
                for player, unit in sorted(before.lines.keys() | after.lines.keys())
                if unit != POINTS_NET
                if (change := after.lines.get((player, unit), 0) - before.lines.get((player, unit), 0))
            ]
            if changes:
                trace.append({"hand": after.hand, "number": after.number, "time": after.time, "changes": changes})
    return sorted(trace, key=lambda amendment: amendment["time"])


def _hand_steps(journal: Journal, session: int) -> list[_Step]:
    """The hands before the last few hundred are one step."""
    last, tally = journal.store.last_hand(session), journal.books(session).tally
    skipped = max(0, (last.number if last else 0) - _CHARTED_HANDS)
    rows = journal.store.ledger(session, skipped)
    steps: list[_Step] = [
        (opened, f"Hand {number}", [(row.player, row.unit, row.amount) for row in own])
        for (number, opened), own in groupby(rows, key=lambda row: (row.number, row.opened))
    ]
    if not skipped:
        return steps
    chips = {player: Fraction(sum(won.values())) for player, won in tally.won.items()}
    earlier = {POINTS: dict(tally.points), POINTS_NET: dict(tally.points_net), CHIPS: chips}
    for row in rows:
        earlier[row.unit][row.player] -= row.amount
    sums = [(player, unit, amount) for unit, totals in earlier.items() for player, amount in totals.items()]
    return [(0.0, f"Hands 1 to {skipped}", sums), *steps]


def _charts(books: Books, timeline: list[_Step], players: list[int]) -> Json:
    """Running totals, in the order of `players`. With no stacks kept, money is cash-outs less buy-ins."""
    totals: dict[str, dict[int, Fraction]] = defaultdict(lambda: dict.fromkeys(players, Fraction(0)))
    points, money, paid_for = [], [], dict.fromkeys(players, 0)
    value = books.session.stakes.point_value
    signs = {} if books.tracks_stacks else {"buy-in": -1, "missed-buy-in": -1, "cash-out": 1}
    for entry in (entry for entry in books.session.entries if entry.kind in signs):
        label = "Cash-out" if entry.kind == "cash-out" else "Buy-in"
        timeline.append((entry.time, label, [(entry.player, "cash", Fraction(signs[entry.kind] * entry.amount))]))
    counted = CHIPS if books.tracks_stacks else "cash"
    for _, label, changes in sorted(timeline, key=lambda step: step[0]):
        for player, unit, amount in changes:
            totals[unit][player] += amount
        units = {unit for _, unit, _ in changes}
        if POINTS in units:
            points.append({"label": label, "values": [float(totals[POINTS][player]) for player in players]})
            paid_for = round_to_zero_sum({player: net * value for player, net in totals[POINTS_NET].items()})
        if counted in units or (POINTS in units and value):
            money.append({"label": label, "values": [int(totals[counted][p]) + paid_for[p] for p in players]})
    results = [books.result(player) for player in players]
    if money and None not in results and results != money[-1]["values"]:
        money.append({"label": "As counted", "values": results})
    return {"points": points, "money": money}


def all_sessions(journal: Journal) -> list[Json]:
    ranked = sorted(journal.careers().items(), key=lambda pair: (-sum(pair[1].money.values()), -pair[1].points))
    return [
        {"name": journal.names[player], "sessions": career.sessions, "points": str(career.points)}
        | {"money": [{"currency": asdict(currency), "amount": amount} for currency, amount in career.money.items()]}
        for player, career in ranked
    ]


def session_ledger(journal: Journal, chosen: int) -> Json:
    """Nothing here tells of any other night."""
    books, rows = journal.books(chosen), standings(journal, chosen)
    by_id = sorted(rows, key=lambda row: row["player"])  # so that a line keeps its colour
    charts = _charts(books, _hand_steps(journal, chosen), [row["player"] for row in by_id])
    return {
        "session": chosen,
        "open": chosen == journal.session_id,
        "stakes": asdict(books.session.stakes),
        "has_money": books.has_money,
        "has_phh": bool(books.tally.won),
        "banker": books.session.banker,
        "ledger": rows,
        "review": [{"id": hand["id"], "number": hand["number"]} for hand in journal.store.needing_review(chosen)],
        "settlement": _settlement(journal, books),
        "entries": entries(journal, books),
        "amendments": _amendments(journal, chosen),
        "charts": {"names": [row["name"] for row in by_id], **charts},
    }


def tonights_ledger(journal: Journal, now: float) -> Json:
    """For viewers. A session just closed stays up until the next has begun, since it says who pays whom."""
    unbegun = not journal.hands_begun and not journal.session.bank
    just_closed = [known for known in journal.sessions[1:2] if unbegun and now - known["closed"] < _STAYS_UP]
    return session_ledger(journal, just_closed[0]["id"] if just_closed else journal.session_id)


def ledger_view(journal: Journal, session: int | None) -> Json:
    other_nights = {"sessions": journal.sessions, "all_sessions": all_sessions(journal)}
    return session_ledger(journal, session or journal.session_id) | other_nights
