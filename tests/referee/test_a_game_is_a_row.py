"""Each game is refereed by its columns alone, a house's own as much as ours."""

import pytest

from feltwatch.demo.hands import play_hand
from feltwatch_engine.cards import card_names, parse_cards
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.table.game_file import game_from_text
from feltwatch_referee.table.set_up import set_game
from tests.detected import DetectedNight
from tests.support import HANDS, IRISH, ChipNight, Night, shown

TWO_EACH = {1: "Kd Kh", 2: "As 3h", 3: "Ac 6d"}  # the lone ace of spades makes the flush
EVERY_GAME = GAMES | {"irish": game_from_text(IRISH)}
THEN_THE_TURN = "Bet, then burn one and deal the turn"


def night_of(game, kind=Night, **details):
    night = kind(game="holdem", **details)
    set_game(night.referee.table, EVERY_GAME[game])
    return night


def test_every_game_discards_down_to_one_hand():
    for game in GAMES.values():
        assert game.dealt - sum(discard.cards for discard in game.discards) == game.hole
        assert game.hands == 1 or game.dealt == game.hands * game.hole


@pytest.mark.parametrize(
    ("game", "first", "on_the_flop"),
    [
        (
            "2omaha",
            "Deal 8 each, split them into two hands face down, then deal the flop",
            "Everyone throws away one hand, and turns the last one face up",
        ),
        (
            "222",
            "Deal 6 each, split them into three hands face down, then deal the flop",
            "Everyone throws away one hand, then deal the turn",
        ),
        (
            "open-omaha",
            "Deal 4 each face up, then deal the flop",
            "Waiting for Ann, Bob and Cy to turn their cards face up",
        ),
        ("pineapple", "Deal 3 each and bet, everyone discards one, then burn one and deal the flop", THEN_THE_TURN),
        (
            "irish",
            "Deal 4 each and bet, then burn one and deal the flop",
            "Bet, everyone discards two, then burn one and deal the turn",
        ),
        (
            "courchevel",
            "Deal 5 each, burn one and turn the first flop card, bet, then deal the rest of the flop",
            THEN_THE_TURN,
        ),
    ],
)
def test_the_dealer_is_told_what_to_deal_and_discard(game, first, on_the_flop):
    night = night_of(game)
    assert night.hand["due"] == first
    night.tap_in("board", "Ks 9s 7d")
    assert night.hand["due"] == on_the_flop


@pytest.mark.parametrize("game", ["222", "open-omaha", "pineapple", "irish"])
def test_each_rule_follows_its_own_column(game):
    row, night = EVERY_GAME[game], night_of(game)
    hands, is_bet = TWO_EACH if row.hole == 2 else HANDS, game in ("pineapple", "irish")
    night.do("rule", rule="turn_swap", on=True)
    night.showdown("Ks 9s 7s 4s", {1: hands[1], 2: hands[2]})
    assert night.hand["swaps_open"] != is_bet
    night.tap_in("board", "2c")
    assert night.problems == (
        [] if is_bet else [f"Cy (Seat 3) has no hand up. Ask for it: nobody folds in {row.name}."]
    )
    night.tap_in(3, hands[3])
    night.do("book")
    assert night.booked[0]["why"].startswith("Bob wins with an ace-high flush")


def test_a_discard_is_called_for_after_the_bets_or_by_the_house_before_them():
    night = ChipNight("pineapple")
    night.bet("c c c")
    assert night.hand["due"] == "Everyone discards one, then burn one and deal the flop. Ann to act"
    night = ChipNight("pineapple")
    night.do("rule", rule="discard_first", on=True)
    assert night.hand["due"] == "Everyone discards one. Cy to act"
    night.bet("c c c")
    assert (night.hand["due"], night.hand["backs"]) == ("Burn one and deal the flop. Ann to act", 2)


def test_courchevels_first_card_is_called_for_before_the_betting_and_is_shared_by_every_run():
    night = ChipNight("courchevel", {"Ann": 4, "Bob": 4})
    assert night.hand["due"] == "Burn one and turn the first flop card. Bob to act"
    night.tap_in("board", "Ks")
    assert (night.hand["due"], night.hand["betting"]["ahead"]) == ("Bob to act", None)
    night.bet("4 c")
    night.do("boards", how="twice")
    assert night.hand["shared"] == 1


def test_a_player_who_is_all_in_tables_three_cards_and_must_still_discard():
    night = ChipNight("crazy-pineapple", {"Ann": 9, "Bob": 9})
    night.bet("9 c")
    night.showdown("Ks 9s 7s", {1: "Kd Kh 2d", 2: "As 3h 3d"})
    assert (night.problems, night.hand["odds"]) == ([], None)
    assert night.hand["due"].endswith("Everyone still discards before the turn")
    night.do("remove-card", slot=night.slot("2d"))
    night.tap_in("board", "4s 2c")
    assert night.problems[0].startswith("Bob (Seat 2): 3 cards, and Crazy Pineapple has 2")


def test_short_deck_asks_about_a_small_card_and_keeps_its_house_rule_with_the_hand():
    night = Night(game="short-deck", names=("Ann", "Bob"))
    night.showdown("6s 7s 8d Kh 5d", {1: "As 9c", 2: "Kc Ks"})
    assert night.problems[0].startswith("Board: 5d is not in the deck")
    night.do("name-card", slot=night.slot("5d"), card="Jd")
    assert night.hand["headline"] == "Ann wins"
    night.do("rule", rule="trips_beat_straight", on=True)
    night.do("book")
    night.do("rule", rule="trips_beat_straight", on=False)
    assert night.referee.archive.stored_hand(1)[0].hand.game.trips_beat_straight
    assert night.points == {"Bob": "1"}


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        *((game, "showdown") for game in ("222", "open-omaha", "omaha6", "courchevel", "pineapple", "short-deck")),
        *(("crazy-pineapple", "all-in"), ("irish", "showdown")),
    ],
)
def test_each_game_is_ruled_from_a_film(watched_night, game, ending):
    night, row = night_of(game, watched_night, turn_swap=True), EVERY_GAME[game]
    dealt = play_hand(night.dealer, row, HouseRules(turn_swap=True), [1, 2, 3], ending=ending)
    (record,) = night.sweep()
    winners = judge(row, dealt.board, {f"Seat {seat}": cards for seat, cards in dealt.shown.items()}).winners()[0]
    assert shown(record) == {seat: set(card_names(cards)) for seat, cards in dealt.shown.items()}
    assert (record["status"], record["board"], sorted(record["high"])) == ("ruled", card_names(dealt.board), winners)


@pytest.mark.parametrize(("button", "habits"), [(1, []), (2, ["no button"])])
def test_a_deal_that_is_face_up_shows_the_button_too(watched_night, button, habits):
    night = watched_night("open-omaha", seats=2)
    play_hand(night.dealer, GAMES["open-omaha"], HouseRules(), [1, 2], button, habits=habits)
    night.watch()
    assert [seat["number"] for seat in night.hand["seats"] if seat["button"]] == [button]


def test_the_camera_shows_courchevels_first_card_and_keeps_it_when_everyone_folds(watched_night):
    night = watched_night("courchevel")
    night.dealer.deal_round({seat: parse_cards(f"{cards} T{'cdh'[seat - 1]}") for seat, cards in HANDS.items()}, 3)
    night.board("Ks")
    night.watch(1.5)
    assert [entry["card"] for entry in night.hand["boards"][0]] == ["Ks"]
    for seat in (3, 1):
        night.dealer.throw_in(seat)
        night.dealer.wait(1)
    night.dealer.wait(1)
    (record,) = night.sweep()
    assert (record["board"], record["high"]) == (["Ks"], ["Seat 2"])


def test_a_hand_that_is_picked_up_to_discard_has_not_folded(watched_night):
    night = watched_night("pineapple", seats=2)
    dealer = night.dealer
    dealer.deal_round({1: parse_cards("2d Kd Kh"), 2: parse_cards("2h As Qs")}, 2)
    for seat in (1, 2):
        dealer.wait(1)
        thrown, *kept = dealer.hands[seat]
        dealer.hands[seat] = kept
        dealer.pick_up(seat, 4)
        dealer._onto_muck([thrown], dealer.now - 0.3)
        dealer.now += 4
    night.run_out()
    night.watch()
    assert [seat["mark"] for seat in night.hand["seats"]] == ["live", "live"]
    night.table(1, 2)
    assert night.sweep()[0]["high"] == ["Seat 2"]


def test_in_open_omaha_whoever_gets_no_cards_is_dealt_out():
    night = DetectedNight("open-omaha")
    play_hand(night.dealer, GAMES["open-omaha"], HouseRules(), [1, 3])
    (record,) = night.sweep()
    assert (record["status"], sorted(record["players"])) == ("ruled", ["Seat 1", "Seat 3"])
