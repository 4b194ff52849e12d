"""What a night's picture and video are given to show: its rankings, its worst beat, and only what the table saw."""

import json
import re
from contextlib import closing
from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards

from feltwatch_engine.cards import DECK, card_names, parse_card
from feltwatch_engine.errors import InputError
from feltwatch_referee.sharing.night import public_footage, shared_night
from feltwatch_referee.venue.currencies import find_currency
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.tracking.tracker import Scan
from tests.referee.test_past_nights import enter
from tests.support import HI_LO_BOARD, HI_LO_HANDS, ChipNight, Night, as_sent, wait_until
from tests.tournaments import TournamentNight

CRACKED = ("Ac 9d 4s 7h 8c", {1: "As Ad", 2: "Jc Th"})  # three aces lose to a straight that needs both last cards


def shared(night, session=1):
    return as_sent(shared_night(night.referee.venue, night.referee.archive, session))


def rows(ranking, *keys):
    return [tuple(row[key] for key in keys or ("place", "name", "score")) for row in ranking["rows"]]


def play(night, board, hands):
    night.showdown(board, hands)
    night.do("book")


def counted_equity(own, other, board):
    """By another evaluator, over every way that the board can end."""
    own, other, board = own.split(), other.split(), board.split()
    endings = combinations([card for card in card_names(DECK) if card not in own + other + board], 5 - len(board))
    signs = [np.sign(evaluate_cards(*other, *board, *end) - evaluate_cards(*own, *board, *end)) for end in endings]
    return (np.mean(signs) + 1) / 2


def test_the_worst_beat_is_the_biggest_favourite_that_lost_and_follows_an_amendment():
    night = Night(game="holdem")
    play(night, "Kd Qd Jd 2c 2s", {1: "Ks Kc", 2: "Ad Td"})  # a full house that was behind from the flop on
    play(night, *CRACKED)
    beat = shared(night)["recap"]["beaten"]
    assert (beat["hand"], beat["player"], beat["cards"], beat["street"]) == (2, "Ann", ["As", "Ad"], "flop")
    assert beat["equity"] == pytest.approx(counted_equity("As Ad", "Jc Th", "Ac 9d 4s"))
    assert as_sent(night.referee.snapshots.season())["nights"][0]["beaten"] == beat
    night.do("void", 2)
    assert shared(night)["recap"]["beaten"] is None


def test_king_high_that_was_never_ahead_is_no_beat():
    night = Night(game="holdem")
    play(night, "Kd Js 9c 7h 5d", {1: "3s 2c", 2: "As 4h"})
    assert shared(night)["recap"]["beaten"] is None
    assert as_sent(night.referee.snapshots.season())["nights"][0]["beaten"] is None


def test_the_odds_before_a_swap_are_those_of_the_cards_then_held():
    night = Night(game="222", names=("Ann", "Bob"))
    night.do("rule", rule="river_swap", on=True)
    night.tap_in("board", "Ac 9d 4s 7h")
    night.tap_in(1, "As Ad")
    night.tap_in(2, "Jc 2h")
    night.tap_in("board", "8c")
    night.do("swap-card", slot=night.slot("2h"), card="Th")
    night.do("book")
    told = shared(night)
    (turn,) = told["highlights"][0]["streets"]
    assert sorted(zip(turn["equities"], turn["holes"], strict=True)) == [(0, ["Jc", "2h"]), (1, ["As", "Ad"])]
    assert (told["recap"]["beaten"]["equity"], told["recap"]["beaten"]["before_swaps"]) == (1, True)


def test_each_winner_of_a_split_pot_is_named_with_the_half_that_they_won():
    night = Night(game="omaha8")
    play(night, HI_LO_BOARD, HI_LO_HANDS)
    made = {seat["name"]: seat["makes"] for seat in shared(night)["highlights"][0]["seats"]}
    assert made == {"Ann": ["8-5-4-2-A low"], "Bob": ["8-5-4-2-A low"], "Cy": ["three kings"]}


@pytest.mark.parametrize("with_bets", [False, True])
def test_a_folded_hand_that_the_dealer_knew_changes_nothing_that_is_shared(with_bets):
    def told(folded):
        night = ChipNight("holdem") if with_bets else Night(game="holdem")
        night.tap_in(3, folded)
        if with_bets:
            while (turn := night.hand["betting"]["turn"]) is not None:
                night.bet("f" if turn["seat"] == 3 else "c")
        else:
            night.do("mark", seat=3, mark="folded")
        play(night, *CRACKED)
        return shared(night)

    with_the_outs = told("8d 8h")
    assert with_the_outs == told("2c 3d")
    assert set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(with_the_outs))) == {
        *CRACKED[0].split(),
        "As",
        "Ad",
        "Jc",
        "Th",
    }


def test_a_pot_that_nobody_called_is_shared_with_no_cards():
    night = ChipNight("holdem")
    night.bet("7 f f")
    (hand,) = shared(night)["highlights"]
    assert (hand["reasons"], hand["pot"], hand["streets"]) == (["biggest pot"], {"amount": 500, "sure": True}, [])
    assert [(seat["cards"], seat["wins"]) for seat in hand["seats"]] == [([], True)]


def test_a_long_night_keeps_its_best_hand_and_worst_beat_among_five_in_the_order_played():
    night = Night(game="holdem")
    play(night, *CRACKED)
    for _ in range(5):
        play(night, "Kd Js 9c 7h 5d", {1: "3s 2c", 2: "As 4h"})
    play(night, "Kd Qd Jd 2c 3s", {1: "4s 5c", 2: "Ad Td"})
    told = [(hand["number"], hand["reasons"]) for hand in shared(night)["highlights"]]
    assert (len(told), told[0], told[-1], sorted(told)) == (5, (1, ["worst beat"]), (7, ["best hand"]), told)


@pytest.mark.parametrize(("flashed", "at", "is_public"), [("2d", 3, True), ("2d", 11, False), ("As", 11, True)])
def test_footage_is_shared_only_if_no_private_card_was_in_sight_while_it_was_filmed(tmp_path, flashed, at, is_public):
    night, picture, moving = Night(tmp_path, "holdem"), np.zeros((90, 160, 3), np.uint8), np.ones((1, 1), bool)
    keeper, archive = night.referee._keeper, night.referee.archive
    with closing(night.referee.venue):
        for time in range(1, 15):
            if time == 10:
                night.showdown(*CRACKED)
            raised = [SeenCard((parse_card(flashed),), 1.0, np.zeros(2), ())] * (time == at)
            keeper.see((Scan(time, (160, 90), picture, moving, moving, raised=raised), picture))
            keeper.film(time, night.referee.table.live)
        night.do("book")
        keeper.see(None)
        clip = wait_until(lambda: archive.clip(1))
        assert shared(night)["highlights"][0]["has_footage"] == is_public
        clip.write_bytes(b"damaged")
        assert public_footage(archive, 1) is None


def test_results_wait_for_those_who_still_hold_chips_and_ties_share_a_place():
    night = ChipNight(entered="nothing")
    night.do("cash-out", amounts={1: "125", 2: "125"}, paid=True)
    assert rows(shared(night)["rankings"][0]) == [(1, "Ann", 2500), (1, "Bob", 2500), (None, "Cy", None)]


def test_the_season_is_that_of_the_nights_year_and_currency_as_the_night_left_it():
    night = Night()
    enter(night, "2024-12-27", {1: 900, 2: -900})
    enter(night, "2025-01-03", {1: 100, 2: -100})
    enter(night, "2025-01-05", {1: 7000, 2: -7000}, find_currency("EUR"))
    enter(night, "2025-01-10", {1: -500, 2: 300, 3: 200})
    enter(night, "2025-01-17", {1: 9000, 2: -9000})
    assert shared(night, 2)["season"] is None
    assert (shared(night, 3)["season"]["title"], rows(shared(night, 3)["season"])[0]) == (
        "All-time standings",
        (1, "Ann", 1000),
    )
    told = shared(night, 5)
    assert (told["season"]["title"], told["season"]["nights"], told["highlights"]) == ("2025 standings", 2, [])
    assert rows(told["season"], "name", "score", "rise") == [("Bob", 200, 1), ("Cy", 200, 0), ("Ann", -400, -2)]
    with pytest.raises(InputError, match="no night 99"):
        shared(night, 99)


def test_a_night_for_points_lists_those_who_won_none():
    night = Night()
    night.do("award", seats=[1, 2], new=True)
    (ranking,) = shared(night)["rankings"]
    assert (ranking["unit"], rows(ranking)) == ("points", [(1, "Ann", 0.5), (1, "Bob", 0.5), (3, "Cy", 0)])


def test_a_tournament_gives_its_places_and_prizes_and_the_season_is_the_league():
    night = TournamentNight(3)
    for session in (1, 2):
        night.knock_out("Cy", by="Ann")
        assert rows(shared(night, session)["rankings"][0], "place") == [(None,), (None,), (3,)]
        night.knock_out("Bob", by="Ann")
        told = shared(night, session)
        (ranking,) = told["rankings"]
        assert {name: score / 100 for _, name, score in rows(ranking) if score} == night.prizes
        night.do("close-session")
        night.do("start-tournament", rules=night.rules, names=["Ann", "Bob", "Cy"], paid=True)
    assert rows(told["season"]) == [(1, "Ann", 6), (2, "Bob", 4), (3, "Cy", 2)]
