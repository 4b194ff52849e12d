"""One fixed series of the machine's rules, so that each kind of thing is tried whatever the random runs draw."""

from tests.dashboard.whole_nights.model import SEVEN_DEUCE
from tests.dashboard.whole_nights.table import TRIED

KINDS = """
buy-in, count, cash-out, missed-buy-in, rake, adjustment, fee, cost, side-bet, side-bet-in-chips, join, replace,
unmerged, a 7-2 bounty, a high-hand prize, a stale cash-out, a stale count, a week between nights, an absent banker,
a paid entry changed, a paid entry struck out, cash that stands, cash that was wrong too, an extra before any buy-in,
award, split, void, an amendment in chips, an amendment on the tab, an amended pot, an amendment to a closed night,
Undo of an amendment, Undo in a closed night, It was paid in chips, The chips stay, amendment-in-chips,
a tick, a part payment, paying mid-game, paying after the game, paying from an old night's page,
an early leaver's payment, an early leaver's return, an open night out of balance, a closed night out of balance
""".strip().replace("\n", " ").split(", ")  # fmt: skip


def _steps(nights):
    """It yields after each step."""
    yield nights.sit_down(players=4, pots_only=False, prizes=True, begun=False)
    yield nights.play(n=0, stake=1000, shown=(SEVEN_DEUCE, "6c 3d"), meanwhile="rebuy")
    yield nights.play(n=1, stake=800, shown=("Qh Qc", "Qd Qs"), meanwhile="")
    yield nights.amend(n=1, m=0, how="split")
    yield nights.undo_an_amendment(n=0)
    yield nights.use_a_dialog_that_was_left_open(n=0, everyone=True)
    yield nights.side_bet(n=0, amount=500, in_chips=True)
    yield nights.use_a_dialog_that_was_left_open(n=0, everyone=False)
    yield nights.count(n=1)
    yield nights.amend(n=0, m=1, how="award")
    yield nights.choose_the_other_way(n=0)
    yield nights.side_bet(n=2, amount=700, in_chips=False)
    yield nights.undo()
    yield nights.choose_the_banker(n=0, m=0)
    yield nights.leave_early_and_pay(n=2, part=500, comes_back=True)
    yield nights.take_a_seat(seat=5, n=0, known=False)
    yield nights.play(n=4, stake=1200, shown=("Qh Qc", "Kh Kc"), meanwhile="")
    yield nights.amend(n=3, m=2, how="award")
    yield nights.choose_the_other_way(n=1)
    yield nights.send_back_to_review(n=0)
    yield nights.correct_an_entry(n=0, m=1, by=1000, strike=False, cash_stands=False)
    yield nights.add_an_extra(n=1, each=325, kind="cost")
    yield nights.cash_everyone_out(paid=False, miscount=700)
    yield nights.close(n=1, paid=False, remedy="spread", weeks=1, keeps_stacks=True)
    yield nights.pay_a_part(n=1, m=0, percent=40)
    yield nights.rename(n=1)
    yield nights.tick_a_payment(n=0, m=1)
    yield nights.choose_the_rounding(n=0, unit=1000)
    yield nights.amend(n=2, m=0, how="void")
    yield nights.undo_an_amendment(n=2)
    yield nights.switch_settling_with_the_host(n=0)
    yield nights.take_a_seat(seat=1, n=0, known=False)
    yield nights.add_an_extra(n=0, each=200, kind="fee")
    yield nights.play_without_typing_the_bets(n=1, amount=900)
    yield nights.pay_a_part(n=0, m=0, percent=50)
    yield nights.award_to_the_wrong_seat(n=1, stake=600, counted=2, leave=False)
    yield nights.merge(n=0, m=1, into_absent=False)
    yield nights.unmerge(n=0)
    yield nights.close(n=1, paid=True, remedy="explain", weeks=1, keeps_stacks=False)
    yield nights.correct_an_entry(n=3, m=9, by=-2000, strike=False, cash_stands=True)
    yield nights.balance_the_closed_nights(n=0, remedy="explain")
    yield nights.restart(hours=7)
    yield nights.change_the_date(n=1, days_ago=20)
    yield nights.play(n=0, stake=600, shown=("Qh Qc", "Qd Qs"), meanwhile="")
    yield nights.amend(n=5, m=0, how="award")
    yield nights.correct_an_entry(n=3, m=1, by=0, strike=True, cash_stands=True)
    yield nights.balance_the_closed_nights(n=0, remedy="explain")
    yield nights.close(n=0, paid=False, remedy="assign", weeks=0, keeps_stacks=True)
    yield nights.tick_them_all(n=0)
    yield nights.strike_a_payment(n=0)
    yield nights.send_again_much_later(n=3, page="phone")


def take_the_tour(nights):
    TRIED.clear()
    try:
        for _ in _steps(nights):
            nights.every_amount_is_true()
    finally:
        nights.teardown()
    assert [kind for kind in KINDS if not TRIED[kind]] == []
