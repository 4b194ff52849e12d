import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK, card_names
from engine.games import GAMES
from feltwatch import InputError, score


def test_each_pot_decides_for_itself_whether_it_has_a_low():
    hands = {"a": "KsKhQdJd", "b": "QsQhJcTc", "c": "Js9h9sQc", "d": "As2s9c9d"}
    payouts = score("omaha8", "3c6d8hKdKc", hands, {"a": 4, "b": 8, "c": 8, "d": 2})["payouts"]
    assert payouts == {"a": 10, "b": 8, "c": 0, "d": 4}


def test_odd_chips_go_one_each_from_the_left_of_the_button():
    hands, paid = {"a": "2d3h", "b": "2c3c", "c": "4d5h"}, {"a": 4, "b": 4, "c": 4, "folded": 2}
    assert score("holdem", "AsKsQsJsTs", hands, paid)["payouts"] == {"a": 5, "b": 5, "c": 4, "folded": 0}


def test_a_folded_player_cannot_have_paid_the_most():
    with pytest.raises(InputError, match="more than any tabled hand"):
        score("holdem", "AsKsQsJsTs", {"a": "2d3h"}, {"a": 4, "b": 5})


@given(
    st.permutations(DECK), st.sampled_from(list(GAMES.values())), st.lists(st.integers(0, 50), min_size=3, max_size=3)
)
def test_chips_paid_out_equal_chips_paid_in(deck, game, amounts):
    hands = {str(n): card_names(deck[5 + 5 * n :][: game.hole]) for n in range(3)}
    paid = dict(zip(hands, amounts, strict=True)) | {"folded": min(amounts)}
    payouts = score(game.key, card_names(deck[:5]), hands, paid)["payouts"]
    assert sum(payouts.values()) == sum(paid.values())
    assert all(0 <= payouts[name] <= sum(min(other, paid[name]) for other in paid.values()) for name in paid)
