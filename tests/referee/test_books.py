"""The books balance, and counted chips outrank computed ones."""

import csv
import io
from collections import Counter
from decimal import Decimal

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.sheets import movements_sheet, players_sheet, write_csv
from feltwatch_referee.storage.store import Search
from tests.support import ChipNight, Night

FOUR = dict.fromkeys(("Ann", "Bob", "Cat", "Dan"), 100)
AS_AMENDED = {"Dan": 7800, "Ann": -100, "Bob": -200, "Cat": -7500}


def cat_beats_dan():
    night = ChipNight(buy_ins=FOUR)
    night.pot(3, s1=1, s2=2, s3=75, s4=75)
    return night


def amended(night):
    return [
        (a["how"], *((t["payer_name"], t["payee_name"], t["amount"]) for t in a["transfers"]))
        for a in night.ledger()["amended"]
    ]


def tick(night, session=None, parties=None):
    night.do("paid", session=session, plan=night.ledger(session)["settlement"]["plan"], parties=parties)


def from_page(night, seen, **action):
    shown = {"seq": seen["seq"], "page": "laptop", "session": seen["session"]}
    night.referee.act({"request": str(night.state["seq"]), "seen": shown, "action": action})


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_hand_amended_after_a_cash_out_leaves_a_debt(comes_back):
    night = cat_beats_dan()
    night.do("cash-out", amounts={3: "178"}, paid=True)
    night.do("award", 1, seats=[4])
    assert (night.stacks, amended(night)) == (
        {"Ann": 99, "Bob": 98, "Dan": 25},
        [("on the tab", ("Cat", "Dan", 15300))],
    )
    if comes_back:
        night.do("buy-in", players=[3], amount="100", paid=True)
        assert night.hand["stacks"]["3"] == 10000
    night.do("cash-out", amounts={4: "25", 1: "99", 2: "98"} | ({3: "100"} if comes_back else {}), paid=True)
    assert (night.results(), night.ledger()["settlement"]["difference"]) == (AS_AMENDED, 0)
    assert night.to_pay() == {("Cat", "Dan", 15300)}


def test_a_hand_that_is_undone_and_booked_again_after_a_cash_out_leaves_the_same_debt():
    night = cat_beats_dan()
    night.do("cash-out", amounts={3: "178"}, paid=True)
    night.do("undo", 1)
    night.do("award", seats=[4])
    night.do("cash-out", amounts={4: "25", 1: "99", 2: "98"}, paid=True)
    assert (night.results(), night.to_pay()) == (AS_AMENDED, {("Cat", "Dan", 15300)})


@pytest.mark.parametrize("moved", [True, False])
def test_while_both_have_their_stacks_the_chips_move_unless_the_dealer_says_otherwise(moved):
    night = cat_beats_dan()
    night.do("award", 1, seats=[4])
    assert (night.stacks["Dan"], amended(night)) == (178, [("move", ("Cat", "Dan", 15300))])
    night.do(
        "cash-out", amounts={1: "99", 2: "98", 3: "25" if moved else "178", 4: "178" if moved else "25"}, paid=True
    )
    night.do("amended-chips", amended=1, moved=moved)
    assert (night.results(), night.to_pay()) == (AS_AMENDED, set() if moved else {("Cat", "Dan", 15300)})


def test_chips_stay_as_they_were_pushed_while_an_amendment_is_half_made():
    night = ChipNight()
    night.bet("c c c" + " c" * 9)
    night.showdown()
    night.do("book")
    night.do("remove-card", 1, slot=night.slot("As", 1))
    assert night.stacks["Bob"] == 104
    night.do("count", player=2, amount="104")
    night.tap_in(2, "Td", hand=1)
    assert (night.results(), amended(night)) == (
        {"Ann": 400, "Bob": -200, "Cy": -200},
        [("on the tab", ("Bob", "Ann", 600))],
    )


def closed_and_paid():
    night = cat_beats_dan()
    night.do("cash-out", amounts={1: "99", 2: "98", 3: "178", 4: "25"}, paid=False)
    night.do("close-session")
    tick(night, 1)
    return night


def test_amending_a_paid_night_changes_no_entry_and_points_to_the_new_debt():
    night = closed_and_paid()
    entries = night.ledger(1)["entries"]
    night.do("award", 1, seats=[4])
    assert night.ledger(1)["entries"] == entries
    assert night.to_pay(1) == night.to_pay() == {("Cat", "Dan", 15300)}
    told = night.referee.snapshots.amending(1).amended
    tick(night)
    assert (told.transfers[0].payee_name, told.how, night.to_pay(1)) == ("Dan", "on the tab", set())


def test_an_entry_that_a_payment_has_covered_cannot_be_paid_again():
    night = closed_and_paid()
    assert [entry["cash"] for entry in night.ledger(1)["entries"][:5]] == [10000] * 4 + [0]
    with pytest.raises(InputError, match="Ann has made or received a payment since"):
        night.do("change-entry", session=1, entry=4, cash="99")


def test_a_cash_out_made_again_in_a_closed_session_stays_there():
    night = closed_and_paid()
    night.do("change-entry", session=1, entry=6, struck=True)
    assert (night.to_pay(), [row["id"] for row in night.ledger()["settlement"]["unbalanced"]]) == (set(), [1])
    from_page(night, night.ledger(1), do="cash-out", amounts={3: "178"}, paid=False)
    assert (night.ledger()["entries"], night.results(1)["Cat"], night.to_pay(1)) == ([], 7800, set())


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        ({"do": "close-session"}, "that night has been closed"),
        ({"do": "cash-out", "amounts": {1: "99"}, "paid": True}, "Ann has no chips"),
        ({"do": "buy-in", "players": [1], "amount": "5", "paid": True}, "that night is closed"),
        ({"do": "award", "seats": [1]}, "that night has been closed"),
    ],
)
def test_a_page_that_has_missed_the_close_changes_nothing(action, refusal):
    night = cat_beats_dan()
    night.do("cash-out", amounts={1: "99", 2: "98", 3: "178", 4: "25"}, paid=False)
    seen = night.state
    from_page(night, seen, do="close-session")
    with pytest.raises(InputError, match=refusal):
        from_page(night, seen, **action)


def test_the_list_stays_as_it_is_ticked_and_a_tick_counts_once():
    night = cat_beats_dan()
    night.do("cash-out", amounts={1: "99", 2: "98", 3: "178", 4: "25"}, paid=False)
    listed = night.ledger()["settlement"]
    for _ in range(2):
        night.do("paid", plan=listed["plan"], parties=(0, 2))
    now = night.ledger()["settlement"]["payments"]
    assert now == [payment | {"paid": payment["payee"] == 2} for payment in listed["payments"]]
    night.do("banker", player=1)
    with pytest.raises(InputError, match="has changed since"):
        night.do("paid", plan=listed["plan"], parties=(0, 3))


def night_on_the_tab(night, **counted):
    night.do("buy-in", players=[1, 2, 3], amount="50", paid=False)
    night.do("cash-out", amounts=dict(enumerate(counted.values(), 1)), paid=False)


def on_credit():
    night = Night()
    night.do("stakes", entered="nothing")
    return night


def test_the_tab_runs_across_nights_and_is_netted():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    assert night.to_pay() == {("Ann", "Bob", 5000)}
    night.do("buy-in", players=[1, 2], amount="50", paid=False)
    assert (night.to_pay(), night.state["cash_box"]["in_play"]) == ({("Ann", "Bob", 5000)}, 10000)
    night.do("cash-out", amounts={1: "80", 2: "20"}, paid=False)
    assert night.ledger()["settlement"]["message"].splitlines()[1:] == [
        "Ann +$30",
        "Bob -$30",
        "",
        "To settle, with what is owed from other nights:",
        "Ann pays Bob $20",
        "  Ann won $30 and owes $50 from other nights.",
    ]
    tick(night)
    assert night.to_pay(1) == night.to_pay() == set()


def test_a_tab_in_another_currency_is_kept_apart_and_pointed_to():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    night.do("stakes", entered="nothing", currency="EUR")
    assert (night.to_pay(), [row["id"] for row in night.ledger()["other_tabs"]]) == (set(), [1])


def test_rake_fee_and_food_are_settled_but_are_nobodys_result():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="94", cy="50")
    night.do("extra", kind="rake", to=3, amount="6")
    night.do("extra", kind="fee", to=3, amount="2", among=[1, 2, 3])
    night.do("extra", kind="cost", to=1, amount="10", among=[1, 2, 3], note="Pizza")
    assert night.results() == {"Bob": 4400, "Cy": 0, "Ann": -5000}
    assert night.to_pay() == {("Ann", "Bob", 3867), ("Ann", "Cy", 667)}


def test_what_rounding_leaves_stays_on_the_tab():
    night = on_credit()
    night.do("rounding", unit="5")
    night_on_the_tab(night, ann="27", bob="62", cy="61")
    assert night.to_pay() == {("Ann", "Bob", 1000), ("Ann", "Cy", 1000)}
    tick(night)
    night.do("close-session")
    assert night.to_pay() == set()
    night.do("rounding", unit="")
    assert night.to_pay() == {("Ann", "Bob", 200), ("Ann", "Cy", 100)}


def test_a_rebuy_in_mid_hand_shows_and_outlasts_a_corrected_stack():
    night = ChipNight(buy_ins={"Ann": 100, "Bob": 80, "Cy": 100})
    night.bet("7")
    night.do("buy-in", players=[2], amount="100", paid=True)
    night.do("count", player=2, amount="81")
    assert (night.hand["seats"][1]["chips"]["waiting"], night.hand["stacks"]["2"]) == (10000, 8100)
    night.bet("f f")
    assert night.stacks["Bob"] == 179


def test_what_a_folded_player_has_bet_is_not_theirs_to_cash_out():
    night = ChipNight(buy_ins={"Ann": 88, "Bob": 100, "Cy": 100})
    night.bet("7 c c c 10 c f")
    (ann,) = (row for row in night.state["ledger"] if row["name"] == "Ann")
    assert ann["stack"] - ann["in_pot"] == 8100


def test_a_phone_keeps_the_nights_results_until_the_next_begins():
    night = closed_and_paid()
    assert night.referee.snapshots.public().ledger[0].result == 7800
    night.do("buy-in", players=[1], amount="20", paid=True)
    assert (night.referee.snapshots.public().ledger[0].result, night.state["cash_box"]["usual_buy_in"]) == (0, 2000)


def test_a_buy_in_is_not_drawn_as_a_loss():
    night = ChipNight(entered="nothing")
    assert night.ledger()["charts"]["money"] == []
    night.do("cash-out", amounts={1: "130"}, paid=True)
    assert [step["values"] for step in night.ledger()["charts"]["money"]] == [[3000, 0, 0]]


def test_the_downloaded_movements_add_up_to_the_downloaded_figures():
    night = closed_and_paid()
    night.do("award", 1, seats=[4])
    night.do("extra", session=1, kind="cost", to=1, amount="10", among=[1, 2, 3])
    ledger, purses = night.referee.snapshots.ledger(1), Counter()
    moved, players = (
        list(csv.DictReader(io.StringIO(write_csv(sheet).decode("utf-8-sig"))))
        for sheet in (
            movements_sheet(night.referee.snapshots.movements(1), ledger.stakes.currency),
            players_sheet(ledger),
        )
    )
    for row in moved:
        purses.update({row["From"]: -Decimal(row["Amount"]), row["To"]: Decimal(row["Amount"])})
    assert {purse: amount for purse, amount in purses.items() if amount} == {
        f"{row['Player']}'s tab": Decimal(row["On the tab"]) for row in players
    }


def test_the_season_counts_hands_and_links_the_memorable_ones():
    night = ChipNight()
    night.bet("c c c" + " c" * 9)
    night.showdown()
    night.do("book")
    night.pot(3, s1=40, s3=40)
    night.bet("7 f f")
    season = night.referee.snapshots.season()
    assert {c.name: (c.hands, c.hands_won, c.showdowns, c.showdowns_won) for c in season.careers} == {
        "Ann": (3, 0, 1, 0),
        "Bob": (3, 2, 1, 1),
        "Cy": (3, 1, 1, 0),
    }
    (told,) = season.nights
    assert (told.best.hand, told.best.player, told.best.name) == (1, "Bob", "an ace-high flush")
    assert told.beaten is None  # Ann's three kings were never a clear favourite over the flush draw
    assert [(pot.hand, pot.pot.amount) for pot in season.pots] == [(2, 8000), (1, 600), (3, 500)]
    by_pot = night.referee.snapshots.history(Search(None, by_pot=True)).hands
    assert [hand["pot"] for hand in by_pot] == ["$80", "$6", "$5"]
    assert night.referee.snapshots.season(1999).careers == []


def test_paying_off_an_old_night_is_not_playing_in_this_one():
    night = on_credit()
    night_on_the_tab(night, ann="0", bob="100", cy="50")
    night.do("close-session")
    night.do("buy-in", players=[2, 3], amount="50", paid=False)
    night.do("cash-out", amounts={2: "40", 3: "60"}, paid=False)
    tick(night)
    assert {c.name: c.nights for c in night.referee.snapshots.season().careers} == {"Ann": 1, "Bob": 2, "Cy": 2}
