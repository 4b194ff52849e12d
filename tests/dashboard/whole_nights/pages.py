"""Checks each amount in the text that Chromium has drawn. Panels are found by their labels, wherever they lie."""

import re

from tests.dashboard.whole_nights.model import BANK, less, total
from tests.dashboard.whole_nights.sentences import (
    AMOUNT,
    capitalised,
    cents,
    check_explanation,
    check_message,
    check_rounding_line,
    net_of,
)
from tests.dashboard.whole_nights.views import amendments_of, entry_of, standing_of

READ = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const panel = (label) => `[aria-label="${label}"]`;
  const cells = (row) => [...row.cells].map((cell) => [cell.dataset.column, cell.textContent]);
  const record = (row) => ({ ...Object.fromEntries(cells(row)), struck: row.matches(".struck") });
  const rows = (label) => all(`${panel(label)} tbody tr`).map(record);
  const behind = (label, read) => {
    all("button").find((button) => button.textContent === label)?.click();
    const found = read();
    for (const dialog of all("dialog")) dialog.remove();
    return found;
  };
  const settling = ["Who pays whom", "To put right"].map(panel);
  return {
    players: rows("Players"),
    entries: rows("Money in and out"),
    settling: texts(`:is(${settling}) :is(p, li):not(.amended *, .reasons *)`),
    notices: texts(":is(.amended, #alerts, #later) p"),
    amendments: texts(`${panel("Amended hands")} li`),
    reasons: behind("Why these amounts?", () => texts(`:is(.reasons, ${panel("Why these amounts?")}) li`)),
    message: behind("Message for the group chat", () => all(panel("The message"))[0]?.value ?? ""),
    chart: texts(".chart li"),
    standings: texts(`${panel("Money")} li`),
    stacks: texts('p:has(> [title="Stack"])'),
    paragraphs: texts("main p"),
  };
}"""


def amounts(text):
    """With their signs, whether those are written or said."""
    return [cents(amount) for amount in re.findall(AMOUNT, text.replace("owes ", "-"))]


def _said(paragraphs, words):
    return [amount for text in paragraphs if re.search(words, text) for amount in amounts(text)]


def _named_amounts(texts):
    """From lines such as "Ann+$20"."""
    return {name: amounts(text) for text in texts for name in [re.match(r"\w+?(?=in for|\W)", text)[0]]}


def _check_players(rows, figures, own, says_no_cash):
    people = {figures.model.name(person): person for person in figures.model.people}
    rows = {people[row["Player"].split()[0]]: row for row in rows}
    assert own.involved <= rows.keys()
    for person, row in rows.items():
        true, said = standing_of(own, person), {column: amounts(str(text)) for column, text in row.items()}
        said["Prizes"] = said.pop("Side bets and prizes", said.get("Prizes", []))
        if (says_no_cash or "not in cash" in row.get("Bought in", "")) and len(said.get("Bought in", [])) == 1:
            said["Bought in"] *= 2
        if true["result"] == true["bought"] == 0:  # someone who has not played may have a blank
            said["Result"] = said.get("Result") or [0]
        has_left = true["bought"] and not true["holds_chips"]
        wanted = {
            "Result": [true["result"]],
            "Bought in": [true["bought"] or None, true["bought_on_the_tab"] or None],
            "Cashed out": [true["cashed"] if has_left else true["cashed"] or None],
            "Stack": [true["stack"]],
            "Corrections": [true["corrections"] or None],
            "Prizes": [true["prizes"] or None],
            "Fees and costs": [true["extras"] or None],
            "On the tab": [figures.balances[person] or None],
        }
        shown = {column: [n for n in cell if n is not None] for column, cell in wanted.items()}
        assert {c: cell for c, cell in said.items() if cell} == {c: cell for c, cell in shown.items() if cell}, row


def _check_entries(rows, model, night):
    for row, entry in zip(reversed(rows), night.entries, strict=True):
        true = entry_of(model, entry)
        assert (row["Player"], row["struck"]) == (" to ".join(filter(None, (true["name"], true["to"]))), entry.struck)
        assert amounts(row["Amount"]) == [n for n in (true["was"], true["amount"]) if n is not None]
        assert amounts(row.get("In cash", "")) == [entry.cash] * bool(entry.cash)


def _check_settling_up(texts, figures, night, lines):
    """The model allows many lists, so `lines` is the one that was sent and has been checked against it."""
    name, unpaid = figures.model.name, [(p["payer"], p["payee"], p["amount"]) for p in lines if not p["paid"]]
    listed = [text for text in texts if re.match(f"[\\w ]+ pays [\\w ]+ {AMOUNT}", text)]
    for text, line in zip(listed, lines if listed or unpaid else [], strict=True):
        assert text.startswith(f"{capitalised(name(line['payer']))} pays {name(line['payee'])} $")
        left, part = line["amount"], line["part_paid"]
        assert amounts(text) in ([[left, part], [left, part, left + part]] if part else [[left]]), text
        assert text.endswith("PartPaid") != line["paid"]  # which are its two buttons
    gap = [abs(night.in_play)] if night.in_play and not night.chips else []
    assert _said(texts, "less than the buy-ins" if night.in_play > 0 else "more than the buy-ins") == gap
    check_rounding_line(" ".join(text for text in texts if "by rounding" in text), figures, unpaid)
    assert not (figures.balances and "Nobody owes anything." in texts)
    checked = "in play|than the buy-ins|by rounding"
    assert [text for text in texts if amounts(text) and text not in listed and not re.search(checked, text)] == []
    return unpaid


def _check_notices(texts, model, night, hands):
    """A notice gives either a hand's debt, or the chips that it had the dealer move."""
    people = {model.name(person): person for person in model.people}
    for hand in hands:
        text = "".join(text for text in texts if text.startswith(f"Hand {night.hands.index(hand) + 1} "))
        found = re.findall(f"({AMOUNT})[a-z ]*? from (\\w+) to (\\w+)", text)
        said = net_of((people[payer], people[payee], cents(amount)) for amount, payer, payee in found)
        assert len(found) == len(amounts(text))
        assert (said if "added to the tab" in text else {}) == model.by_person(less(hand.due, hand.lying).items()), text
        if re.search("goes|was to go", text):
            assert said == model.by_person(hand.last_moved.items()), text


def _check_amendments(texts, model, night):
    found = (re.findall(f"(\\w+) ({AMOUNT})( in 7-2 bounty)?", text) for text in texts)
    said = [total(((who, "bounty" if unit else "chips"), cents(by)) for who, by, unit in own) for own in found]
    assert list(filter(None, said)) == [changes for _, changes in amendments_of(model, night)]


def _check_the_totals(page, own):
    assert _said(page["paragraphs"], "in play") == [own.night.in_play] * bool(own.night.chips)
    assert _said(page["paragraphs"], "[Hh]igh.hand") == [own.high_hand_prize] * bool(own.high_hand_prize)


def check_ledger_page(page, figures, night, today, lines):
    model, own = figures.model, figures.nights[night.id]
    _check_players(page["players"], figures, own, "No buy-in was paid in cash." in page["paragraphs"])
    _check_entries(page["entries"], model, night)
    unpaid = _check_settling_up(page["settling"], figures, night, lines)
    _check_notices(page["notices"], model, night, night.hands)
    _check_amendments(page["amendments"], model, night)
    _check_the_totals(page, own)
    for party, sentence in zip(sorted({*figures.balances, *net_of(unpaid)}), page["reasons"], strict=True):
        check_explanation(sentence, figures, night, party, unpaid)
    if page["message"] or own.bought:
        check_message(page["message"], figures, night, night.day or today, unpaid)
    if page["chart"] and (night.keeps_stacks or not night.chips):
        drawn = total((name, amount) for name, (amount,) in _named_amounts(page["chart"]).items())
        assert drawn == {model.name(person): result for person, result in own.known_results.items()}


def check_table_page(page, figures):
    model, night = figures.model, figures.model.tonight
    own, said = figures.nights[night.id], _named_amounts(page["standings"])
    for person in (own.involved | model.seated) - {BANK}:
        result, so_far = own.shown_result(person), [own.bought[person], *filter(None, [own.cashed[person]])]
        assert said.pop(model.name(person)) == (so_far if result is None else [result])
    assert all(rest == [0] for rest in said.values())
    _check_the_totals(page, own)
    stacks = [night.chips.get(person, 0) for person in model.seated if night.keeps_stacks]
    with_their_blinds = (sum(amounts(text)) for text in page["stacks"])
    assert sorted(filter(None, with_their_blinds)) == sorted(filter(None, stacks))
    _check_notices(page["notices"], model, night, night.hands[-1:])
