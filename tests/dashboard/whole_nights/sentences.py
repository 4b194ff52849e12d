"""Reads the amounts out of the group's message and the lines that explain a balance, and checks them."""

import re
from decimal import Decimal

from tests.dashboard.whole_nights.figures import Reasons
from tests.dashboard.whole_nights.model import BANK, total

AMOUNT = r"[-+−]?\$[\d,]*\d(?:\.\d\d)?"
# What each phrase says, and the sign that it gives its amount. The bank's last two are for an unfinished night.
PHRASES = {
    "won X": ("result", 1),
    "lost X": ("result", -1),
    "is due X for fees and costs": ("extras", 1),
    "owes X for fees and costs": ("extras", -1),
    "has paid X": ("paid", 1),
    "has been paid X": ("paid", -1),
    "has paid out X more than it took in": ("as_the_bank", 1),
    "has paid out X of their own as the bank": ("as_the_bank", 1),
    "holds X in cash": ("as_the_bank", -1),
    "holds X of the bank's cash": ("as_the_bank", -1),
    "collects X from those who have left": ("as_the_bank", 1),
    "pays out X to those who have left": ("as_the_bank", -1),
    "is due X from other nights": ("other_nights", 1),
    "owes X from other nights": ("other_nights", -1),
    "Rounding leaves X due to them": ("rounded_off", 1),
    "Rounding leaves X still to pay": ("rounded_off", -1),
}


def cents(text):
    """From an amount as a page, the message or a sheet writes it. A blank one is None."""
    return int(Decimal(re.sub("[$,]", "", text).replace("−", "-")) * 100) if text else None


def capitalised(name):
    return name[0].upper() + name[1:]


def net_of(payments):
    """What some payments, each a payer, a payee and an amount, give each party."""
    return total(pair for payer, payee, amount in payments for pair in ((payer, -amount), (payee, amount)))


def reasons_for(figures, night, party, unpaid):
    """The parts of a party's balance, as that night's page should give them."""
    own, balance = figures.reasons[night.id].get(party, Reasons()), figures.balances[party]
    return own._asdict() | {"other_nights": balance - sum(own), "rounded_off": balance - net_of(unpaid)[party]}


def check_explanation(sentence, figures, night, party, unpaid):
    """Every amount in it is true, and together they come to what the list has the party pay or receive."""
    name, said = capitalised(figures.model.name(party)), []
    assert sentence.startswith(f"{name} ")
    rest = sentence.removeprefix(f"{name} ").replace("is square.", "")
    for phrase in sorted(PHRASES, key=len, reverse=True):
        if found := re.search(phrase.replace("X", f"({AMOUNT})"), rest):
            (what, sign), rest = PHRASES[phrase], rest.replace(found[0], "", 1)
            said.append((what, sign * cents(found[1])))
    assert re.fullmatch(r"([ ,.]|and)*", rest), sentence
    assert total(said) == total(reasons_for(figures, night, party, unpaid).items()), sentence
    assert sum(-n if what == "rounded_off" else n for what, n in said) == net_of(unpaid)[party], sentence


def left_by_rounding(figures, unpaid):
    listed = net_of(unpaid)
    return total((figures.model.name(p), figures.balances[p] - listed[p]) for p in {*figures.balances, *listed})


def check_rounding_line(text, figures, unpaid):
    unit, left = re.search(f"Left on the tab by rounding to ({AMOUNT}): (.*)\\.|$", text).groups()
    signed = (left or "").replace("owes ", "-").replace("is due ", "+")
    said = {name: cents(amount) for name, amount in re.findall(f"(\\w[\\w ]*) ({AMOUNT})", signed)}
    assert said == left_by_rounding(figures, unpaid)
    assert cents(unit) == (figures.model.rounding if said else None)


def _check_results(lines, own):
    name = own.model.name
    if own.high_hand_prize:
        prize, holders = re.fullmatch(
            f"That includes the ({AMOUNT}) high-hand prize, to (.*?) for .*", lines[-1]
        ).groups()
        assert (cents(prize), set(re.split(", | and ", holders))) == (
            own.high_hand_prize,
            {*map(name, own.high_hand_holders)},
        )
        lines = lines[:-1]
    found = (
        re.fullmatch(f"(\\w+) ({AMOUNT})(?: \\(({AMOUNT}) in fees and costs\\))?", line).groups() for line in lines
    )
    said = sorted((who, cents(result), cents(extras) or 0) for who, result, extras in found)
    assert said == sorted(
        (name(p), own.results[p], own.extras[p]) for p in {*own.results, *own.extras, *own.bought} - {BANK}
    )


def _check_payments(heading, lines, figures, night, unpaid):
    parties = {figures.model.name(party): party for party in figures.model.people | {BANK}} | {"The bank": BANK}
    said, explained = [], []
    for line in lines:
        if found := re.fullmatch(f"(\\w[\\w ]*) pays ([\\w ]+) ({AMOUNT})", line):
            said.append((parties[found[1]], parties[found[2]], cents(found[3])))
            continue
        why, collected = re.fullmatch(
            f"  (.*?) ?(?:As the host, they collect ({AMOUNT}) from the others\\.)?", line
        ).groups()
        explained.append(payer := said[-1][0])
        assert (cents(collected) or 0) == sum(amount for _, payee, amount in unpaid if payee == payer)
        assert not collected or (figures.model.with_host and payer == figures.host)
        if why or figures.balances[payer] or net_of(unpaid)[payer]:
            check_explanation(why, figures, night, payer, unpaid)
    assert sorted(said) == sorted(unpaid)
    assert sorted(explained) == sorted({payer for payer, _, _ in unpaid})
    if unpaid:
        carries = any(
            reasons_for(figures, night, p, unpaid)["other_nights"] for p in {*figures.balances, *net_of(unpaid)}
        )
        assert heading == f"To settle{', with what is owed from other nights' * carries}:"
    else:
        assert heading == ("Nobody has anything to pay now." if figures.balances else "Nobody owes anything.")


def check_message(message, figures, night, day, unpaid):
    """There is one only for a finished night, and only while the tab can be worked out."""
    assert bool(message) == (night.is_finished and not figures.unbalanced)
    if message:
        (title, *results), (heading, *payments), *_ = (part.split("\n") for part in message.split("\n\n"))
        assert title == f"Poker, {day.day} {day:%b %Y}"
        _check_results(results, figures.nights[night.id])
        _check_payments(heading, payments, figures, night, unpaid)
        check_rounding_line(message, figures, unpaid)
        assert ("after the review of" in message) == any(hand.verdict.in_review for hand in night.hands)
