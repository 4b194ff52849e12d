"""Every notice, message and column about money is read from the same balances."""

import csv
import io

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.sheets import entries_sheet, players_sheet, write_csv
from tests.referee.test_books import amended, cat_beats_dan, night_on_the_tab, on_credit, tick
from tests.support import ChipNight, Night, night_report

FIVE = ("Ann", "Bob", "Cat", "Dan", "Eve")
AS_PUSHED = {1: "99", 2: "98", 3: "178", 4: "25"}


def sheet(night, rows, session=None):
    text = write_csv(rows(night.referee.snapshots.ledger(session))).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def on_the_tab(night, session=None):
    return {row["Player"]: row["On the tab"] for row in sheet(night, players_sheet, session)}


def message(night, session=None):
    return night.ledger(session)["settlement"]["message"].splitlines()[1:]


def listed(night, session=None):
    payments = night.ledger(session)["settlement"]["payments"]
    return [(line["payer_name"], line["payee_name"], line["amount"], line["paid"]) for line in payments]


def buttons(night, session=None):
    return [notice["reversible"] for notice in night.ledger(session)["amended"]]


def five_on_credit():
    night = Night(names=FIVE)
    night.do("stakes", entered="nothing")
    night.do("buy-in", players=[1, 2, 3, 4, 5], amount="100", paid=False)
    night.do("cash-out", amounts={1: "170", 2: "220", 3: "55", 4: "55", 5: "0"}, paid=False)
    return night


def test_an_amendment_that_was_paid_is_not_owed_again_when_another_hand_is_amended():
    night = cat_beats_dan()
    night.pot(1, s1=30, s2=30)
    night.do("cash-out", amounts=AS_PUSHED | {1: "129", 2: "68"}, paid=True)
    night.do("award", 2, seats=[2])
    assert night.to_pay() == {("Ann", "Bob", 6000)}
    tick(night)
    night.do("close-session")
    night.do("award", 1, seats=[4])
    assert (night.to_pay(1), buttons(night, 1)) == ({("Cat", "Dan", 15300)}, [False, False])
    with pytest.raises(InputError, match="can no longer change"):
        night.do("amended-chips", amended=2, moved=True)
    assert on_the_tab(night, 1) == {"Ann": "0", "Bob": "0", "Cat": "-153", "Dan": "153"}


def test_undoing_an_amendment_in_a_closed_night_leaves_nothing():
    night = cat_beats_dan()
    night.do("cash-out", amounts=AS_PUSHED, paid=True)
    night.do("close-session")
    night.do("award", 1, seats=[4])
    night.do("undo", 1)
    assert (night.ledger(1)["amended"], night.referee.snapshots.amending(1).amended) == ([], None)
    night.do("amended-chips", amended=1, moved=True)
    with pytest.raises(InputError, match="can no longer change"):
        night.do("amended-chips", amended=1, moved=False)
    assert (night.to_pay(), night.results(1)["Cat"]) == (set(), 7800)


def test_undoing_an_amendment_whose_chips_moved_offers_no_debt():
    night = cat_beats_dan()
    night.do("award", 1, seats=[4])
    night.do("undo", 1)
    assert (amended(night), buttons(night)) == ([("go back", ("Dan", "Cat", 15300))], [False])
    assert night.stacks["Cat"] == 178


def test_a_debt_paid_in_chips_reaches_a_stack_that_has_been_counted():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100, "Cat": 100})
    night.pot(3, s1=21, s3=21)
    night.do("count", player=1, amount="79")
    night.do("award", 1, seats=[1])
    assert amended(night) == [("on the tab", ("Cat", "Ann", 4200))]
    night.do("amended-chips", amended=1, moved=True)
    assert (night.stacks, night.results()["Ann"]) == ({"Ann": 121, "Bob": 100, "Cat": 79}, 2100)
    assert amended(night) == [("paid in chips", ("Cat", "Ann", 4200))]
    night.do("cash-out", amounts={1: "121", 2: "100", 3: "79"}, paid=True)
    assert message(night)[-1] == "Nobody owes anything."


def test_a_count_that_already_holds_the_chips_is_not_given_them_again():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100, "Cat": 100})
    night.pot(3, s1=21, s3=21)
    night.do("count", player=1, amount="121")
    night.do("award", 1, seats=[1])
    night.do("amended-chips", amended=1, moved=True)
    assert (night.stacks, night.state["cash_box"]["in_play"]) == ({"Ann": 121, "Bob": 100, "Cat": 79}, 30000)


def test_a_debt_to_someone_who_has_cashed_out_cannot_be_paid_in_chips():
    night = cat_beats_dan()
    night.do("cash-out", amounts={4: "25"}, paid=True)
    night.do("award", 1, seats=[4])
    assert (buttons(night), night.to_pay()) == ([False], {("the bank", "Dan", 15300)})


def cat_is_paid_180():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 100, "Cat": 100}, entered="nothing")
    night.do("cash-out", amounts={3: "180"}, paid=True)
    return night


@pytest.mark.parametrize(("cash", "owed"), [({}, {("Cat", "the bank", 2000)}), ({"cash": "160"}, set())])
def test_correcting_a_count_leaves_the_cash_unless_the_host_changes_it(cash, owed):
    night = cat_is_paid_180()
    night.do("change-entry", entry=3, amount="160", **cash)
    assert (night.to_pay(), night.results()["Cat"]) == (owed, 6000)
    row = sheet(night, entries_sheet)[3]
    assert (row["Amount"], row["Cash"]) == ("160", cash.get("cash", "180"))


def test_the_cash_outlasts_an_entry_that_is_struck_out_but_not_one_that_is_undone():
    night = cat_is_paid_180()
    night.do("change-entry", entry=3, struck=True)
    night.do("cash-out", amounts={3: "160"}, paid=False)
    assert night.to_pay() == {("Cat", "the bank", 2000)}
    night.do("cash-out", amounts={1: "70"}, paid=True)
    night.do("undo")
    night.do("cash-out", amounts={1: "70", 2: "70"}, paid=False)
    assert on_the_tab(night) == {"Cat": "-20", "Ann": "70", "Bob": "70"}


def test_the_players_sheet_has_no_debt_once_everyone_has_paid():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    night_on_the_tab(night, ann="70", bob="40", cy="40")
    assert on_the_tab(night, 1) == on_the_tab(night) == {"Ann": "-30", "Bob": "40", "Cy": "-10"}
    tick(night)
    assert {*on_the_tab(night, 1).values(), *on_the_tab(night).values()} == {"0"}


def test_a_playing_banker_who_has_paid_everyone_is_square():
    night = ChipNight(entered="nothing")
    night.do("banker", player=1)
    night.do("cash-out", amounts={1: "260", 2: "40", 3: "0"}, paid=False)
    assert on_the_tab(night) == {"Ann": "-40", "Bob": "40", "Cy": "0"}
    assert message(night)[-1] == "  Ann won $160, has paid $100 and holds $300 of the bank's cash."
    tick(night)
    assert set(on_the_tab(night).values()) == {"0"}


def test_debts_that_are_too_small_for_the_rounding_are_still_debts():
    night = on_credit()
    night.do("rounding", unit="10")
    night_on_the_tab(night, ann="48", bob="53", cy="49")
    assert message(night)[-3:] == [
        "Nobody has anything to pay now.",
        "",
        "Left on the tab by rounding to $10: Ann -$2, Bob +$3, Cy -$1.",
    ]
    assert on_the_tab(night) == {"Ann": "-2", "Bob": "3", "Cy": "-1"}


def test_every_night_shows_the_same_list_whatever_its_own_rounding_was():
    night = on_credit()
    night_on_the_tab(night, ann="27", bob="73", cy="50")
    night.do("close-session")
    night.do("rounding", session=1, unit="5")
    assert listed(night, 1) == listed(night) == [("Ann", "Bob", 2500, False)]


@pytest.mark.parametrize("closed", [False, True])
def test_a_part_payment_changes_only_its_own_line(closed):
    night = five_on_credit()
    before = listed(night)
    assert ("Eve", "Bob", 10000, False) in before
    if closed:
        night.do("close-session")
        night.do("buy-in", players=[2, 5], amount="50", paid=False)
    night.do("payment", payer=5, payee=2, amount="40")
    assert listed(night) == [("Eve", "Bob", 6000, False) if line[0] == "Eve" else line for line in before]
    assert on_the_tab(night, 1)["Eve"] == "-60"
    tick(night, parties=(5, 2))
    assert listed(night) == [(*line[:3], line[0] == "Eve") for line in before]


def test_each_debt_in_the_message_is_explained():
    night = five_on_credit()
    night.do("extra", kind="cost", to=1, amount="50", among=[1, 2, 3, 4, 5])
    night.do("payment", payer=5, payee=2, amount="40")
    lines = message(night)
    assert (
        lines[lines.index("Eve pays Bob $70") + 1] == "  Eve lost $100, owes $10 for fees and costs and has paid $40."
    )
    assert sum(line.startswith("  ") for line in lines) == 3
    assert "<bdi>Eve</bdi> pays <bdi>Bob</bdi> <b>$70</b> ($40 more has been paid)" in night_report(night.referee)


def test_a_hand_that_is_sent_back_to_review_says_that_its_money_still_counts():
    night = ChipNight()
    night.bet("c c c" + " c" * 9)
    night.showdown()
    night.do("book")
    night.do("remove-card", 1, slot=night.slot("As", 1))
    assert (night.ledger()["review"][0]["counts"], night.results()["Bob"]) == (True, 400)
    night.do("cash-out", amounts={1: "98", 2: "104", 3: "98"}, paid=True)
    assert message(night)[-1] == "This may change after the review of hand 1."


@pytest.mark.parametrize("paid_at_once", [False, True])
def test_old_debts_stay_through_an_evening_that_begins_with_a_shared_cost(paid_at_once):
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    night.do("extra", kind="cost", to=2, amount="30", among=[1, 2, 3])
    assert night.to_pay() == {("Ann", "Bob", 6000), ("Cy", "Bob", 1000)}
    if paid_at_once:
        tick(night, parties=(3, 2))
    night.do("buy-in", players=[1, 2, 3], amount="50", paid=False)
    assert sum(amount for payer, _, amount in night.to_pay() if payer == "Ann") == 5000
    night.do("cash-out", amounts={1: "50", 2: "50", 3: "50"}, paid=False)
    assert night.to_pay() == {("Ann", "Bob", 6000)} | (set() if paid_at_once else {("Cy", "Bob", 1000)})


def split_pot():
    night = ChipNight(entered="nothing")
    night.do("pots", piles=[{"amount": "40", "seats": [1, 2]}])
    night.do("award", seats=[1, 2])
    return night


def test_amending_a_split_pot_says_who_was_overpaid():
    night = split_pot()
    night.do("award", 1, seats=[2])
    assert amended(night) == [("move", ("Ann", "Bob", 2000))]
    night.do("amended-chips", amended=1, moved=False)
    night.do("cash-out", amounts={1: "100", 2: "100", 3: "100"}, paid=True)
    assert (night.to_pay(), night.results()["Ann"]) == ({("Ann", "Bob", 2000)}, -2000)


def test_a_split_pot_that_is_amended_after_the_count_goes_on_the_tab_at_its_true_size():
    night = split_pot()
    night.do("cash-out", amounts={1: "100", 2: "100", 3: "100"}, paid=True)
    night.do("pots", 1, piles=[{"amount": "50", "seats": [1, 2]}])
    assert amended(night) == []
    night.do("award", 1, seats=[2])
    assert night.to_pay() == {("Ann", "Bob", 2500)}
    night.do("pots", 1, piles=[{"amount": "60", "seats": [1, 2]}])
    assert night.to_pay() == {("Ann", "Bob", 3000)}


def test_someone_who_leaves_early_owes_the_bank_and_can_pay():
    night = on_credit()
    night.do("banker", player=1)
    night.do("buy-in", players=[1, 2, 3], amount="50", paid=False)
    night.do("cash-out", amounts={3: "10"}, paid=False)
    why = [balance["why"] for balance in night.ledger()["settlement"]["balances"]]
    assert (night.to_pay(), why[-1]) == ({("Cy", "Ann", 4000)}, "Cy lost $40.")
    tick(night)
    night.do("buy-in", players=[3], amount="20", paid=False)
    assert night.to_pay() == set()
    night.do("cash-out", amounts={1: "50", 2: "90", 3: "20"}, paid=False)
    assert night.to_pay() == {("Ann", "Bob", 4000)}


def test_everyone_settles_with_the_host_on_this_night_and_the_next():
    night = five_on_credit()
    night.do("banker", player=3)
    night.do("settle-with-host", on=True)
    night.do("close-session")
    expected = [("Eve", "Cat", 10000), ("Dan", "Cat", 4500), ("Cat", "Ann", 7000), ("Cat", "Bob", 12000)]
    assert [line[:3] for line in listed(night)] == expected
    assert message(night, 1)[-1] == "  Cat lost $45. As the host, they collect $145 from the others."
    night.do("buy-in", players=[1, 2], amount="10", paid=True)
    assert [line[:3] for line in listed(night)] == expected


def test_what_a_bank_that_nobody_kept_pays_later_is_not_charged_to_a_new_banker():
    night = ChipNight(entered="nothing")
    night.do("cash-out", amounts={1: "0", 2: "300", 3: "0"}, paid=False)
    night.do("close-session")
    night.do("banker", player=1)
    night_on_the_tab(night, ann="50", bob="50", cy="50")
    assert night.to_pay() == {("the bank", "Bob", 30000)}
    tick(night)
    assert night.ledger()["settlement"]["balances"] == []


@pytest.mark.parametrize(
    ("currency", "app", "typed", "link"),
    [
        ("USD", "Venmo", "@Bob-B", "https://venmo.com/Bob-B?txn=pay&amount=12.50"),
        ("USD", "Venmo", "https://account.venmo.com/u/Bob-B", "https://venmo.com/Bob-B?txn=pay&amount=12.50"),
        ("EUR", "Venmo", "bob", None),
        ("EUR", "PayPal", " paypal.me/bob?locale.x=de_DE ", "https://paypal.me/bob/12.50EUR"),
        ("GBP", "Revolut", "https://revolut.me/bob/", "https://revolut.me/bob?currency=GBP&amount=1250"),
        ("USD", "PayPal", "", None),
    ],
)
def test_a_payment_links_to_the_payees_app_with_what_is_left_to_pay(currency, app, typed, link):
    night = Night()
    night.do("stakes", currency=currency)
    night_on_the_tab(night, ann="30", bob="70", cy="50")
    night.do("app-names", names={2: [app, typed], 1: ["PayPal", "ann"]})
    night.do("payment", payer=1, payee=2, amount="7.50")
    assert night.ledger()["settlement"]["payments"][0]["link"] == link
    assert message(night)[-2].endswith(f"12.50: {link}" if link else "12.50")


@pytest.mark.parametrize("typed", ["bob@example.com", "bob smith", "bob/99", "venmo.com/bob", "bob?amount=9", "@"])
def test_what_is_no_name_in_that_app_is_refused(night, typed):
    with pytest.raises(InputError, match="is not a PayPal name"):
        night.do("app-names", names={2: ["PayPal", typed]})


@pytest.mark.parametrize(
    "action",
    [
        {"do": "join", "seat": 4, "name": " The  Bank"},
        {"do": "rename", "player": 1, "name": "the bank"},
        {"do": "arrive", "name": "THE BANK"},
        {"do": "line-up", "names": ["Ann", "the bank"], "game": "omaha"},
    ],
)
def test_no_player_can_be_named_as_the_bank_is(night, action):
    with pytest.raises(InputError, match="what Feltwatch calls the cash box"):
        night.referee.act({"request": "name", "action": action})
