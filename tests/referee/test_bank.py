import csv
import io

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.sheets import entries_sheet, players_sheet, totals_sheet, write_csv
from feltwatch_referee.views import charts
from tests.support import ChipNight, Night, as_sent


def test_paid_and_owed_entries_settle_through_the_bank():
    night = ChipNight(entered="nothing")
    night.do("buy-in", players=[1], amount="50", paid=False)
    night.do("cash-out", amounts={3: "30"}, paid=True)
    assert night.results() == {"Ann": None, "Bob": None, "Cy": -7000}
    with pytest.raises(InputError, match="cash out Ann and Bob first"):
        night.do("close-session")
    night.do("cash-out", amounts={1: "0", 2: "320"}, paid=False)
    assert night.to_pay() == {("Ann", "Bob", 5000), ("the bank", "Bob", 27000)}
    night.do("banker", player=1)
    night.do("close-session")
    assert (night.to_pay(1), set(night.results().values())) == ({("Ann", "Bob", 32000)}, {0})
    night.do("payment", session=1, payer=1, payee=2, amount="320")
    assert (night.to_pay(1), night.results(1)["Bob"]) == (set(), 22000)


@pytest.mark.parametrize(
    ("remedy", "details", "expected"),
    [
        ("assign-difference", {}, [-334, -333, 667]),
        ("assign-difference", {"player": 2}, [0, -1000, 1000]),
        ("buy-in", {"players": [1], "amount": "10", "paid": False, "missed": True}, [-1000, 0, 1000]),
        ("change-entry", {"entry": 5, "amount": "100"}, [0, 0, 0]),
    ],
)
def test_a_difference_must_be_dealt_with_before_closing(remedy, details, expected):
    night = ChipNight(entered="nothing")
    night.do("cash-out", amounts={1: "100", 2: "100", 3: "110"}, paid=False)
    with pytest.raises(InputError, match=r"\$10 more than the buy-ins"):
        night.do("close-session")
    assert night.to_pay() == set()
    night.do(remedy, **details)
    night.do("close-session")
    assert [night.results(1)[name] for name in ("Ann", "Bob", "Cy")] == expected


def test_a_struck_or_changed_entry_stays_in_sight():
    night = ChipNight()
    night.do("change-entry", entry=0, amount="40")
    night.do("change-entry", entry=1, struck=True)
    entries = [(entry["amount"], entry["was"], entry["struck"]) for entry in night.ledger()["entries"]]
    assert entries == [(4000, 10000, False), (10000, None, True), (10000, None, False)]
    assert night.hand["stacks"] == {"1": 4000, "2": 0, "3": 10000}


def test_amending_a_hand_of_a_closed_session_corrects_every_total_and_leaves_a_trace():
    night = ChipNight()
    night.bet("c c c" + " c" * 9)
    night.showdown()
    night.do("book")
    night.bet("f f")
    night.do("cash-out", amounts={1: "98", 2: "103", 3: "99"}, paid=True)
    night.do("close-session")
    assert night.to_pay(1) == set()
    night.do("name-card", 1, slot=night.slot("As", 1), card="Td")
    ledger = night.ledger(1)
    assert night.to_pay(1) == {("Bob", "Ann", 600)}
    assert [step["values"] for step in ledger["charts"]["money"]] == [[400, -200, -200], [400, -300, -100]]
    assert [(c["name"], c["by"]) for c in ledger["amendments"][0]["changes"]] == [("Ann", "600"), ("Bob", "-600")]
    assert [career.money[0].amount for career in night.referee.snapshots.season().careers] == [400, -100, -300]


def test_chips_counted_while_a_hand_awaits_review_are_not_counted_twice():
    night = ChipNight()
    night.bet("7 f")
    night.do("book")
    assert night.ledger()["review"] == [{"id": 1, "number": 1, "counts": False}]
    night.do("count", player=3, amount="103")
    night.do("cash-out", amounts={1: "99"}, paid=True)
    night.bet("f", hand=1)
    assert night.results() == {"Ann": -100, "Bob": -200, "Cy": 300}


def test_a_player_can_cash_out_during_a_hand_only_after_folding():
    night = ChipNight()
    night.bet("7 f")
    with pytest.raises(InputError, match="Bob is still in the hand"):
        night.do("cash-out", amounts={2: "98"}, paid=True)
    night.do("cash-out", amounts={1: "99"}, paid=True)
    night.bet("f")
    assert (night.results()["Ann"], night.hand["stacks"]["1"]) == (-100, 0)


def test_a_point_is_paid_for_by_the_others_in_its_hand_and_currencies_are_kept_apart():
    night = Night(game="2omaha")
    night.do("award", seats=[1])
    night.do("sit-out", player=3, out=True)
    night.do("award", seats=[2])
    night.do("stakes", played_for="points", currency="EUR", point_value="2,50")
    assert night.results() == {"Ann": 250, "Bob": 0, "Cy": -250}
    assert night.to_pay() == {("Cy", "Ann", 250)}
    night.do("close-session")
    night.do("stakes", played_for="points", currency="JPY", point_value="100")
    night.do("award", seats=[1])
    ann = as_sent(night.referee.snapshots.season())["careers"][0]
    assert (ann["points"], [(m["currency"]["symbol"], m["amount"]) for m in ann["money"]]) == (
        "2",
        [("€", 250), ("¥", 100)],
    )


def test_recorded_amounts_are_never_reread_in_another_unit():
    with pytest.raises(InputError, match="amounts are in USD"):
        ChipNight().do("stakes", entered="actions", currency="JPY")


def test_the_money_survives_a_restart_in_the_middle_of_the_betting(tmp_path):
    night = ChipNight(folder=tmp_path)
    night.bet("6 f f 7")
    before = night.state | {"revision": 0}
    night.referee.venue.close()
    assert Night(tmp_path).state | {"revision": 0} == before


@pytest.mark.parametrize(("decimal_comma", "separator", "amount"), [(False, ",", "-0.50"), (True, ";", "-0,50")])
def test_in_a_spreadsheet_names_stay_text_and_amounts_are_numbers(decimal_comma, separator, amount):
    names = ["=1+1", "@x", "007", 'Zoë "Z", Jr', "a;=1"]
    night = ChipNight("omaha", dict.fromkeys(names, 10), entered="nothing")
    night.do("cash-out", amounts={1: "9.5"}, paid=True)
    ledger, season = night.referee.snapshots.ledger(), night.referee.snapshots.season()
    every = (players_sheet(ledger), "Result"), (totals_sheet(season), "Result (USD)"), (entries_sheet(ledger), None)
    for sheet, column in every:
        raw = write_csv(sheet, decimal_comma)
        assert raw.startswith(b"\xef\xbb\xbf")
        rows = {row["Player"]: row for row in csv.DictReader(io.StringIO(raw.decode("utf-8-sig")), delimiter=separator)}
        assert rows.keys() == {"'=1+1", "'@x", "'007", 'Zoë "Z", Jr', "a;'=1"}
        assert column is None or rows["'=1+1"][column] == amount


def test_the_running_sums_equal_those_read_afresh_and_a_long_chart_ends_on_them(tmp_path, monkeypatch):
    monkeypatch.setattr(charts, "_CHARTED_HANDS", 2)
    night = Night(tmp_path)
    night.do("stakes", played_for="points", point_value="1")
    for winner in (3, 1):
        for seats in ([1], [2], [1, 3], [3], [1]):
            night.do("award", seats=seats)
            night.ledger()
        night.do("award", hand=2, seats=[winner])
        night.ledger()
        night.do("close-session")
    running = night.ledger(1)
    night.referee.venue.close()
    assert as_sent(Night(tmp_path).referee.snapshots.ledger(1)) | {"revision": 0} == running | {"revision": 0}
    assert [(step["label"], step["values"]) for step in running["charts"]["points"]] == [
        ("Hands 1 to 3", [2.5, 0, 0.5]),
        ("Hand 4", [2.5, 0, 1.5]),
        ("Hand 5", [3.5, 0, 1.5]),
    ]
