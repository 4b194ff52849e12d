"""Rare turns of the running tab, which random nights have come upon."""

import pytest

from feltwatch_engine.errors import InputError
from tests.referee.test_the_tab import five_on_credit, listed, message


def reasons(night):
    return {own["name"]: own["why"] for own in night.ledger()["settlement"]["balances"]}


def test_a_closed_night_calls_a_player_by_their_new_name():
    night = five_on_credit()
    night.do("close-session")
    assert ("Eve", "Bob", 10000, False) in listed(night, 1)
    night.do("rename", player=5, name="Evelyn")
    assert ("Evelyn", "Bob", 10000, False) in listed(night, 1)
    assert "Evelyn pays Bob $100" in message(night, 1)


def test_a_banker_who_pays_an_old_debt_while_playing_is_said_to_have_paid():
    night = five_on_credit()
    night.do("close-session")
    night.do("buy-in", players=[2, 5], amount="50", paid=False)
    night.do("banker", player=5)
    night.do("payment", payer=5, payee=2, amount="40")
    assert reasons(night)["Eve"] == "Eve has paid $40 and owes $100 from other nights."


def test_a_bank_that_is_paid_an_old_debt_during_a_game_is_said_to_have_been_paid():
    night = five_on_credit()
    night.do("change-entry", entry=6, cash="220")
    night.do("close-session")
    night.do("buy-in", players=[1, 2, 5], amount="50", paid=False)
    night.do("cash-out", amounts={1: "30"}, paid=False)
    night.do("payment", payer=5, payee=0, amount="40")
    said = "The bank has been paid $40, collects $20 from those who have left and is due $220 from other nights."
    assert reasons(night)["the bank"] == said


def test_a_payment_to_a_bank_that_nobody_keeps_does_not_fall_to_the_last_banker():
    night = five_on_credit()
    night.do("banker", player=1)
    night.do("close-session")
    night.do("payment", payer=5, payee=0, amount="40")
    assert (reasons(night)["Ann"], reasons(night)["the bank"]) == (
        "Ann is due $70 from other nights.",
        "The bank holds $40 in cash.",
    )


@pytest.mark.parametrize("kind", ["cost", "fee"])
def test_an_extra_before_any_buy_in_leaves_the_host_as_it_was(kind):
    night = five_on_credit()
    night.do("banker", player=1)
    night.do("settle-with-host", on=True)
    night.do("close-session")
    night.do("extra", kind=kind, to=2, amount="10", among=[3])
    assert night.to_pay() == {("Eve", "Ann", 10000), ("Cat", "Ann", 5500), ("Dan", "Ann", 4500), ("Ann", "Bob", 13000)}


def test_an_old_debt_can_be_paid_off_while_tonight_does_not_balance():
    night = five_on_credit()
    night.do("close-session")
    night.do("buy-in", players=[2, 5], amount="50", paid=False)
    night.do("payment", payer=2, payee=5, amount="30")
    night.do("cash-out", amounts={2: "20", 5: "77"}, paid=False)
    before = night.to_pay()
    night.do("payment", payer=5, payee=2, amount="25")
    assert night.to_pay() == before - {("Eve", "Bob", 10000)} | {("Eve", "Bob", 7500)}


def test_a_payment_to_the_bank_that_is_listed_in_an_earlier_night_still_counts_as_a_later_payment():
    night = five_on_credit()
    night.do("change-entry", entry=6, cash="220")
    night.do("close-session")
    night.do("buy-in", players=[5], amount="50", paid=False)
    night.do("payment", payer=5, payee=0, amount="50")
    assert night.ledger(1)["entries"][-1]["kind"] == "payment"
    with pytest.raises(InputError, match="payment since"):
        night.do("change-entry", entry=0, cash="50")
