"""Games that Feltwatch does not ship, each added as one row, are refereed with no other change."""

import pytest

from feltwatch.demo.hands import play_hand
from feltwatch_engine.cards import card_names
from feltwatch_engine.games import FLOP, GAMES, PRE_FLOP, RIVER, TURN, Discard, Game
from feltwatch_engine.hand.events import HouseRules
from tests.support import HANDS, ChipNight, FilmedNight, Night, shown

DECK_SIZE = 52
NEW_GAMES = {
    game.key: game
    for game in (
        Game(
            "222",
            "222",
            6,
            2,
            5,
            hands=3,
            discards=(Discard(FLOP, 2), Discard(TURN, 2)),
            plays="any five",
            may_fold=False,
            swaps=(TURN, RIVER),
        ),
        Game("open-omaha", "Open Omaha", 4, 4, 7, may_fold=False, swaps=(RIVER,)),
        Game("pineapple", "Pineapple", 3, 2, 9, discards=(Discard(PRE_FLOP, 1),), plays="any five", limits=("no",)),
        Game(
            "irish", "Irish", 4, 2, 9, discards=(Discard(FLOP, 2),), plays="any five", limits=("no",), aliases=("ire",)
        ),
    )
}
TWO_EACH = {1: "Kd Kh", 2: "As 3h", 3: "Ac 6d"}  # the lone ace of spades makes the flush


@pytest.fixture(autouse=True)
def new_rows(monkeypatch):
    for key, game in NEW_GAMES.items():
        monkeypatch.setitem(GAMES, key, game)


def test_every_game_fits_a_deck_and_discards_down_to_one_hand():
    for game in GAMES.values():
        assert game.most_players * (game.dealt + len(game.swaps)) + RIVER <= DECK_SIZE
        assert game.dealt - sum(discard.cards for discard in game.discards) == game.hole
        assert game.hands == 1 or game.dealt == game.hands * game.hole


@pytest.mark.parametrize(
    ("game", "prompts"),
    [
        (
            "2omaha",
            [
                "Deal 8 each, set two hands face down, then the flop",
                "Everyone cuts one hand, then survivors turn face up",
            ],
        ),
        (
            "222",
            [
                "Deal 6 each, set three hands face down, then the flop",
                "Everyone cuts one hand, then deal the turn",
                "Everyone cuts a second hand, then survivors turn face up",
            ],
        ),
        ("open omaha", ["Deal 4 each face up, then the flop", "Survivors turn face up: waiting for Ann, Bob and Cy"]),
        (
            "pineapple",
            [
                "Deal 3 each and bet, everyone discards one, then burn one and deal the flop",
                "Bet, then burn one and deal the turn",
            ],
        ),
        (
            "IRE",
            [
                "Deal 4 each and bet, then burn one and deal the flop",
                "Bet, everyone discards two, then burn one and deal the turn",
            ],
        ),
    ],
)
def test_the_dealer_is_told_what_to_deal_and_discard(game, prompts):
    night, told = Night(game=game), []
    for cards in ("", "Ks 9s 7d", "4s")[: len(prompts)]:
        night.tap_in("board", cards)
        told.append(night.hand["due"])
    assert told == prompts


@pytest.mark.parametrize("game", NEW_GAMES)
def test_each_rule_follows_its_own_column(game):
    row, night = NEW_GAMES[game], Night(game=game)
    hands = TWO_EACH if row.hole == 2 else HANDS
    night.do("rule", rule="turn_swap", on=True)
    night.showdown("Ks 9s 7s 4s", {1: hands[1], 2: hands[2]})
    assert night.hand["swaps_open"] == (game == "222")
    night.tap_in("board", "2c")
    missing = [f"Cy (Seat 3) has no hand up. Ask for it: nobody folds in {row.name}."]
    assert night.problems == ([] if game in ("pineapple", "irish") else missing)
    night.tap_in(3, hands[3])
    night.do("book")
    assert night.booked[0]["why"].startswith("Bob wins with an ace-high flush")


def test_a_discard_is_called_for_between_the_bets_and_the_next_street():
    night = ChipNight("pineapple")
    night.bet("c c c")
    assert night.hand["due"] == "Everyone discards one, then burn one and deal the flop. Ann to act"


def test_the_camera_follows_a_new_row():
    night = FilmedNight("222", turn_swap=True)
    dealt = play_hand(night.dealer, GAMES["222"], HouseRules(turn_swap=True), [1, 2, 3])
    (record,) = night.sweep()
    assert (record["status"], shown(record)) == (
        "ruled",
        {seat: set(card_names(cards)) for seat, cards in dealt.shown.items()},
    )
