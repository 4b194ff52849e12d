"""The deal and the pot at a table where people hold their cards, shuffle on the cloth and fold anywhere."""

from dataclasses import replace
from random import Random

import pytest

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.ruling import mispayment
from feltwatch_engine.hand.values import BOARDS
from feltwatch_referee.evidence.steps import hand_steps
from feltwatch_referee.following.boundary import began_at_same_seat
from feltwatch_referee.following.first_rounds import find_first_rounds
from tests.sightings import SightedNight, Table, disturb, likeliest, random_hand
from tests.support import BOARD, HANDS, differences

FLOP = BOARD[:8]


def held(board=FLOP, seats=3):
    """Everyone has picked their cards up, and there is a pot."""
    table = Table(seats=seats)
    table.deal(look=3)
    for seat in table.seats:
        table.take_backs(seat)
    table.bet()
    table.run_out(board)
    table.wait(4)
    return table


def shown_down(table):
    table.deal()
    table.bet()
    table.run_out()
    for seat in HANDS:
        table.show(seat)
    return table


@pytest.mark.parametrize("lands", [True, False], ids=["seen to land", "straight into the stack"])
@pytest.mark.parametrize("winner", [1, 2, 3])
def test_whoever_draws_in_the_pot_wins_though_no_fold_was_seen(winner, lands):
    table = held()
    assert table.result == ("open",)
    table.pay(winner, lands=lands)
    result = table.sweep()
    assert (likeliest(table).uncontested, table.cards(BOARDS[0])) == (winner, FLOP)
    assert result == ("uncontested", winner) or (result == ("unclaimed",) and not lands)


def test_a_pot_that_the_dealer_pushes_goes_to_where_it_lands():
    table = Table()
    table.shuffle(table.seats[1] + 1)
    table.deal()
    table.bet()
    table.run_out(FLOP)
    table.fold(2)
    table.take_backs(1)
    table.wait(3)
    table.pay(3, by=1)
    assert table.sweep() == ("uncontested", 3)


def test_nobody_wins_by_folds_while_the_pot_lies_there_and_a_seat_is_unseen():
    table = Table(seats=4)
    table.deal(unseen=4)
    table.put("chips", 0.7 * table.seats[4], 0.8 + 0.8j)
    table.bet()
    table.run_out(FLOP)
    table.fold(1, 3)
    table.wait(4)
    assert table.result == ("open",)
    table.fold(2)
    table.pay(4)
    assert table.sweep() == ("uncontested", 4)


def test_the_pot_goes_to_a_player_whose_cards_were_never_seen():
    table = Table()
    table.deal(unseen=3)
    table.bet()
    table.fold(1)
    table.run_out(FLOP)
    table.fold(2)
    table.pay(3)
    assert table.sweep() == ("uncontested", 3)


def test_cards_dealt_after_the_pot_has_gone_give_no_other_winner():
    table = held()
    table.pay(2)
    table.run_out()
    assert (table.sweep(), table.cards(BOARDS[0])) in ((("uncontested", 2), FLOP), (("unclaimed",), BOARD))
    assert likeliest(table).uncontested == 2


@pytest.mark.parametrize(("taker", "alarm"), [(2, None), (3, "The pot went to Seat 3, but it belongs to Seat 2.")])
def test_the_cards_decide_a_showdown_and_a_pot_that_goes_elsewhere_is_an_alarm(taker, alarm):
    table = shown_down(Table())
    table.pay(taker)
    assert (table.result, mispayment(table.hand, table.ruling), table.hand.closed) == (("showdown", 2), alarm, False)


def test_a_mispaid_hand_is_marked_for_good_unless_the_dealer_corrects_the_cards(tmp_path):
    night = SightedNight(tmp_path, 3)
    shown_down(night.table).pay(1)
    night.watch()
    assert "went to Seat 1" in night.hand["mispaid"]
    record = night.clear()
    assert (record["status"], record["high"], record["mispaid"]) == ("ruled", ["Seat 2"], True)
    steps = hand_steps(night.referee.archive.evidence(record["id"]))
    assert any("the pot go to Seat 1" in sentence for step in steps for sentence in step.sentences)
    night.do("name-card", record["id"], slot=night.slot("As", record["id"]), card="Td")
    assert (night.booked[-1]["high"], "mispaid" in night.booked[-1]) == (["Seat 1"], False)
    night.referee.venue.close()
    assert differences(tmp_path) == []


def test_a_misdeal_that_is_thrown_in_hand_by_hand_is_no_hand_while_the_blinds_stay_out():
    night = SightedNight(seats=3)
    table = night.table
    table.put("chips", 0.65 * table.seats[2], 0.8 + 0.8j)
    table.deal(look=2)
    table.fold(2, 3, 1)
    table.take(lambda seen: seen.kind == "backs")
    table.wait(6)
    table.deal()
    night.watch()
    assert (night.booked, night.hand["number"], night.hand["outcome"]) == ([], 1, "open")


@pytest.mark.parametrize(("played_for", "waiting"), [("points", [["Who won this hand?"]]), ("cash", [])])
def test_a_hand_with_no_known_winner_waits_for_review_unless_only_buy_ins_are_kept(played_for, waiting):
    night = SightedNight(seats=3)
    night.do("stakes", played_for=played_for)
    night.table.deal()
    night.table.run_out(FLOP, burn=False)
    first = night.clear()
    night.fold_to(1)
    assert [hand["problems"] for hand in night.state["review"]] == waiting
    night.do("award", first["id"], seats=[3])
    assert (night.state["review"], night.booked[0]["high"]) == ([], ["Seat 3"])


@pytest.mark.parametrize("dealer", [1, 2, 3, 4])
def test_the_player_who_shuffles_has_the_button_and_one_seat(dealer):
    night = SightedNight(seats=4)
    table, at = night.table, night.table.seats[dealer]
    table.shuffle(at + 0.3)
    table.put("backs", at * (1 + 1.5 / abs(at)))  # the deck, in their hand
    table.deal(dealer)
    night.watch()
    (button,) = (seat["number"] for seat in night.hand["seats"] if seat["button"])
    assert (len(night.state["places"]), button) == (4, dealer)


def test_one_who_only_deals_has_no_seat():
    night = SightedNight(seats=4)
    table = night.table
    table.shuffle(5 - 4j)
    table.put("backs", 5.5 - 4.6j)
    table.deal(1, puck=1)
    night.watch()
    assert len(night.state["places"]) == 4


@pytest.mark.parametrize("on_cloth", [True, False], ids=["against a shirt like the cloth", "against the floor"])
def test_cards_that_are_held_up_make_no_seat(on_cloth):
    night = SightedNight(seats=4)
    night.fold_to(1)
    table = night.table
    table.deal(1)
    table.now -= 2.5
    table.take_backs(3)
    table.put("backs", table.seats[3] - 3j, on_cloth=on_cloth)
    table.wait(4)
    night.watch()
    assert (len(night.state["places"]), [seat["mark"] for seat in night.hand["seats"]]) == (4, ["live"] * 4)


def test_hands_that_are_all_picked_up_and_put_back_are_no_new_deal_while_the_stub_lies_there():
    table = Table()
    table.deal()
    table.put("backs", table.seats[1] + 1.8)
    for seat in table.seats:
        table.take_backs(seat)
    table.wait(8)
    for seat in table.seats:
        table.backs(seat)
        table.wait(0.3)
    table.wait(4)
    assert (table.hand.closed, table.boundary) == (False, None)


def test_no_hand_gets_a_wrong_winner_however_many_backs_are_lost():
    right = []
    for seed in range(150):
        table, winners, unused = random_hand(rng := Random(seed), chips=True)
        lost = rng.random()
        disturb(table, rng, unused)
        table.seen = [replace(s, counts=s.kind != "backs" or rng.random() > lost) for s in table.seen]
        table.look(table.now)
        table.say(ev.HandClosed())
        assert set(table.ruling.shares) in (winners, set()), seed
        right.append(set(table.ruling.shares) == winners)
    assert sum(right) >= 0.45 * len(right)


def test_a_muck_that_is_tidied_away_is_no_sweep_while_the_pot_waits_for_the_flop():
    table = Table()
    table.deal()
    table.fold(1)
    table.bet()
    table.take(lambda seen: seen.kind == "backs")
    table.wait(4)
    table.run_out(FLOP)
    assert (table.hand.closed, table.cards(BOARDS[0])) == (False, FLOP)


def test_a_board_that_is_laid_face_down_before_any_seat_is_known_makes_no_seats():
    night = SightedNight(seats=2, game="holdem")
    table = night.table
    for at in (*table.seats.values(), -2.3, 1.15, 2.3):
        table.put("backs", complex(at))
        table.wait(0.3)
    table.wait(4)
    table.take(lambda seen: seen.at == -2.3)
    table.run_out(FLOP, burn=False)
    night.watch()
    assert (len(night.state["places"]), night.hand["street"]) == (2, "flop")


def test_a_corner_that_is_read_only_in_the_sweep_settles_no_doubt():
    table = Table(seats=2)
    table.deal()
    table.run_out()
    table.show(1)
    table.show(2, "As Qs/Js 5h 3h")
    table.take_cards("As Qs 5h 3h")
    table.wait(0.5)
    table.lay("As Js 5h 3h", 2j)
    table.wait(0.9)
    table.take(lambda seen: True)
    table.wait(3)
    assert table.result == ["Seat 2: a card cannot be read. Which is it?"]


@pytest.mark.parametrize(("next_button", "booked"), [(1, 0), (2, 1)])
def test_hands_that_all_go_in_before_the_flop_were_a_misdeal_if_the_same_button_deals_again(next_button, booked):
    night = SightedNight(seats=3)
    table = night.table
    table.deal(1, look=6)
    table.fold(2, 3, 1)
    table.take(lambda seen: True)
    table.wait(4)
    table.shuffle(table.seats[next_button] + 0.5)
    table.deal(next_button)
    night.watch()
    assert len(night.booked) == booked


@pytest.mark.parametrize(("next_puck", "alike"), [(2, False), (1, None)])
def test_a_puck_that_moves_on_settles_who_deals_next_though_the_first_card_is_missed(next_puck, alike):
    table = Table(seats=4)
    table.deal(1, puck=1, look=6)
    table.fold(2, 3, 4, 1)
    table.take(lambda seen: True)
    table.wait(4)
    table.deal(2, puck=next_puck, unseen=3, seats=(1, 3, 4))
    _, following = find_first_rounds(table.log())
    assert began_at_same_seat(following, likeliest(table).play) is alike


def test_a_fold_that_was_announced_stands_while_it_is_the_likelier():
    table = Table(seats=4)
    table.deal()
    table.fold(2)
    table.wait(4)
    assert [*table.hand.seen_folds] == [2]
    table.backs(2)  # a neighbour rests a phone there
    table.wait(1.5)
    table.take_backs(2)
    for _ in range(10):
        table.wait(0.5)
        assert [*table.hand.seen_folds] == [2]


def test_a_card_that_is_laid_apart_from_its_hand_gives_nobody_else_the_pot():
    table = Table(seats=2)
    table.deal()
    table.run_out()
    table.show(1)
    table.show(2, "As Qs 5h")
    table.card("3h", table.seats[2] + 3.8)
    table.wait(3)
    assert table.sweep() == ("showdown", 2)


def test_naming_the_right_game_follows_a_booked_hand_again_and_one_undo_takes_both_back():
    night = SightedNight(seats=3, game="holdem")
    table = night.table
    table.deal()
    table.run_out(FLOP)
    table.fold(3)
    table.run_out()
    table.show(1)
    table.show(2)
    first = night.clear()
    night.do("game", first["id"], game="omaha")
    again = night.booked[0]
    assert (again["status"], again["high"], again["shown"]["Seat 2"]) == ("ruled", ["Seat 2"], HANDS[2].split())
    assert (first["status"], night.state["next_game"]) == ("needs-review", "holdem")
    night.do("undo", first["id"])
    assert night.booked[0]["shown"] == first["shown"]
