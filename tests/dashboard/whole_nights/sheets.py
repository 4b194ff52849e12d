"""Checks each amount in the four CSV files against the model's figures."""

from datetime import datetime

from tests.dashboard.whole_nights.model import BANK, total
from tests.dashboard.whole_nights.sentences import cents
from tests.dashboard.whole_nights.views import entry_of, standing_of

COLUMNS = {
    "Bought in": "bought",
    "Cashed out": "cashed",
    "Stack": "stack",
    "Corrections": "corrections",
    "For points": "for_points",
    "Result": "result",
    "Fees and costs": "extras",
    "Side bets and prizes": "prizes",
}


def check_players(rows, figures, night):
    own, people = figures.nights[night.id], {figures.model.name(person): person for person in figures.model.people}
    assert own.involved <= {people[row["Player"]] for row in rows}
    for row in rows:
        person = people[row["Player"]]
        wanted = standing_of(own, person)
        assert {column: cents(row[column]) for column in COLUMNS} == {c: wanted[key] for c, key in COLUMNS.items()}
        assert cents(row["On the tab"]) == (None if figures.unbalanced else figures.balances[person])


def check_entries(rows, figures, night):
    for row, entry in zip(rows, night.entries, strict=True):
        wanted = entry_of(figures.model, entry)
        said = (row["Entry"], row["Player"], row["To"] or None, cents(row["Amount"]), cents(row["Cash"]))
        assert said == tuple(wanted[key] for key in ("kind", "name", "to", "amount", "cash"))
        assert (row["Struck out"], row["Time"]) == ("yes" * entry.struck, str(datetime.fromtimestamp(entry.time)))


def check_movements(rows, figures, night):
    """Summed, they give each party's tab cause by cause, each stack, an empty pot, and the difference."""
    own, name = figures.nights[night.id], figures.model.name
    assert all(cents(row["Amount"]) > 0 and row["Session"] == str(night.id) for row in rows)
    moved = [
        (row[end], row["Cause"], sign * cents(row["Amount"])) for row in rows for end, sign in (("From", -1), ("To", 1))
    ]
    by_causes = {
        ("buy-in", "missed-buy-in"): {person: -amount for person, amount in own.bought.items()},
        ("cash-out",): own.cashed,
        ("payment",): own.cash,
        ("adjustment", "amendment"): own.corrections,
        ("side-bet",): own.side_bets,
        ("bounty",): own.bounties,
        ("high-hand",): own.high_hand,
        ("rake", "fee", "cost"): own.extras,
    }
    group_of = {cause: causes for causes in by_causes for cause in causes}
    tabs = total(((account, group_of[cause]), n) for account, cause, n in moved if account.endswith("'s tab"))
    assert tabs == {(f"{name(p)}'s tab", causes): n for causes, sums in by_causes.items() for p, n in sums.items()}
    others = total((account, n) for account, _, n in moved if not account.endswith("'s tab"))
    if night.keeps_stacks or not night.chips:
        stacks = [(f"{name(person)}'s stack", chips) for person, chips in night.chips.items()]
        assert others == total([*stacks, ("the difference", night.in_play - sum(night.chips.values()))])
    assert (others["the pot"], others[f"{name(BANK)}'s stack"], others.total()) == (0, 0, night.in_play)


def check_totals(rows, figures):
    said = total((row["Player"], cents(row.get("Result (USD)")) or 0) for row in rows)
    assert said == {figures.model.name(person): amount for person, amount in figures.season.items()}
