"""What a player's page counts, and what it leaves out, in the cases that random nights do not reach."""

import json
from contextlib import closing

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import SeenFold
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.integrity import connect, keep_checksums
from feltwatch_referee.venue.venue import Venue
from tests.counted import CountedNight
from tests.referee.test_past_nights import enter
from tests.support import BOARD, HANDS, ChipNight, Night, as_sent, differences
from tests.tournaments import TournamentNight

ANN, BOB, CY = 1, 2, 3
ACES_AND_KINGS = {ANN: "As Ah", CY: "Kd Kc"}  # the aces have 81.26% before the flop, and lose on the usual board


def page(night, player, year=None):
    return as_sent(night.referee.snapshots.player(player, year))


def rates(night, player):
    return {rate["statistic"]: (rate["times"], rate["hands"]) for rate in page(night, player)["rates"]}


def filmed(night, board, hands, tabled_on, first_slot=1):
    """The camera sees the board, and hands that were turned up with so many of its cards out."""
    cards = [("board:1", card, None) for card in board.split()]
    cards += [(f"seat:{seat}", card, tabled_on) for seat, own in hands.items() for card in own.split()]
    night.camera(*(ev.CardPlaced(n, place, card, street=on) for n, (place, card, on) in enumerate(cards, first_slot)))


def aces_cracked(folder=None, **stakes):
    night = ChipNight("holdem", folder=folder, **stakes)
    night.bet("100 c f")
    night.showdown(BOARD, ACES_AND_KINGS)
    night.do("book")
    return night


def test_luck_is_what_was_won_beside_the_equity_and_follows_an_amendment():
    night = aces_cracked()
    ann, cy = page(night, ANN)["luck"], page(night, CY)["luck"]
    assert (ann["all_ins"], ann["won"], round(ann["expected"], 4), ann["luckiest"]) == (1, 0, 0.8126, None)
    assert [(own["money"][0]["won"], own["money"][0]["expected"]) for own in (ann, cy)] == [(0, 16414), (20200, 3786)]
    assert (ann["unluckiest"]["hand"], round(cy["luckiest"]["equity"], 4), page(night, BOB)["luck"]) == (
        1,
        0.1874,
        None,
    )
    night.do("name-card", 1, slot=night.slot("Ks", 1), card="Qs")
    assert [page(night, player)["luck"]["won"] for player in (ANN, CY)] == [1, 0]
    night.do("void", 1)
    assert (page(night, ANN)["luck"], rates(night, ANN), page(night, ANN)["opponents"]) == (None, {}, [])


def test_running_it_twice_changes_what_is_won_but_not_the_equity():
    night = ChipNight("holdem")
    night.bet("100 c f")
    night.do("boards", how="twice")
    night.showdown(BOARD, ACES_AND_KINGS)
    night.tap_in("board:2", "Qh 8c 5d 3h 2d")
    night.do("book")
    luck = page(night, ANN)["luck"]
    assert (luck["won"], luck["money"][0]["won"], luck["money"][0]["expected"]) == (0.5, 10100, 16414)


def test_a_mucked_hand_loses_a_showdown_and_gives_no_odds_away():
    night = ChipNight("holdem")
    night.bet("100 c c")
    night.showdown(BOARD, ACES_AND_KINGS | {BOB: "Qh"})
    night.do("mark", seat=BOB, mark="folded")
    night.do("book")
    assert [rates(night, player)["won-showdown"] for player in (ANN, BOB, CY)] == [(0, 1), (0, 1), (1, 1)]
    assert [page(night, player)["luck"] for player in (ANN, BOB, CY)] == [None] * 3


def test_there_are_no_odds_for_a_hand_that_is_chosen_after_the_all_in():
    night = ChipNight("crazy-pineapple")
    night.bet("100 c f")
    night.showdown(BOARD, ACES_AND_KINGS)
    night.do("book")
    assert (rates(night, CY)["won-showdown"], page(night, CY)["luck"]) == ((1, 1), None)


def test_a_walk_a_checked_blind_and_a_bomb_pot_are_not_money_put_in_by_choice():
    night = ChipNight("holdem")
    night.bet("f f")
    assert rates(night, BOB) == {"saw-flop": (0, 1), "won-hand": (1, 1)}
    night.bet("c f c 2 f")
    assert [rates(night, CY)[key] for key in ("vpip", "pfr", "saw-flop")] == [(0, 2), (0, 2), (1, 2)]
    night.do("posts", bomb="5")
    night.bet("5 f f")
    assert [rates(night, CY)[key] for key in ("vpip", "saw-flop", "won-hand")] == [(0, 2), (1, 2), (2, 3)]


@pytest.mark.parametrize(("tabled_on", "equity"), [(0, 0.8126), (4, 2 / 44), (5, None)])
def test_without_bets_an_all_in_is_known_by_when_the_camera_saw_the_hands(tabled_on, equity):
    night = CountedNight("holdem", counts_bets=False)
    night.camera(ev.FoldsSeen((SeenFold(BOB, 0),)))
    filmed(night, "Ks 9d 7d 4h 2c", ACES_AND_KINGS, tabled_on)
    night.sweep()
    luck = page(night, ANN)["luck"]
    assert (luck and (luck["expected"], luck["money"])) == (equity and (pytest.approx(equity, abs=1e-4), []))
    assert [rates(night, player)["saw-flop"] for player in (ANN, BOB)] == [(1, 1), (0, 1)]
    assert "vpip" not in rates(night, ANN)


def test_flops_are_not_counted_in_a_hand_where_a_fold_was_missed():
    night = CountedNight("holdem", counts_bets=False)
    night.camera()
    filmed(night, BOARD, ACES_AND_KINGS, 5)
    night.do("mark", seat=BOB, mark="folded")
    night.sweep()
    assert rates(night, CY) == {"won-hand": (1, 1), "won-showdown": (1, 1)}


def test_cards_that_are_tapped_in_say_nothing_of_flops_or_all_ins():
    night = ChipNight("holdem", entered="nothing", played_for="cash")
    for seat, cards in ACES_AND_KINGS.items():
        night.tap_in(seat, cards)
    night.tap_in("board", BOARD)
    night.do("book")
    assert (rates(night, CY), page(night, CY)["luck"]) == ({"won-hand": (1, 1), "won-showdown": (1, 1)}, None)


@pytest.mark.parametrize(("played_for", "money"), [("cash", [10000]), ("points", [])])
def test_bets_that_are_added_the_next_day_count_but_are_money_only_on_a_night_for_money(played_for, money):
    night = Night(game="holdem")
    night.do("stakes", played_for=played_for)
    night.showdown(BOARD, ACES_AND_KINGS)
    night.do("book")
    taps = [{"do": "act", "seat": CY, "action": "raise", "to": "100"}]
    taps += [{"do": "act", "seat": ANN, "action": "call"}, {"do": "act", "seat": BOB, "action": "fold"}]
    stacks = dict.fromkeys((ANN, BOB, CY), "100")
    night.do("add-bets", 1, small_blind="1", big_blind="2", button=CY, stacks=stacks, taps=taps)
    cy = page(night, CY)
    assert (rates(night, CY)["pfr"], cy["luck"]["won"], len(cy["luck"]["money"])) == ((1, 1), 1, len(money))
    assert [won["amount"] for won in cy["opponents"][0]["money"]] == money
    night.do("remove-added-bets", 1)
    assert ("pfr" in rates(night, CY), page(night, CY)["luck"]) == (False, None)


def test_a_night_for_points_is_won_with_more_than_an_even_share_and_counts_once_it_is_closed():
    night = Night()
    for winners in ([ANN], [ANN, ANN, BOB], [ANN, BOB, CY], [BOB], [ANN]):
        if night.points:
            night.do("close-session")
        for seat in winners:
            night.do("award", seats=[seat], new=True)
    ann = page(night, ANN)
    (points,), streaks = ann["results"], ann["streaks"]
    assert (points["currency"], points["steps"][-1]["values"], points["finished"], points["average"]) == (
        None,
        [5],
        4,
        1,
    )
    assert (streaks["won"], streaks["longest_winning"]["nights"], streaks["current"]["is_winning"]) == (2, 2, False)
    assert [own["place"] for own in ann["nights"]] == [None, 2, 1, 1, 1]


def test_nights_with_only_results_give_results_streaks_and_opponents_but_no_play():
    night = Night()
    enter(night, "2024-03-01", {ANN: 500, BOB: -500})
    enter(night, "2025-01-03", {ANN: 3, BOB: 1, CY: 1}, currency=None)
    enter(night, "2023-12-01", {ANN: -200, BOB: 300, CY: -100})
    ann = page(night, ANN)
    assert [([step["values"][0] for step in own["steps"]], own["average"]) for own in ann["results"]] == [
        ([-200, 300], 150),
        ([3], 3),
    ]
    assert ann["streaks"]["current"] == {"is_winning": True, "nights": 2, "first": "2024-03-01", "last": "2025-01-03"}
    assert [(row["name"], row["ahead"], row["behind"]) for row in ann["opponents"]] == [("Bob", 2, 1), ("Cy", 1, 1)]
    assert (ann["rates"], ann["luck"], page(night, CY)["streaks"]["won"]) == ([], None, 0)
    assert (page(night, CY, 2024)["nights"], page(night, CY, 2024)["years"]) == ([], [2025, 2023])


def test_a_cash_night_counts_once_everyone_has_cashed_out():
    night = aces_cracked()
    assert [(own["steps"][0]["values"], own["average"]) for own in page(night, CY)["results"]] == [([10200], None)]
    night.do("cash-out", amounts={ANN: "0", BOB: "98", CY: "202"}, paid=True)
    assert (page(night, CY)["results"][0]["average"], page(night, BOB)["nights"][0]["place"]) == (10200, 2)


def test_a_tournament_gives_money_and_places_but_its_chips_are_never_money():
    night = TournamentNight(2, entered="actions")
    night.do("button", seat=night.tournament["seats"][0]["seat"])
    night.bet("5000 c")
    seats = {seat["name"]: seat["number"] for seat in night.hand["seats"]}
    night.showdown(BOARD, {seats["Ann"]: "As Ah", seats["Bob"]: "Kd Kc"})
    night.do("book")
    bob = page(night, night.id("Bob"))
    assert (bob["luck"]["won"], bob["luck"]["money"], bob["opponents"][0]["money"]) == (1, [], [])
    assert (bob["tournaments"]["won"], bob["results"][0]["average"]) == (1, 2000)
    assert [game["game"] for game in bob["games"]] == ["Texas Hold'em, in tournaments"]


def test_a_merged_record_shows_the_whole_person_until_the_merge_is_undone():
    night = Night()
    night.do("award", seats=[1])
    night.do("replace", player=ANN, name="Annie")
    night.do("award", seats=[1], new=True)
    night.do("merge", player=4, into=ANN)
    assert (page(night, 4), page(night, 4)["formerly"], rates(night, 4)) == (
        page(night, ANN),
        ["Annie"],
        {"won-hand": (2, 2)},
    )
    night.do("unmerge", player=4)
    assert (page(night, 4)["name"], rates(night, 4)) == ("Annie", {"won-hand": (1, 1)})
    with pytest.raises(InputError, match="no such player"):
        page(night, 5)


def test_hands_stored_without_these_facts_gain_them_and_a_prize_that_was_paid_stands(tmp_path):
    night = ChipNight(folder=tmp_path, high_hand="5")
    night.bet("c c c" + " c c c" * 3)
    night.showdown(BOARD, HANDS)
    night.do("book")
    night.do("cash-out", amounts={ANN: "98", BOB: "104", CY: "98"}, paid=True)
    night.do("close-session")
    played = rates(night, BOB)
    night.referee.venue.close()
    Venue(tmp_path).close()  # which stores the night's sums
    with closing(connect(tmp_path / FILE_NAME)) as db, db:
        keep_checksums(db)
        old = json.loads(db.execute("SELECT body FROM summaries").fetchone()[0])
        old = {key: old[key] for key in ("dealt_in", "won", "pot", "currency", "best", "lacks_bets")}
        old["best"]["player"] = CY  # not whom today's rules would give it to
        db.execute("UPDATE summaries SET body = ?", [json.dumps(old | {"showed": [ANN, BOB, CY], "beaten": None})])
    night = Night(tmp_path)
    assert (rates(night, BOB), played["vpip"]) == (played, (0, 1))
    assert night.results(1) == {"Cy": 800, "Bob": -100, "Ann": -700}
    night.referee.venue.close()
    assert differences(tmp_path) == []
