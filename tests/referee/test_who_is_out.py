"""Knock-outs that are proposed from the cards, and those that entered bets make unasked."""

import time

import pytest

from feltwatch_engine.cards import parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.session_events import PlayerSeated
from feltwatch_engine.text import isolated
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.place_actions import new_occupant
from tests.detected import DetectedNight
from tests.support import BOARD, HI_LO_BOARD, HI_LO_HANDS
from tests.tournaments import NAMES, RULES, START, TournamentNight

FLUSH, KINGS, SEVENS, NOTHING = "As Qs", "Kd Kh", "7c 7h", "Jd 3c"  # on BOARD


@pytest.fixture(autouse=True)
def seats_are_drawn_in_order(monkeypatch):
    monkeypatch.setattr("feltwatch_referee.venue.tournament.tables.shuffle", lambda items: None)


def tournament(night):
    return night.state["tournament"]


def seat_of(night, name):
    return next(own["seat"] for own in tournament(night)["seats"] if own["name"] == name)


def all_in(night, board=BOARD, finish=True, **hands):
    for name, cards in hands.items():
        night.tap_in(seat_of(night, name), cards)
    night.tap_in("board", board)
    if finish:
        night.do("book")


def seen(night, names, *events):
    """The camera sees a deal to these players or seats, and to nobody else."""
    table, origin = night.referee.table, Origin.fresh("camera")
    seats = tuple(seat_of(night, name) if isinstance(name, str) else name for name in names)
    with table.changes.transaction():
        table.hands.append(table.begin_hand(origin), [ev.DealSeen(seats), *events], origin)


def fold_out(night, *names):
    """The first takes the pot."""
    seen(night, names)
    night.do("award", seats=[seat_of(night, names[0])])


def losers(night):
    return [loser for proposal in tournament(night)["proposed"] for loser in proposal["out"]]


def asked(night):
    """For each proposed loser: the hand's number, and who takes the bounty."""
    proposals = tournament(night)["proposed"]
    return {out["name"]: (p["number"], [by["name"] for by in out["by"]]) for p in proposals for out in p["out"]}


def accept(night, index=0, **more):
    proposal = tournament(night)["proposed"][index]
    out = [{"player": own["player"], "by": [by["player"] for by in own["by"]], **more} for own in proposal["out"]]
    night.do("knock-out", out=out, in_hand=proposal["hand"])


def knock_outs(night):
    return [(out["name"], [by["name"] for by in out["by"]]) for out in tournament(night)["knock_outs"]]


def test_an_all_in_is_a_question_that_survives_a_restart_and_follows_an_amendment(tmp_path):
    night = TournamentNight(4, tmp_path, bounty="5")
    all_in(night, Bob=FLUSH, Cy=KINGS)
    (cy,) = losers(night)
    assert (cy["why"], cy["bounty"]) == (isolated("Bob's ace-high flush beat Cy's three kings in hand 1."), 500)
    night.restart()
    assert (asked(night), night.tournament["left"]) == ({"Cy": (1, ["Bob"])}, 4)
    night.do("name-card", 1, slot=night.slot("Qs", 1), card="Qh")
    assert asked(night) == {"Bob": (1, ["Cy"])}
    accept(night)
    assert (asked(night), knock_outs(night)) == ({}, [("Bob", ["Cy"])])
    night.do("undo")
    assert asked(night) == {"Bob": (1, ["Cy"])}
    night.do("void", 1)
    assert asked(night) == {}


def test_a_showdown_on_the_river_a_tie_and_a_hand_in_review_propose_nobody():
    night = TournamentNight(4)
    night.showdown(hands={1: FLUSH, 2: KINGS})
    night.do("book")
    all_in(night, Cy="Ah Qh", Di="Ad Qd")
    assert asked(night) == {}
    all_in(night, Cy=FLUSH, Di="Ks Kh")
    assert (len(night.state["review"]), asked(night)) == (1, {})


def test_the_question_is_dropped_by_the_next_deal_but_not_by_one_that_is_void():
    night = TournamentNight(4)
    all_in(night, Bob=FLUSH, Cy=KINGS)
    seen(night, NAMES[:4])
    assert asked(night) == {}
    night.do("void")
    assert asked(night) == {"Cy": (1, ["Bob"])}
    fold_out(night, *NAMES[:4])
    assert asked(night) == {}


def test_a_deal_that_the_camera_only_presumes_drops_no_question():
    night = TournamentNight(4)
    all_in(night, Bob=FLUSH, Cy=KINGS)
    seen(night, NAMES[:4], ev.DealSeen((1, 2, 3, 4), presumed=(seat_of(night, "Cy"),)))
    assert asked(night) == {"Cy": (1, ["Bob"])}


def test_still_in_holds_until_they_lose_again_and_can_be_undone(tmp_path):
    night = TournamentNight(4, tmp_path)
    all_in(night, Bob=FLUSH, Cy=KINGS)
    night.do("still-in", players=[night.id("Cy")], after_hand=1)
    assert night.state["undo"]["what"] == isolated("keeping Cy in")
    night.do("undo")
    assert "Cy" in asked(night)
    night.do("still-in", players=[night.id("Cy")], after_hand=1)
    night.restart()
    for _ in range(2):
        fold_out(night, "Ann", "Bob", "Di")
    assert asked(night) == {}
    all_in(night, Ann=FLUSH, Cy=KINGS)
    assert asked(night) == {"Cy": (4, ["Ann"])}
    with pytest.raises(InputError, match="no hand with id 99"):
        night.do("still-in", players=[night.id("Cy")], after_hand=99)


def test_a_rebuy_or_a_re_entry_answers_it_but_not_one_that_was_played_in_the_hand():
    night = TournamentNight(4, rebuy={}, re_entry={})
    all_in(night, finish=False, Bob=FLUSH, Cy=KINGS)
    night.buy("rebuy", "Cy")
    night.do("book")
    assert asked(night) == {}
    night.tap_in(seat_of(night, "Bob"), FLUSH)
    night.buy("rebuy", "Cy")
    all_in(night, Cy=KINGS)
    assert asked(night) == {"Cy": (2, ["Bob"])}
    accept(night)
    night.do("enter", names=["Cy"], paid=True)
    assert asked(night) == {}


def test_two_in_one_hand_are_proposed_together_and_a_side_pot_is_left_open():
    night = TournamentNight(5)
    all_in(night, Ann=FLUSH, Bob=KINGS, Cy=SEVENS)
    (proposal,) = night.tournament["proposed"]
    assert {out["name"]: [by["name"] for by in out["or_by"]] for out in proposal["out"]} == {"Bob": [], "Cy": ["Bob"]}
    accept(night, ties=True)
    assert {(own["best"], own["worst"]) for own in night.tournament["finishes"]} == {(4, 5)}


def test_the_high_half_takes_the_bounty_and_a_tie_splits_it():
    night = TournamentNight(5, game="omaha8")
    all_in(night, HI_LO_BOARD, Ann=HI_LO_HANDS[1], Bob=HI_LO_HANDS[3], Cy="Qh Qc Td Ts")
    assert asked(night) == {"Cy": (1, ["Bob"])}
    night = TournamentNight(5)
    all_in(night, Ann="Kd Qd", Bob="Kh Qh", Cy=NOTHING)
    assert sorted(asked(night)["Cy"][1]) == ["Ann", "Bob"]


def test_questions_answered_out_of_order_give_the_right_places_and_bounties():
    night = TournamentNight(5, bounty="10", progressive=True)
    all_in(night, Bob=FLUSH, Cy=KINGS)
    all_in(night, Ann=FLUSH, Bob=KINGS)
    accept(night, 1)
    accept(night)
    assert (night.places, knock_outs(night)) == ({"Bob": 4, "Cy": 5}, [("Cy", ["Bob"]), ("Bob", ["Ann"])])
    assert {own["name"]: own["bounty"] for own in night.tournament["seats"]}["Ann"] == 1750


def test_a_seat_that_gets_no_cards_is_proposed_from_the_hand_that_it_lost():
    night = TournamentNight(5)
    seen(night, NAMES[:5])
    night.showdown(hands={seat_of(night, "Bob"): FLUSH, seat_of(night, "Cy"): KINGS})
    night.do("book")
    seen(night, ["Ann", "Bob"])
    assert asked(night) == {}  # the deal may not be over
    night.do("void")
    fold_out(night, "Ann", "Bob", "Di")
    assert asked(night) == {"Cy": (1, ["Bob"])}  # Ed showed nothing, and may be late back
    fold_out(night, "Di", "Ann", "Bob")
    assert asked(night) == {"Cy": (1, ["Bob"]), "Ed": (1, ["Bob"])}
    why = {loser["name"]: loser["why"] for loser in losers(night)}
    assert why["Ed"].startswith("Ed last played in hand 1, which Bob won. Ed was not seen to get cards in the next two")
    for _ in range(2):
        fold_out(night, "Ann", "Bob", "Cy", "Ed")
    assert asked(night) == {}  # Di won her last hand


def test_a_few_who_play_on_or_a_seat_with_no_name_leave_nobody_out():
    night = TournamentNight(6)
    fold_out(night, *NAMES[:6])
    table = night.referee.table
    with table.changes.transaction():
        table.record(PlayerSeated(new_occupant(table, 7), 7), Origin.fresh("camera"))
    for _ in range(2):
        fold_out(night, "Ann", "Bob")
        fold_out(night, *NAMES[:5], 7)
    assert (asked(night), night.tournament["left"], night.advice) == ({}, 6, [])


def test_a_player_who_has_been_moved_is_missed_at_neither_table():
    night = TournamentNight(7, seats=5)
    first, second = (list(seats.values()) for seats in night.seats.values())
    fold_out(night, *first)
    night.do("move-player", player=night.id(first[-1]), table=2)
    for _ in range(2):
        fold_out(night, *first[:-1])
        fold_out(night.at(2), *second)
    assert asked(night) == {}


def with_stacks(players=4, game="holdem", rules=None, **stacks):
    night = TournamentNight(players, game=game, entered="actions", bounty="5", **rules or {})
    for name, chips in stacks.items():
        night.do("count-tournament-stack", player=night.id(name), chips=str(chips))
    return night


def shove(night, *names):
    """These go all in, and the rest fold."""
    while turn := night.hand["betting"]["turn"]:
        seat = next(seat for seat in night.hand["seats"] if seat["number"] == turn["seat"])
        if seat["name"] not in names:
            night.bet("f")
        else:
            night.bet(str(turn["most"]) if turn["most"] else "c")


def test_entered_bets_put_players_out_in_order_with_the_bounty_of_their_last_pot():
    night = with_stacks(5, Ann=1000, Cy=3000, Di=500)
    shove(night, "Ann", "Bob", "Cy", "Di")
    all_in(night, finish=False, Ann=FLUSH, Bob=KINGS, Cy=SEVENS, Di=NOTHING)
    assert (asked(night), night.places) == ({}, {})
    night.do("book")
    assert (night.places, dict(knock_outs(night))) == ({"Cy": 4, "Di": 5}, {"Cy": ["Bob"], "Di": ["Ann"]})
    seats = night.seats
    night.do("undo")
    assert (night.places, night.tournament["left"]) == ({}, 5)
    night.do("book")
    assert (night.places, night.seats, asked(night)) == ({"Cy": 4, "Di": 5}, seats, {})
    night.do("name-card", 1, slot=night.slot("Qs", 1), card="Qh")
    assert (night.places, set(map(str, dict(knock_outs(night)).values()))) == (
        {"Cy": 3, "Ann": 4, "Di": 5},
        {"['Bob']"},
    )
    night.do("void", 1)
    assert (night.places, night.tournament["left"]) == ({}, 5)


def test_with_bets_entered_a_larger_stack_is_not_asked_about_and_a_muck_still_pays_the_bounty():
    night = with_stacks(Ann=1000, Cy=700)
    shove(night, "Ann", "Bob", "Cy")
    night.do("mark", seat=seat_of(night, "Cy"), mark="folded")
    all_in(night, Ann=FLUSH, Bob=KINGS)
    assert (asked(night), knock_outs(night)) == ({}, [("Cy", ["Ann"])])


@pytest.mark.parametrize("before_the_end", [False, True])
def test_with_bets_entered_a_rebuy_keeps_them_in(before_the_end):
    night = with_stacks(rules={"rebuy": {}}, Cy=1000)
    shove(night, "Bob", "Cy")
    all_in(night, finish=not before_the_end, Bob=FLUSH, Cy=KINGS)
    night.buy("rebuy", "Cy")
    if before_the_end:
        night.do("book")
    night.do("name-card", 1, slot=night.slot("Qs", 1), card="Js")
    stacks = {own["name"]: own["stack"] for own in night.tournament["seats"]}
    assert (knock_outs(night), asked(night), stacks["Cy"]) == ([], {}, 5000)


def test_the_last_hand_ends_the_tournament_and_undo_reopens_both():
    night = with_stacks(2)
    shove(night, "Ann", "Bob")
    all_in(night, Ann=FLUSH, Bob=KINGS)
    assert (night.tournament["status"], night.places) == ("finished", {"Ann": 1, "Bob": 2})
    night.do("undo-tournament")
    assert [(loser["name"], loser["reason"]) for loser in losers(night)] == [("Bob", "no-chips")]
    accept(night)
    night.do("undo")
    night.do("undo")
    night.do("book")
    night.do("undo")
    assert (night.tournament["status"], night.hand["id"]) == ("running", 1)


def test_two_tables_that_lose_a_player_in_one_round_of_hand_for_hand_place_them_by_stack():
    night = with_stacks(6, rules={"seats": 3, "shares": ["30", "25", "20", "15", "10"]})
    night.accept_advice()
    night.time[0] = time.time() + 60  # a hand's opening goes by the real time
    tables = [(night.at(number), *seats.values()) for number, seats in night.seats.items()]
    for (at, winner, loser, _), chips in zip(tables, ("900", "400"), strict=True):
        at.do("count-tournament-stack", player=night.id(loser), chips=chips)
        shove(at, winner, loser)
    for at, winner, loser, _ in tables:
        all_in(at, **{winner: FLUSH, loser: KINGS})
    assert night.places == {tables[0][2]: 5, tables[1][2]: 6}


def watched_tournament(watched_night, seats, **rules):
    """It starts at a table where the camera knows the chairs, which the draw then gives to other people."""
    night = watched_night("holdem", seats)
    night.time = [START]
    night.referee.venue.books.now = lambda: night.time[0]
    night.do("start-tournament", rules=RULES | {"bounty": "5"} | rules, names=NAMES[:seats], paid=True)
    return night


def deal_round(night, hands, button):
    night.dealer.deal_round({seat: parse_cards(cards) for seat, cards in hands.items()}, button)
    night.watch(1)


def test_a_filmed_all_in_proposes_the_right_knock_out(watched_night):
    night = watched_tournament(watched_night, 3)
    deal_round(night, {1: NOTHING, 2: FLUSH, 3: KINGS}, 1)
    night.dealer.throw_in(1)
    night.table(2, 3)
    night.run_out()
    night.watch(1)
    assert ([place["offered"] for place in night.state["places"]], asked(night)) == (["Ann", "Bob", "Cy"], {})
    for seat, name in enumerate(["Ann", "Cy", "Bob"], 1):  # two have taken each other's chairs
        night.do("name-seat", seat=seat, name=name)
    (loser,) = losers(night)
    assert loser["why"] == isolated("Cy's ace-high flush beat Bob's three kings in hand 1.")
    accept(night)
    night.sweep()
    deal_round(night, {1: "Ah Ad", 2: "9c 9d"}, 2)
    assert (knock_outs(night), asked(night), night.state["review"]) == ([("Bob", ["Cy"])], {}, [])
    assert [seat["name"] for seat in night.hand["seats"] if seat["player"]] == ["Ann", "Cy"]


def test_the_camera_starts_the_clock_keeps_a_dealt_hands_blinds_and_misses_a_player():
    night = watched_tournament(DetectedNight, 3)
    night.do("confirm-seats")
    assert tournament(night)["clock"]["state"] == "waiting"
    deal_round(night, {1: NOTHING, 2: FLUSH, 3: KINGS}, 1)
    assert (tournament(night)["clock"]["since"], night.hand["stakes"]["big_blind"]) == (START, 50)
    night.time[0] += 21 * 60
    night.do("run-clock", running=False)  # any such request may have a hand that is only dealt opened again
    night.watch(1)
    assert (night.hand["id"], night.hand["stakes"]["big_blind"]) == (1, 50)
    night.dealer.throw_in(1)
    night.run_out()
    night.table(2, 3)
    assert ([record["tournament_level"] for record in night.sweep()], asked(night)) == ([1], {})
    deal_round(night, {1: "Ah Ad", 2: "9c 9d"}, 2)
    assert (night.hand["stakes"]["big_blind"], asked(night)) == (100, {})
    night.board("8h 8d Tc")
    night.sweep()
    assert [(loser["name"], loser["reason"]) for loser in losers(night)] == [("Cy", "no-cards")]
    assert asked(night) == {"Cy": (1, ["Bob"])}


def test_bets_can_be_entered_once_the_seats_are_named_and_no_answer_unseats_an_entrant():
    night = watched_tournament(DetectedNight, 3, entered="actions")
    deal_round(night, {1: NOTHING, 2: FLUSH, 3: KINGS}, 1)
    with pytest.raises(InputError, match="Ann is still in the tournament"):
        night.do("name-seat", seat=1, name="Zed")
    night.do("confirm-seats")
    night.watch(1)
    shove(night, "Bob", "Cy")
    night.dealer.throw_in(1)
    night.table(2, 3)
    night.run_out()
    night.sweep()
    assert (knock_outs(night), tournament(night)["knock_outs"][0]["is_automatic"]) == ([("Cy", ["Bob"])], True)
    night.do("clear-seat", seat=2)
    assert [own["name"] for own in tournament(night)["seats"]] == NAMES[:2]
