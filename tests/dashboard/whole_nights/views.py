"""Checks each amount that the pages are sent against the model's figures."""

from datetime import date
from functools import cache
from itertools import combinations

from tests.dashboard.whole_nights.model import BANK, BUY_INS, less, total
from tests.dashboard.whole_nights.sentences import check_explanation, check_message, net_of, reasons_for


def unpaid_lines(ledger):
    return [(p["payer"], p["payee"], p["amount"]) for p in ledger["settlement"]["payments"] if not p["paid"]]


def transfers_of(notice):
    return net_of((transfer["payer"], transfer["payee"], transfer["amount"]) for transfer in notice["transfers"])


def standing_of(own, person):
    chips = own.night.chips
    return {
        "name": own.model.name(person),
        "result": own.shown_result(person),
        "bought": own.bought[person],
        "cashed": own.cashed[person],
        "holds_chips": person in chips,
        "stack": chips.get(person) if own.night.keeps_stacks else None,
        "corrections": own.corrections[person],
        "extras": own.extras[person],
        "prizes": own.prizes[person],
        "bought_on_the_tab": own.not_in_cash(person),
        **dict.fromkeys(("in_pot", "waiting", "for_points"), 0),
    }


def entry_of(model, entry):
    return {
        "kind": entry.kind,
        "name": model.name(entry.record),
        "to": None if entry.to is None else model.name(entry.to),
        "among": list(map(model.name, entry.among)),
        "amount": entry.amount,
        "was": None if entry.amount == entry.first_amount else entry.first_amount,
        "cash": entry.cash if entry.kind in (*BUY_INS, "cash-out") else None,
        "struck": entry.struck,
    }


def _only(view, wanted):
    return {key: view[key] for key in wanted}


def check_standings(view, figures):
    """The part that every page is sent."""
    own, model = figures.nights[view["session"]], figures.model
    night, rows = own.night, {row["player"]: row for row in view["ledger"]}
    assert own.involved | own.results.keys() - {BANK} <= rows.keys()
    assert len(rows) == len(view["ledger"])
    for person, row in rows.items():
        wanted = standing_of(own, person)
        assert _only(row, wanted) == wanted
    if night.is_finished:
        assert sum(row["result"] for row in rows.values()) == -own.sum_of("rake").total()
    usual = night.usual_buy_in or (model.nights[night.id - 2].usual_buy_in if night.id > 1 else None)
    assert (view["cash_box"]["in_play"], view["cash_box"]["usual_buy_in"]) == (night.in_play, usual)
    high = view["high_hand"] or {"prize": 0, "holders": []}
    assert (high["prize"], sorted(high["holders"])) == (
        own.high_hand_prize,
        sorted(map(model.name, own.high_hand_holders)),
    )


def check_notice(notice, model, hand):
    """What a page says of an amended hand: a debt that is as large as it says, or else the chips that were moved."""
    debt = model.by_person(less(hand.due, hand.lying).items())
    assert (transfers_of(notice) if notice and notice["how"] == "on the tab" else {}) == debt, notice
    if notice and notice["how"] in ("move", "go back", "were moved"):
        assert transfers_of(notice) == model.by_person(hand.last_moved.items()), notice
    if notice and model.has_paid_since(transfers_of(notice), hand.amended_at):
        assert not notice["reversible"], notice


def check_state(state, figures):
    model = figures.model
    assert (state["session"], state["hand"]["id"]) == (model.tonight.id, None)
    assert [hand["id"] for hand in state["review"]] == [h.id for h in model.tonight.hands if h.verdict.in_review]
    seated = {seat["number"]: seat["name"] for seat in state["seats"] if seat["player"]}
    assert seated == {seat: model.name(record) for seat, record in model.seats.items()}
    check_standings(state, figures)
    if model.tonight.hands:
        check_notice(state["amended"], model, model.tonight.hands[-1])


@cache
def fewest_payments(amounts):
    """By trying every group that can settle among itself."""
    if not amounts:
        return 0
    first, others = amounts[0], range(1, len(amounts))
    groups = (group for size in others for group in combinations(others, size))
    return min(
        len(group) + fewest_payments(tuple(amounts[n] for n in others if n not in group))
        for group in groups
        if first + sum(amounts[n] for n in group) == 0
    )


def _check_the_list(ledger, figures):
    model, lines = figures.model, ledger["settlement"]["payments"]
    whole = [(line["payer"], line["payee"], line["amount"] + line["part_paid"]) for line in lines]
    for line in lines:
        assert (line["payer_name"], line["payee_name"]) == (model.name(line["payer"]), model.name(line["payee"]))
        assert line["amount"] > 0
        assert (line["amount"] + line["part_paid"]) % model.rounding == 0
    assert all(abs(left) < model.rounding for left in less(figures.balances, net_of(unpaid_lines(ledger))).values())
    if model.with_host:
        assert all(figures.host in line[:2] for line in whole), (figures.host, whole)
        assert len(whole) == len(net_of(whole).keys() - {figures.host})
    else:
        assert len(whole) == fewest_payments(tuple(sorted(net_of(whole).values())))


def _check_settlement(ledger, figures, night):
    model, settlement, unpaid = figures.model, ledger["settlement"], unpaid_lines(ledger)
    assert settlement["difference"] == (None if night.chips else -night.in_play)
    assert (settlement["rounding"], settlement["with_host"]) == (model.rounding, model.with_host)
    assert [row["id"] for row in settlement["unbalanced"]] == [id for id in figures.unbalanced if id != night.id]
    assert (settlement["plan"] is None) == bool(figures.unbalanced)
    assert settlement["unfinished"] == (not figures.unbalanced and not model.tonight.is_finished)
    assert total((own["party"], own["amount"]) for own in settlement["balances"]) == figures.balances
    _check_the_list(ledger, figures)
    for own in settlement["balances"]:
        wanted = reasons_for(figures, night, own["party"], unpaid)
        assert _only(own, wanted) == wanted, own["why"]
        check_explanation(own["why"], figures, night, own["party"], unpaid)
    check_message(settlement["message"], figures, night, date.fromisoformat(ledger["day"]), unpaid)


def amendments_of(model, night):
    """Each change to a hand's result, by name and unit."""
    named = (
        (id, total(((model.name(r), unit), by) for (r, unit), by in changes.items()))
        for id, changes in night.amendments
    )
    return [(id, changes) for id, changes in named if changes]


def _check_amendments(ledger, model, night):
    notices = {notice["hand"]: notice for notice in ledger["amended"]}
    for hand in night.hands:
        check_notice(notices.get(hand.id), model, hand)
    waiting = [(hand["id"], hand["counts"]) for hand in ledger["review"]]
    assert [id for id, _ in waiting] == [hand.id for hand in night.hands if hand.verdict.in_review]
    assert all(counts for id, counts in waiting if model.hands[id][1].due)
    listed = [
        (amendment["hand"], total(((c["name"], c["unit"]), int(c["by"])) for c in amendment["changes"]))
        for amendment in ledger["amendments"]
    ]
    assert [amendment for amendment in listed if amendment[1]] == amendments_of(model, night)


def check_ledger(ledger, figures, today):
    """The dealer's Ledger page, or the one that anyone may see."""
    own, model = figures.nights[ledger["session"]], figures.model
    night, entries = own.night, [entry_of(model, entry) for entry in own.night.entries]
    assert (ledger["day"], ledger["open"]) == (str(night.day or today), night is model.tonight)
    assert ledger["banker"] == own.banker
    check_standings(ledger, figures)
    assert [_only(view, wanted) for view, wanted in zip(ledger["entries"], entries, strict=True)] == entries
    _check_amendments(ledger, model, night)
    _check_settlement(ledger, figures, night)
    if "sessions" in ledger:
        assert [row["day"] for row in ledger["sessions"]] == [n.day and str(n.day) for n in reversed(model.nights)]
    if (steps := ledger["charts"]["money"]) and (night.keeps_stacks or not night.chips):
        drawn = total(zip(ledger["charts"]["names"], steps[-1]["values"], strict=True))
        assert drawn == {model.name(person): result for person, result in own.known_results.items()}


def check_season(season, figures, today):
    model, players = figures.model, [career["player"] for career in season["careers"]]
    assert total((c["player"], won["amount"]) for c in season["careers"] for won in c["money"]) == figures.season
    played = [own for own in figures.nights.values() if own.involved or own.night.hands]
    played.sort(key=lambda own: own.night.day or today)
    days = [(own.night.id, own.night.day or today) for own in played]
    assert [(night["session"], night["day"]) for night in season["nights"]] == [(id, str(d)) for id, d in days[::-1]]
    assert season["years"] == sorted({day.year for _, day in days}, reverse=True)
    wanted, so_far = [], total([])
    for own in (own for own in played if any(own.shown_result(person) is not None for person in own.involved)):
        so_far, day = total([*so_far.items(), *own.known_results.items()]), own.night.day or today
        wanted.append((f"{day.day} {day:%b %Y}", so_far))
    steps = [step for chart in season["charts"] for step in chart["steps"]]
    assert [(step["label"], total(zip(players, step["values"], strict=True))) for step in steps] == wanted
    pots = {id: hand.stake * len(hand.seats) for id, (_, hand) in model.hands.items() if hand.is_ruled}
    assert [pot["pot"]["amount"] for pot in season["pots"]] == sorted(pots.values(), reverse=True)[:10]
    assert all(pots[pot["hand"]] == pot["pot"]["amount"] for pot in season["pots"])
