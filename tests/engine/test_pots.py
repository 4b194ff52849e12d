import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwatch import InputError, score
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.games import GAMES
from tests.support import HI_LO_BOARD, HI_LO_HANDS


def test_each_pot_decides_for_itself_whether_it_has_a_low():
    hands = {"a": "KsKhQdJd", "b": "QsQhJcTc", "c": "Js9h9sQc", "d": "As2s9c9d"}
    payouts = score("omaha8", "3c6d8hKdKc", hands, {"a": 4, "b": 8, "c": 8, "d": 2})["payouts"]
    assert payouts == {"a": 10, "b": 8, "c": 0, "d": 4}


def test_odd_chips_go_one_each_from_the_left_of_the_button():
    hands, paid = {"a": "2d3h", "b": "2c3c", "c": "4d5h"}, {"a": 4, "b": 4, "c": 4, "folded": 2}
    assert score("holdem", "AsKsQsJsTs", hands, paid)["payouts"] == {"a": 5, "b": 5, "c": 4, "folded": 0}


def test_side_pots_stay_apart_even_when_the_same_players_win_them():
    hands, paid = {"a": "AhKd", "b": "AdKh", "c": "2c3d", "d": "2d3c"}, {"a": 9, "b": 9, "c": 1, "d": 4, "folded": 1}
    assert list(score("holdem", "AsKs8h7c4d", hands, paid)["payouts"].values()) == [13, 11, 0, 0, 0]


def test_two_boards_halve_each_pot_before_the_high_and_the_low():
    result = score(
        "o8",
        HI_LO_BOARD,
        {"a": HI_LO_HANDS[1], "c": HI_LO_HANDS[3]},
        {"a": 5, "c": 5, "folded": 1},
        second_board="4c 5d 8h Qh Th",
    )
    assert (result["payouts"], result["shares"]) == ({"a": 8, "c": 3, "folded": 0}, {"a": "3/4", "c": "1/4"})
    assert [board["high"] for board in result["boards"]] == [["c"], ["a"]]


@pytest.mark.parametrize("second", ["4c 6d 7h Qh Th", "Qh Th 8h Ks Qd", HI_LO_BOARD])
def test_two_boards_share_only_their_first_streets(second):
    with pytest.raises(InputError, match="on both boards"):
        score("o8", HI_LO_BOARD, {"a": HI_LO_HANDS[1]}, second_board=second)


def test_amounts_may_have_decimals_and_a_smallest_chip():
    hands, paid = {"a": "2d3h", "b": "2c3c"}, {"a": "12,50", "b": 12.5}
    assert score("holdem", "AsKsQsJsTs", hands, paid, dead="0.25", chip=0.25)["payouts"] == {"a": 12.75, "b": 12.5}
    with pytest.raises(InputError, match="more than 2 decimals"):
        score("holdem", "AsKsQsJsTs", hands, paid | {"b": 1.255})


def test_a_folded_player_cannot_have_paid_the_most():
    with pytest.raises(InputError, match="more than any tabled hand"):
        score("holdem", "AsKsQsJsTs", {"a": "2d3h"}, {"a": 4, "b": 5})


@given(
    st.permutations(DECK), st.sampled_from(list(GAMES.values())), st.lists(st.integers(0, 50), min_size=3, max_size=3)
)
def test_chips_paid_out_equal_chips_paid_in(deck, game, amounts):
    deck = [card for card in deck if card in game.cards]
    hands = {str(n): card_names(deck[5 + 6 * n :][: game.hole]) for n in range(3)}
    paid = dict(zip(hands, amounts, strict=True)) | {"folded": min(amounts)}
    payouts = score(game.key, card_names(deck[:5]), hands, paid)["payouts"]
    assert sum(payouts.values()) == sum(paid.values())
    assert all(0 <= payouts[name] <= sum(min(other, paid[name]) for other in paid.values()) for name in paid)


def test_three_boards_take_a_third_each_and_the_odd_chips_go_with_the_first():
    later = {"second_board": "2c7d9hKc4d", "third_board": "2c7d9h5c5d"}
    result = score("nlh", "2c7d9h3cJd", {"a": "AsAh", "b": "KsKh"}, {"a": 10, "b": 10}, **later)
    assert (result["payouts"], result["shares"]) == ({"a": 14, "b": 6}, {"a": "2/3", "b": "1/3"})
    assert result["pots"][0]["steps"][0] == "Cut 20 in three: 6 for each board, and the odd 2 goes with the first"
    assert result["why"].endswith("Third board: a wins with two pair, aces and fives.")
