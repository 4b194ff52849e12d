"""How hands are followed, from sightings alone."""

from dataclasses import replace
from random import Random

import pytest

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.explanations import tell_apart
from feltwatch_engine.hand.reconcile import adopt
from feltwatch_engine.hand.values import BOARDS
from feltwatch_referee.views.hand import dealer_hand
from tests.sightings import MUCK, Table, disturb, likeliest, nonsense, random_hand
from tests.support import BOARD, HANDS

FLOP = BOARD[:8]


def dealt(*arguments, board="", **options):
    table = Table(*arguments, **options)
    table.deal()
    table.run_out(board)
    return table


def answer(table, words):
    choice = next(n for n, told in enumerate(tell_apart(table.hand)) if words in told)
    for event in adopt(table.hand, choice):
        table.say(event)


@pytest.mark.parametrize(("puck", "first_after", "button"), [(3, 3, 3), (None, 4, 4), (1, 3, 3)])
def test_the_deal_gives_the_line_up_and_the_button(puck, first_after, button):
    table = Table(seats=6, due=3)
    table.deal(first_after, seats=(1, 3, 4, 5, 6), puck=puck)
    assert [seat.number for seat in table.hand.seats.values() if seat.dealt_in] == [1, 3, 4, 5, 6]
    assert (table.hand.button, table.result) == (button, ("open",))


def test_the_puck_gives_the_button_when_the_order_of_the_deal_was_missed():
    table = Table(seats=4)
    table.put("button", table.seats[3] + 1.3, 0.8 + 0.8j)
    for seat in table.seats:
        table.backs(seat)
    table.wait(4)
    assert table.hand.button == 3


def test_what_the_dealer_says_of_the_button_and_the_line_up_stands():
    table = Table(seats=4)
    table.say(ev.ButtonMoved(1))
    table.say(ev.SeatChanged(table.opening.seats[1]))
    table.deal(3, seats=(1, 3, 4))
    assert (table.hand.button, table.hand.seats[2].dealt_in) == (1, True)


@pytest.mark.parametrize("board", ["", FLOP, BOARD])
@pytest.mark.parametrize("winner_throws_in", [True, False])
def test_the_last_live_hand_takes_the_pot(board, winner_throws_in):
    table = dealt(board=board)
    table.fold(3)
    table.wait(0 if board else 2)  # before the flop, it may be the first hand of a misdeal
    assert (table.result, table.hand.seen_folds) == (("open",), {3: len(board.split())})
    table.fold(1)
    table.wait(1)
    assert (table.result, table.hand.closed) == (("uncontested", 2), False)
    table.fold(*[2] * winner_throws_in)
    assert (table.sweep(), table.hand.closed, table.cards(BOARDS[0])) == (("uncontested", 2), True, board)


@pytest.mark.parametrize("bare_after", [0.3, None], ids=["lifted out", "covered"])
def test_a_hand_out_of_sight_is_still_live(bare_after):
    table = dealt()
    table.take_backs(2, bare_after=bare_after)
    table.wait(3)
    table.fold(3)
    table.run_out()
    assert (table.result, list(table.hand.seen_folds)) == (("open",), [3])
    table.show(1)
    table.show(2)
    assert table.sweep() == ("showdown", 2)


@pytest.mark.parametrize(("comes", "goes", "winners"), [(0, False, ()), (0, True, (2,)), (5, False, (2,))])
def test_nobody_is_the_last_while_a_faint_find_that_came_with_the_deal_lies_there(comes, goes, winners):
    table = Table()
    table.deal(look=comes)
    table.put("faint", -6 + 3j)
    table.wait(10)
    table.take(lambda seen: goes and seen.kind == "faint")
    table.fold(3, 1)
    table.wait(5)
    assert table.result == ("uncontested" if winners else "open", *winners)


def test_a_hand_that_is_held_and_thrown_in_later_has_folded_then():
    table = dealt(seats=2)
    table.take_backs(2)
    table.wait(3)
    table.run_out(FLOP)
    table.wait(4)
    table.fold(2)
    best = likeliest(table)
    assert (best.uncontested, best.play.board.size_at(best.won_at)) == (1, 3)


def test_hands_that_only_vanish_give_no_winner():
    table = dealt(seats=2)
    table.run_out(FLOP, burn=False)
    for seat in (2, 1):
        table.take_backs(seat)
        table.wait(3)
    assert table.sweep() == ("unclaimed",)


def test_play_that_goes_on_against_a_hand_that_was_never_in_sight_is_not_won_by_the_last_one_seen():
    table = Table()
    table.deal(unseen=3)
    table.fold(1)
    table.run_out()
    table.wait(3)
    table.fold(2)
    assert table.sweep() in (("unclaimed",), ("uncontested", 3))


def test_two_last_hands_thrown_in_together_give_no_winner():
    table = dealt(seats=2, board=FLOP)
    table.wait(3)
    for seat in (1, 2):
        table.take_backs(seat)
    table.onto_muck(table.seats[1])
    table.onto_muck(table.seats[2])
    table.wait(2)
    assert table.sweep() == ("unclaimed",)


def test_the_muck_gathered_in_front_of_a_player_who_folded_is_not_their_hand():
    table = dealt()
    table.fold(1, 3)
    table.wait(1)
    table.fold(2)
    table.take(lambda seen: seen.at == MUCK)
    table.wait(0.5)
    table.backs(1)
    table.wait(4)
    assert table.result == ("uncontested", 2)


def test_the_stub_beside_the_dealers_cards_does_not_keep_them_in():
    table = dealt()
    table.put("backs", table.seats[1] + 1.8)
    table.wait(3)
    table.fold(1, 3)
    table.wait(1)
    assert table.result == ("uncontested", 2)


def test_nobody_wins_while_a_live_hand_is_unshown():
    table = dealt(board=BOARD)
    table.show(1)
    assert table.result == ("leading", 1)
    table.show(3)
    view = dealer_hand(table.hand, 1)
    said = view.headline + view.why + view.due
    assert ("leads" in view.headline, "win" in said, said.count("Seat 2")) == (True, False, 1)
    assert {bool(seat.wins_high or seat.share) for seat in view.seats} == {False}
    table.fold(2)
    assert (table.result, table.hand.seen_folds) == (("showdown", 1), {2: None})


@pytest.mark.parametrize("thrown", [True, False], ids=["thrown in", "left to be swept"])
def test_a_lone_tabled_hand_wins_when_the_rest_muck(thrown):
    table = dealt(board=BOARD)
    table.show(1)
    table.fold(*((2, 3) if thrown else ()))
    assert (table.sweep(), table.cards(1)) == (("uncontested", 1), HANDS[1])


@pytest.mark.parametrize("blurred", [True, False])
def test_a_hand_that_vanishes_at_the_showdown_is_asked_about(blurred):
    table = dealt(board=BOARD)
    table.show(1)
    table.show(3)
    table.take_backs(2)
    table.wait(0.5)
    if blurred:
        table.put("faces", table.seats[2], 2.2 + 1.6j)
    table.wait(4)
    assert "Seat 2" in table.sweep()[0]


@pytest.mark.parametrize("cards", ["As", HANDS[2]])
@pytest.mark.parametrize("board", ["", FLOP])
def test_a_peek_reaches_no_viewer(cards, board):
    table = dealt(board=board)
    table.show(2, cards)
    table.wait(2)
    table.turn_down(2, cards)
    table.fold(2)
    table.run_out()
    table.show(1)
    table.show(3)
    assert (table.sweep(), table.public & set(HANDS[2].split())) == (("showdown", 1), set())
    assert all(slot.place != "seat:2" for slot in table.hand.slots.values())


def test_a_hand_that_was_peeked_at_may_be_tabled():
    table = dealt()
    table.show(2)
    table.turn_down(2)
    table.run_out()
    for seat in HANDS:
        table.show(seat)
    assert table.sweep() == ("showdown", 2)


@pytest.mark.parametrize("how", ["turned down", "thrown face up", "left lying"])
def test_a_shown_fold_changes_nothing(how):
    table = dealt(board=FLOP)
    table.show(2, at=MUCK if how == "thrown face up" else None)
    if how == "turned down":
        table.turn_down(2)
        table.fold(2)
    table.run_out()
    assert not table.hand.slots.keys() - {slot.id for slot in table.hand.held(BOARDS[0])}
    table.show(1)
    table.show(3)
    result = table.sweep()
    if how == "left lying":  # it may as well have been all in, and it would win
        assert result == ["Who won this hand?"]
    else:
        assert (result, table.public & set(HANDS[2].split())) == (("showdown", 1), set())


def test_a_rabbit_hunt_changes_nothing():
    table = dealt(board=FLOP)
    table.fold(1, 2)
    table.wait(1)
    table.run_out()
    assert (table.sweep(), table.cards(BOARDS[0]), table.public) == (("uncontested", 3), FLOP, set(FLOP.split()))


def test_a_flashed_card_is_not_the_turn():
    table = dealt(board=FLOP)
    table.card("Kc", MUCK + 0.1j, 25)
    table.wait(3)
    table.take_cards("Kc")
    table.run_out()
    for seat in HANDS:
        table.show(seat)
    assert (table.sweep(), table.cards(BOARDS[0]), "Kc" in table.public) == (("showdown", 2), BOARD, False)


def test_cards_on_a_phone_change_nothing():
    table = dealt(board=BOARD)
    table.fold(2)
    for n, name in enumerate([*HANDS[2].split(), *BOARD.split()]):
        table.put("card", table.seats[2] + 0.4 * n - 1, 0.06j, guesses=(name,), sure=True, whole=True)
    table.show(1)
    table.show(3)
    assert (table.sweep(), table.public & set(HANDS[2].split())) == (("showdown", 1), set())


@pytest.mark.parametrize("at", [2j, -2j, 3.5 - 1.8j], ids=["by seat 1", "across the board", "by seat 3"])
def test_a_tabled_hand_belongs_to_the_seat_that_it_came_from(at):
    table = dealt(board=BOARD)
    table.show(2, at=at)
    table.wait(1)
    table.show(1)
    table.show(3)
    assert (table.sweep(), table.cards(2)) == (("showdown", 2), HANDS[2])


def test_with_no_backs_a_hand_between_two_seats_is_asked_about_and_the_answer_stands():
    table = Table(seats=4)
    table.run_out(burn=False)
    table.show(1)
    table.show(2, at=(table.seats[2] + table.seats[3]) / 2)
    table.wait(2)
    assert table.result == ["Who won this hand?"]
    answer(table, "Seat 3 showed")
    assert (table.sweep(), table.cards(3)) == (("showdown", 3), HANDS[2])


def test_an_all_in_is_followed_from_the_hands_and_a_fast_run_out_keeps_its_order():
    table = dealt()
    table.fold(3)
    table.show(1)
    table.show(2)
    assert (table.cards(1), table.cards(2)) == (HANDS[1], HANDS[2])
    table.board(FLOP)
    table.board(BOARD[9:])
    assert (table.sweep(), table.cards(BOARDS[0])) == (("showdown", 2), BOARD)


def test_a_board_dealt_from_the_right_is_in_the_order_dealt():
    table = dealt()
    for cards, first in ((FLOP, 2), ("4s", 1), ("2c", 0)):
        table.board(cards, first=first)
    assert table.cards(BOARDS[0]) == BOARD


def test_a_part_shown_hand_clears_when_spread():
    table = dealt(board=BOARD)
    table.show(1)
    table.show(2)
    table.show(3, "Ac 6d", keeps_backs=True)
    table.wait(1)
    assert table.result == ["Seat 3: 2 of 4 seen, spread them."]
    table.show(3, "6h Jc", at=table.seats[3] + 0.8)
    assert table.sweep() == ("showdown", 2)


@pytest.mark.parametrize(
    ("hand", "problem"),
    [
        ("Ks Qs 5h 3h", "Ks is in two places (Board and Seat 2)"),
        ("Kd Qs 5h 3h", "Kd is in two places"),
        ("As Qs 5h 3h Td", "Seat 2: 5 cards"),
        ("As Qs/Qc 5h 3h", "Seat 2: a card cannot be read"),
    ],
)
def test_a_fouled_hand_is_never_ruled(hand, problem):
    table = dealt(seats=2, board=BOARD)
    table.show(1)
    table.turn_down(1)
    table.show(2, hand)
    table.wait(1)
    assert table.sweep()[0].startswith(problem)


@pytest.mark.parametrize("new_card_first", [True, False])
@pytest.mark.parametrize("allowed", [True, False])
def test_a_river_swap(new_card_first, allowed):
    table = dealt("2omaha", 2, board=FLOP, river_swap=allowed)
    table.show(1)
    table.show(2)
    table.run_out(burn=False)
    if new_card_first:
        table.card("Td", table.seats[2] + 1.2j)
        table.wait(2)
    table.take_cards("As Td")
    table.card("As", 4.2 + 0.3j, 20)  # dead, beside the board
    table.wait(2)
    table.card("Td", table.seats[2] - 0.6)
    table.wait(2)
    refusal = ["Seat 2: As was replaced by Td, but river swaps are off. Does it stand?"]
    assert (table.sweep(), table.cards(2)) == (("showdown", 1) if allowed else refusal, "Td Qs 5h 3h")


@pytest.mark.parametrize("river_swap", [True, False])
def test_cuts_are_no_folds_and_may_be_shown_afterwards(river_swap):
    table = dealt("2omaha", 2, board=FLOP, river_swap=river_swap)
    for seat in (1, 2):
        table.onto_muck(table.seats[seat])
        table.show(seat)
    table.run_out(burn=False)
    for n, name in enumerate(("Th", "Td", "8h", "8d")):
        table.card(name, table.seats[1] + 1.7 + 0.4 * n)
        table.wait(1.2)
    assert (table.sweep(), table.cards(1), table.hand.seen_folds) == (("showdown", 2), HANDS[1], {})


def test_a_replaced_board_card_is_asked_about():
    table = dealt(board=f"{FLOP} Tc")
    table.take_cards("Tc")
    table.board("4s", first=3)
    table.wait(2)
    assert (table.result, table.cards(BOARDS[0])) == (
        ["Board: Tc was replaced by 4s. Does the new card play?"],
        BOARD[:11],
    )


@pytest.mark.parametrize(("words", "result"), [("second board", ("showdown", 2)), ("nothing", ("showdown", 2))])
def test_a_second_river_is_asked_about_with_its_explanations(words, result):
    table = dealt(board=BOARD)
    for seat in HANDS:
        table.show(seat)
    table.board("Ts", down=1.6, first=4)
    table.wait(1)
    assert tell_apart(table.hand) == ["Ts is a second board", "that counted for nothing"]
    answer(table, words)
    assert (table.sweep(), table.hand.shared) == (result, 4 if words == "second board" else None)


def test_a_hand_tossed_beside_the_board_is_offered_as_such():
    table = Table("holdem", 2)
    table.run_out(burn=False)
    table.show(2, "As Qs")
    table.board("Kd Kh", burn=False, down=1.6, first=2)
    table.wait(2)
    answer(table, "Seat 1 showed")
    assert (table.sweep(), table.cards(1)) == (("showdown", 2), "Kd Kh")


def test_what_the_dealer_says_of_a_card_outranks_the_camera():
    table = dealt(board=BOARD)
    for seat in HANDS:
        table.show(seat)
    table.say(ev.CardNamed(table.slot("As"), "Td"))
    table.say(ev.CardRemoved(table.slot("Jc")))
    table.say(ev.CardPlaced(table.hand.next_slot, "seat:3", "Jd"))
    table.take_cards(HANDS[2])
    table.lay(HANDS[2], table.seats[2] + 0.7)
    table.wait(2)
    assert (table.sweep(), table.cards(2), table.cards(3)) == (("showdown", 1), "Td Qs 5h 3h", "Ac 6d 6h Jd")


def test_a_hand_that_the_dealer_calls_live_is_not_folded_by_the_camera():
    table = dealt(seats=2, board=FLOP)
    table.fold(2)
    table.wait(1)
    assert table.result == ("uncontested", 1)
    table.say(ev.SeatMarked(2, "live"))
    table.run_out()
    assert (table.result, table.cards(BOARDS[0])) == (("open",), BOARD)


def test_a_fold_is_taken_back_when_the_hand_turns_up():
    table = dealt(seats=2, board=FLOP)
    table.wait(3)
    table.take_backs(2)
    table.onto_muck()
    table.wait(1.2)
    table.run_out()
    table.show(1)
    table.show(2)
    assert (table.sweep(), table.cards(BOARDS[0])) == (("showdown", 2), BOARD)


@pytest.mark.parametrize("has_a_pot", [True, False])
def test_hands_that_are_shown_after_a_rabbit_hunt_win_nothing(has_a_pot):
    table = dealt(seats=2, board=FLOP)
    table.bet() if has_a_pot else table.wait(3)
    table.fold(2)
    table.pay(1) if has_a_pot else table.wait(3)
    table.run_out()
    assert table.result == ("uncontested", 1)
    table.show(1)
    table.show(2)
    assert table.sweep() in (("uncontested", 1), ["Who won this hand?"])


def test_a_hand_held_out_of_sight_is_folded_when_it_is_seen_to_fly_to_a_muck_that_looks_the_same():
    table = dealt()
    table.take_backs(3)
    table.wait(3)
    table.fold(1)
    assert table.result == ("open",)
    for share in (0.3, 0.7):
        table.put("backs", table.seats[3] + share * (MUCK - table.seats[3]))
        table.take(lambda seen: seen is table.seen[-1], 0)
        table.wait(0.15)
    table.wait(3)
    assert likeliest(table).uncontested == 2


def test_a_throw_from_one_seat_is_not_the_fold_of_another_that_has_just_picked_up():
    table = Table(seats=4)
    table.deal(look=2)
    table.take_backs(4)
    table.wait(12)
    table.take_backs(1)
    table.onto_muck(table.seats[4])
    table.wait(3)
    assert 1 not in table.hand.seen_folds


def test_backs_that_are_found_late_do_not_make_the_board_a_leftover():
    table = Table()
    table.run_out(burn=False)
    table.deal()
    assert table.cards(BOARDS[0]) == BOARD


def test_a_jumble_in_the_middle_is_no_flop():
    table = Table()
    places = (0.7 + 0.5j, -0.3 + 0.6j, -0.3 - 0.3j, 0.8 - 0.3j, -0.7 - 0.3j, 1.1 - 0.3j)
    for name, at, degrees in zip(("6c", "8d", "Kc", "7s", "Jc", "9h"), places, (40, 50, -30, 10, -20, 20), strict=True):
        table.card(name, at, degrees)
    table.wait(4)
    assert table.cards(BOARDS[0]) == ""


def test_a_new_deal_from_a_second_deck_ends_a_hand_that_was_not_swept():
    table = dealt()
    table.fold(1, 3)
    table.wait(1)
    table.fold(2)
    begins = table.now
    table.deal(2)
    assert (table.result, table.hand.closed) == (("uncontested", 2), True)
    assert [seen.since > begins for seen in table.seen] == [not table.boundary.includes(seen) for seen in table.seen]


def test_a_result_does_not_depend_on_where_the_table_lies_or_which_way_it_faces():
    table, winners, _ = random_hand(Random(3))
    table.seen = [replace(s, at=s.at * 1j, extent=s.extent * (1j if s.kind == "card" else 1)) for s in table.seen]
    table.seats = {seat: at * 1j for seat, at in table.seats.items()}
    assert set(table.ruling.shares) == winners


@pytest.mark.parametrize("disturbed", [False, True])
def test_no_hand_gets_a_wrong_winner(disturbed):
    results = []
    for seed in range(360 if disturbed else 40):
        table, winners, unused = random_hand(rng := Random(seed))
        if disturbed:
            disturb(table, rng, unused)
        table.look(table.now)
        table.say(ev.HandClosed())
        found = set(table.ruling.shares)
        assert found in (winners, set()), seed
        results.append(found == winners)
    assert sum(results) >= len(results) * (0.45 if disturbed else 0.9)


def test_any_sightings_at_all_are_followed_with_no_card_but_those_seen():
    for seed in range(25):
        table, names = nonsense(Random(seed))
        for now in range(1, 24, 2):
            if not table._hand.closed:
                table.look(now)
        assert table.public <= names, seed
