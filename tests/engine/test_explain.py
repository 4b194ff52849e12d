import pytest

from feltwatch import score
from tests.support import BOARD, HANDS


@pytest.mark.parametrize(
    ("game", "board", "ann", "bob", "sentence"),
    [
        (
            "omaha",
            "Js 9s 8s 4s 2d",
            "Jd Jh 5c 5d",
            "As Kd 6h 3c",
            "Ann wins with three jacks, over Bob's ace high; "
            "four spades on the board, but Bob holds only one: no flush.",
        ),
        (
            "omaha",
            "9c 8d 7h 6s 2c",
            "9d 9h 3c 3d",
            "Ts Ad Kh Kc",
            "Ann wins with three nines, over Bob's pair of kings; "
            "four to a straight on the board, but Bob has no two cards that fit: no straight.",
        ),
        (
            "omaha",
            "Ks Qd 9c 5h 2s",
            "Kd Qh 3c 3d",
            "As Ah Ad 7c",
            "Ann wins with two pair, kings and queens, over Bob's pair of aces; "
            "Bob holds three aces, but only two can play: no three of a kind.",
        ),
        (
            "omaha",
            "Th 8h 6c 4d 2s",
            "Td 3s 9c Js",
            "Ah Kh Qh Jh",
            "Ann wins with a pair of tens, over Bob's ace high; "
            "Bob holds four hearts, but the board has only two: no flush.",
        ),
        (
            "holdem",
            "Ks 9d 7c 4h 2s",
            "Kd Ah",
            "Kc Qh",
            "Ann wins with a pair of kings, beating Bob on the kicker, ace against queen.",
        ),
        ("holdem", "As Ks Qs Js Ts", "2d 3h", "Ac Ah", "Ann and Bob tie with a royal flush."),
        ("omaha8", "3c 6h 8s Kd Qc", "As 2d Kc Kh", "2c 4h 9d 9s", "Ann scoops with three kings and an 8-6-3-2-A low."),
        (
            "omaha8",
            "2h 5c 7d Js Jh",
            "As 3d Qc 9h",
            "Jd Tc 9s 8d",
            "Bob takes the high with three jacks, over Ann's pair of jacks; Ann takes the low with 7-5-3-2-A.",
        ),
    ],
)
def test_the_sentence(game, board, ann, bob, sentence):
    assert score(game, board, {"Ann": ann, "Bob": bob})["why"] == sentence


def test_no_name_can_turn_a_ruling_round():
    hands = {"\u202eAnn": HANDS[2], "שרה כץ": HANDS[1]}
    why = score("omaha", BOARD, hands)["why"]
    assert why == "Ann wins with an ace-high flush, over \u2068שרה כץ\u2069's three kings."
