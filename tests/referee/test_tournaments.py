"""A tournament's clock, places, bounties and money, with the worked values of the rules."""

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.broadcast import Broadcast
from feltwatch_referee.exchange import sheets
from tests.support import Clock, as_sent, differences
from tests.tournaments import BREAK, LEVELS, NAMES, RULES, START, TournamentNight, level


def refuses(reason):
    return pytest.raises(InputError, match=reason)


def clock(night):
    """The index of the level, and the minutes that it has run, as a page works them out."""
    view = night.tournament
    own, levels = view["clock"], view["levels"]
    index, minutes = own["index"], (own["elapsed"] + (night.time[0] - own["since"] if own["since"] else 0)) / 60
    while index < len(levels) - 1 and minutes >= levels[index]["minutes"]:
        index, minutes = index + 1, minutes - levels[index]["minutes"]
    return own["state"], index, minutes


def bounties(night):
    """In dollars: what is on the heads of those who are left, and what the others have won."""
    view = night.tournament
    heads = {own["name"]: own["bounty"] / 100 for own in view["seats"]}
    return heads, {row["name"]: row["winnings"] / 100 for row in night.state["ledger"] if row["winnings"]}


def test_the_clock_waits_runs_pauses_and_moves_and_a_restart_changes_nothing(tmp_path):
    night = TournamentNight(3, tmp_path)
    night.wait(30)
    assert clock(night) == ("waiting", 0, 0)
    night.do("run-clock", running=True)
    night.wait(25)
    night.restart()
    assert (clock(night), night.hand["stakes"]["big_blind"]) == (("running", 1, 5), 100)
    night.do("run-clock", running=False)
    night.wait(60)
    assert (clock(night), night.state["undo"]["what"]) == (("paused", 1, 5), "pausing the clock")
    night.do("move-clock", seconds=600)
    assert clock(night) == ("paused", 1, -5)
    night.do("move-clock", levels=1)
    assert (clock(night), night.hand["stakes"]["big_blind"]) == (("paused", 2, 0), 200)  # the blinds after the break
    night.do("run-clock", running=True)
    night.wait(1000)
    assert (clock(night), night.hand["stakes"]["big_blind"]) == (("running", 5, 950), 1000)
    with refuses("no later level"):
        night.do("move-clock", levels=1)


def test_the_first_hand_starts_the_clock_and_no_undo_stops_it_again():
    night = TournamentNight(4)
    night.do("move-clock", levels=1)
    night.knock_out("Di")
    night.do("award", seats=[min(night.seats[1])])
    night.wait(3)
    night.do("undo-tournament")
    assert clock(night) == ("running", 1, 3)
    night.do("undo-tournament")
    assert clock(night) == ("running", 0, 3)


def test_changing_the_levels_keeps_the_clock_in_its_level():
    night = TournamentNight(3)
    night.do("run-clock", running=True)
    night.wait(25)
    night.do("tournament-rules", rules=RULES | {"levels": [level(25, 50, minutes=5), BREAK, *LEVELS[1:]]})
    assert clock(night) == ("running", 2, 5)
    with refuses("cannot change"):
        night.do("tournament-rules", rules=RULES | {"stack": "6000"})
    with refuses("only from the first hand"):
        night.do("tournament-rules", rules=RULES | {"entered": "actions"})


def test_entry_stays_open_through_the_break_after_its_last_level():
    night = TournamentNight(3, add_on={"price": "10", "chips": "2000", "most": 1})
    night.do("run-clock", running=True)
    night.wait(45)
    night.buy("add-on", "Ann")
    with refuses("Ann has had the most"):
        night.buy("add-on", "Ann")
    with refuses("has no rebuy"):
        night.buy("rebuy", "Ann")
    night.wait(5)
    with refuses("too late for an entry: that ended after level 2"):
        night.do("enter", names=["Di"], paid=True)
    night.do("enter", names=["Di"], paid=True, anyway=True)
    assert (night.tournament["money"]["pool"], night.tournament["average_stack"]) == (9000, 5500)


@pytest.mark.parametrize(
    ("stacks", "places", "prizes"),
    [
        ([300, 900], {"Di": 3, "Cy": 4}, {"Di": 20, "Cy": 10}),
        ([500, 500], {"Cy": 3, "Di": 4}, {"Cy": 15, "Di": 15}),
        (None, {"Cy": 3, "Di": 4}, {"Cy": 20, "Di": 10}),
    ],
)
def test_of_two_out_in_one_hand_the_larger_stack_places_higher_and_equal_stacks_share(stacks, places, prizes):
    night = TournamentNight(4, entry="25", shares=["40", "30", "20", "10"])
    night.knock_out("Cy", "Di", stacks=stacks)
    assert (night.places, night.prizes) == (places, prizes)


def test_two_who_go_out_hand_for_hand_at_different_tables_share_the_prize():
    night = TournamentNight(5, seats=3, shares=["40", "30", "20", "10"])
    assert night.advice == ["hand-for-hand"]
    night.accept_advice()
    assert night.tournament["hand_for_hand"]
    first, second = (seats[1] for seats in night.seats.values())
    night.knock_out(first)
    night.at(2).knock_out(second, with_the_last=True)
    assert (night.prizes, night.tournament["hand_for_hand"]) == ({first: 5, second: 5}, False)


def test_late_entries_and_re_entries_move_the_places_of_those_who_are_out():
    night = TournamentNight(4, re_entry={"most": 1})
    night.knock_out("Di")
    night.knock_out("Cy")
    night.do("enter", names=["Ed", "Cy"], paid=True)
    assert (night.places, night.tournament["entries"], night.tournament["undo"]["what"]) == (
        {"Di": 5},
        6,
        "the entries",
    )
    night.knock_out("Cy")
    with refuses("Cy has had the most"):
        night.do("enter", names=["Cy"], paid=True)
    night.do("take-back-knock-out", knock_out=2)  # so Cy never needed to re-enter, and is due the cash back
    assert (night.places, night.tournament["entries"]) == ({"Cy": 4, "Di": 5}, 5)
    assert night.to_pay() == {("the bank", "Cy", 2000)}


def test_a_progressive_bounty_pays_half_and_a_tie_splits_it():
    night = TournamentNight(4, entry="0", bounty="10", progressive=True)
    night.knock_out("Di", by="Cy")
    assert bounties(night) == ({"Ann": 10, "Bob": 10, "Cy": 15}, {"Cy": 5})
    night.knock_out("Cy", by=["Ann", "Bob"])
    assert bounties(night) == ({"Ann": 13.75, "Bob": 13.75}, {"Ann": 3.75, "Bob": 3.75, "Cy": 5})
    with refuses("Di was out by then"):
        night.do("give-bounty", knock_out=2, by=[night.id("Di")])
    night.do("give-bounty", knock_out=2, by=[night.id("Bob")])
    night.knock_out("Bob")  # nobody is said to have taken it, so the winner does
    assert bounties(night) == ({}, {"Ann": 27.5, "Bob": 7.5, "Cy": 5})


def test_a_rebuy_by_a_player_who_was_put_out_gives_back_their_seat_and_their_bounty():
    night = TournamentNight(3, bounty="5", rebuy={"price": "10"})
    seats = night.seats
    night.knock_out("Cy", by="Ann")
    night.buy("rebuy", "Cy", paid=False)
    assert (night.seats, bounties(night)[1], night.tournament["money"]["pool"]) == (seats, {}, 7000)


@pytest.mark.parametrize(
    ("method", "entry", "shares", "stacks", "amounts"),
    [
        ("icm", "25", ["70", "30"], [50, 30, 20], [45.18, 32.25, 22.57]),
        ("icm", "250", ["50", "30", "20"], [5000, 3000, 1500, 500], [377.78, 312.89, 225.60, 83.73]),
        ("chips", "250", ["50", "30", "20"], [5000, 3000, 2000], [400, 320, 280]),
    ],
)
def test_a_deal_ends_the_tournament_and_the_stacks_give_the_places(method, entry, shares, stacks, amounts):
    night = TournamentNight(4, entry=entry, shares=shares)
    if len(stacks) == 3:
        night.knock_out("Di")
    night.deal(method, **dict(zip(NAMES, stacks, strict=False)))
    assert night.prizes == dict(zip(NAMES, amounts, strict=False))
    assert (night.places, night.tournament["status"]) == ({"Ann": 1, "Bob": 2, "Cy": 3, "Di": 4}, "finished")


def test_a_deal_may_leave_something_to_play_for():
    night = TournamentNight(4, entry="250", shares=["50", "30", "20"])
    night.knock_out("Di")
    with refuses(r"at most \$200 can be left"):
        night.deal("chips", left="201", Ann=5000, Bob=3000, Cy=2000)
    with refuses("give the stack of Cy"):
        night.deal("chips", Ann=5000, Bob=3000)
    night.deal("chips", left="100", Ann=5000, Bob=3000, Cy=2000)
    with refuses("drop the deal first"):
        night.do("take-back-knock-out", knock_out=1)
    with refuses("drop the deal first"):
        night.do("tournament-rules", rules=night.rules | {"entry": "200"})
    night.knock_out("Ann")
    night.knock_out("Bob")
    assert (night.prizes, night.places["Cy"]) == ({"Cy": 360, "Bob": 290, "Ann": 350}, 1)


def test_the_money_goes_through_the_tab_the_message_and_the_sheets(tmp_path):
    night = TournamentNight(4, tmp_path, paid=False, fee="2", bounty="5", rebuy={}, shares=["75", "25"], unit="5")
    night.do("banker", player=night.id("Ann"))
    night.buy("rebuy", "Bob")
    night.knock_out("Di", by="Cy")
    assert (night.to_pay(), night.results()["Bob"]) == ({("Di", "Ann", 2700)}, None)
    night.do("paid", plan=night.ledger()["settlement"]["plan"])
    night.do("leave", player=night.id("Di"))
    with refuses("tournament is not over"):
        night.do("close-session")
    night.knock_out("Cy", by="Bob")
    night.knock_out("Ann", by="Bob")
    assert night.results() == {"Bob": 4500, "Ann": 0, "Cy": -2000, "Di": -2500}
    assert night.to_pay() == {("Ann", "Bob", 4100), ("Cy", "Bob", 2200)}
    message = night.ledger()["settlement"]["message"]
    assert "Friday, 4 entries:\n1st Bob $75\n2nd Ann $25\n" in message
    assert "Cy put $25 into the tournament, won $5 in bounties and owes $2 for fees and costs." in message
    ledger, movements = night.referee.snapshots.ledger(), night.referee.snapshots.movements(1)
    assert [row[-3:-1] for row in sheets.players_sheet(ledger) if row[0] == "Bob"] == [[45, 90]]
    assert [row[5:7] for row in sheets.entries_sheet(ledger) if row[1] == "rebuy"] == [[20, 20]]
    rows = list(sheets.movements_sheet(movements, ledger.stakes.currency))
    assert [sum(row[-1] for row in rows if row[end] == "the prize pool") for end in (3, 4)] == [120, 120]
    night.do("close-session")
    assert as_sent(night.referee.snapshots.public())["tournament"]["status"] == "finished"
    assert (night.tournament, differences(tmp_path)) == (None, [])


def test_removing_and_cancelling_give_money_back_and_another_tournament_may_follow():
    night = TournamentNight(4, fee="2")
    night.do("remove-purchase", purchase=3, refunded=False)
    night.do("remove-purchase", purchase=2, refunded=True)
    assert (night.to_pay(), sorted(night.seats[1].values())) == ({("the bank", "Di", 2200)}, ["Ann", "Bob"])
    with refuses("cancel it instead"):
        night.do("remove-purchase", purchase=0, refunded=True)
    night.do("cancel-tournament")
    assert night.to_pay() == {("the bank", name, 2200) for name in ("Ann", "Bob", "Di")}
    for winner, loser in (("Ann", "Bob"), ("Cy", "Ann")):
        night.do("start-tournament", rules=RULES, names=[winner, loser], paid=False)
        night.knock_out(loser)
    assert {name: result for name, result in night.results().items() if result} == {"Cy": 2000, "Bob": -2000}


def test_a_cash_game_runs_at_a_table_that_the_tournament_has_broken():
    night = TournamentNight(5, seats=3)
    night.knock_out("Di", "Ed")
    night.accept_advice()
    cash = night.at(2)
    cash.do("line-up", names=["Di", "Ed"], game="holdem")
    cash.do("buy-in", players=[night.id("Di"), night.id("Ed")], amount="50", paid=False)
    assert (cash.hand["stakes"]["played_for"], night.hand["stakes"]["played_for"]) == ("cash", "tournament")
    assert night.to_pay() == set()
    with refuses("Di has chips at table 2"):
        night.do("undo-tournament")
    cash.do("cash-out", amounts={night.id("Di"): "70", night.id("Ed"): "30"}, paid=False)
    assert night.to_pay() == {("Ed", "Di", 2000)}
    why = {own["name"]: own["why"] for own in night.ledger()["settlement"]["balances"]}
    assert why["Ed"] == "Ed put $20 into the tournament, lost $20 outside the tournament and has paid $20."


def test_one_who_is_out_can_settle_while_a_cash_game_goes_on_without_them():
    night = TournamentNight(3, paid=False)
    night.do("open-table")
    night.at(2).do("line-up", names=["Di", "Ed"], game="holdem")
    night.do("buy-in", players=[night.id("Di"), night.id("Ed")], amount="50", paid=False)
    night.knock_out("Cy")
    assert night.to_pay() == {("Cy", "the bank", 2000)}


def test_rules_are_saved_and_the_last_are_kept():
    night = TournamentNight(2, fee="2.50", rebuy={"most": 2}, shares=["66.67", "33.33"], unit="5")
    settings, before = night.venue.settings, night.tournament
    night.do("tournament-rules", rules=before["rules"])
    assert night.tournament | {"undo": None} == before | {"undo": None}
    for name in ("Monthly", "monthly", "Turbo"):
        night.do("save-tournament", rules=RULES | {"name": name})
    night.do("delete-saved-tournament", name="Turbo")
    assert (list(settings.saved_tournaments.get()), settings.last_tournament.get().fee) == (["monthly"], "2.50")


@pytest.mark.parametrize(
    ("players", "rules", "reason"),
    [
        (1, {}, "at least two players"),
        (101, {}, "the most is 100"),
        (50, {"seats": 2}, "at most 20"),
        (3, {"levels": [level(25, 50), BREAK]}, "begin and end with blinds"),
        (3, {"levels": [level(25, 50), BREAK, level(200, 100)]}, "big blind of level 2"),
        (3, {"shares": ["60", "30"]}, "come to 90%"),
        (3, {"shares": ["40", "60"]}, "more than the place above"),
        (3, {"stack": "0"}, "starting stack must be above zero"),
        (3, {"entry": "99999999999"}, "the entry is over the limit"),
        (3, {"progressive": True}, "need a bounty"),
        (3, {"game": "omaha5", "seats": 10}, "seats at most"),
        (["Ann", "Seat 2"], {}, "own name"),
    ],
)
def test_rules_that_make_no_sense_are_refused(players, rules, reason):
    with refuses(reason):
        TournamentNight(players, **rules)


def test_the_overlay_shows_the_clock_late_and_money_only_if_asked():
    night = TournamentNight(3, entry="123", bounty="7")
    night.do("run-clock", running=True)
    night.knock_out("Cy", by="Ann")
    night.deal(left="1", Ann=2, Bob=1)
    broadcast = Broadcast(night.referee.snapshots, night.referee.camera.feed, stream_clock := Clock())
    hidden = as_sent(broadcast.state(hold=0))
    shown = hidden["tournament"]
    assert (shown["money"], shown["deal"]["left"], shown["left"], shown["clock"]["since"]) == (None, None, 2, START)
    assert not any(amount in str(hidden) for amount in ("12300", ": 700"))
    broadcast.change(delay=30, money=True)
    stream_clock.now += 60
    night.knock_out("Bob")
    stream_clock.now += 29
    late = broadcast.state(hold=0).tournament
    assert (late.money.pool, late.left, late.clock.since) == (36900, 2, START + 30)
    stream_clock.now += 2
    assert broadcast.state(hold=0).tournament.status == "finished"
