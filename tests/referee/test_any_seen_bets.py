"""Random nights whose bets the camera counts, each beside a twin: one that types them, or one that has none."""

import tomllib
import warnings
from contextlib import suppress
from random import Random

import pytest
from pokerkit import HandHistory

from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import STREETS, street_name
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.values import SeenBet
from feltwatch_referee.books.estimates import EstimatedStacks
from feltwatch_referee.evidence.steps import replay_view
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.ohh_export import hand_ohh
from feltwatch_referee.exchange.phh_export import hand_phh
from tests.counted import CountedNight
from tests.support import ChipNight

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def show_down(nights, rng, seats):
    cards, hole = rng.sample(card_names(DECK), 25), nights[0].hand["game"]["hole"]
    hands = {seat: " ".join(cards[5 + 4 * n :][:hole]) for n, seat in enumerate(seats)}
    for night in nights:
        night.showdown(" ".join(cards[:5]), hands)


def bet_at_random(night, rng):
    """Types one hand's betting, and gives its script."""
    words = []
    while (not words or night.hand["id"]) and (turn := night.hand["betting"]["turn"]):
        sizes = [] if turn["barred"] else [turn["least"], turn["most"]]
        words.append(rng.choice(["c"] * 4 + ["f"] * bool(turn["call"]) + [str(size // 100) for size in sizes]))
        night.bet(words[-1])
    return " ".join(words)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_sure_bets_give_the_stacks_and_the_histories_that_typing_them_gives(seed):
    rng = Random(seed)
    buy_ins = {name: rng.randint(5, 60) for name in NAMES[: rng.randint(2, 5)]}
    table = (("holdem", "omaha", "omaha8")[seed % 3], buy_ins)
    typed, counted = (kind(*table, ante=str(seed // 3 % 2)) for kind in (ChipNight, CountedNight))
    for number in range(1, 5):
        counted.see(bet_at_random(typed, rng))
        if typed.hand["id"]:
            show_down((typed, counted), rng, [seat["number"] for seat in typed.hand["seats"] if seat["playing"]])
            typed.do("book")
        counted.sweep()
        assert counted.estimates == {name: f"{stack:g}" for name, stack in typed.stacks.items()}
        ours, theirs = (night.referee.archive.exported_hand(number) for night in (counted, typed))
        assert hand_json(*ours)["betting"] == hand_json(*theirs)["betting"]
        assert hand_ohh(*ours).partition('"players"')[2] == hand_ohh(*theirs).partition('"players"')[2]
        if seed % 3 < 2:  # PHH has no code for pot-limit hi-lo
            ours, theirs = (tomllib.loads(hand_phh(*hand)) | {"time": 0, "day": 0} for hand in (ours, theirs))
            assert ours == theirs
        short = [row["player"] for row in typed.state["ledger"] if row["stack"] < 400]
        for night in (typed, counted) if short else ():
            night.do("buy-in", players=short, amount="30", paid=True)


def test_an_accepted_hand_is_read_back_by_pokerkit():
    night = CountedNight(buy_ins={"Ann": 100, "Bob": 20, "Cy": 100})
    night.see("7? c? c?  c 13? c? c?  30? f")
    night.showdown(hands={1: "Kd Kh 8c 3d", 2: "As Qs 5h 3h"})
    night.sweep()
    with pytest.raises(InputError, match="the camera is not sure of its bets, and they have not been accepted"):
        hand_phh(*night.referee.archive.exported_hand(1))
    assert hand_json(*night.referee.archive.exported_hand(1))["betting"] is None
    night.do("accept-bets", 1)
    with warnings.catch_warnings(action="ignore"):
        *_, state = HandHistory.loads(hand_phh(*night.referee.archive.exported_hand(1)))
    assert (state.status, state.stacks) == (False, [80, 60, 80])
    written = hand_json(*night.referee.archive.exported_hand(1))
    assert (written["counted_by_camera"], written["net"]["Seat 2"], "net" in night.booked[0]) == (True, "40", False)


def any_account(rng, seats):
    """Bets that need not be legal, or in order."""
    sure = rng.random() < 0.5
    kinds, streets = ("post", "fold", "check", "call", "call", "bet", "raise"), rng.choices(STREETS, k=12)
    return tuple(
        SeenBet(street, rng.choice(seats), rng.choice(kinds), 100 * rng.randrange(80), sure, rng.random() < 0.2)
        for street in sorted(streets)[: rng.randrange(13)]
    )


def say_something_about_the_bets(night, rng, hand):
    where = {"street": street_name(rng.choice(STREETS)), "seat": rng.randint(1, 4), "turn": rng.choice((0, 0, 1))}
    with suppress(InputError):
        night.do("correct-bet", hand, **where, to=str(rng.randrange(30)), all_in=rng.random() < 0.2)
    with suppress(InputError):
        if rng.random() < 0.3:
            night.do("accept-bets", hand)


def money(night):
    ledger = night.referee.venue.books.ledger()
    return [movement._replace(time=None) for movement in ledger.accounts.movements], night.results(), night.to_pay()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(8), 43])
def test_no_account_and_nothing_said_about_one_moves_any_money(seed):
    rng, seats = Random(seed), [1, 2, 3, 4]
    seen, unseen = nights = [CountedNight("holdem", dict.fromkeys(NAMES[:4], 50), seven_deuce="1") for _ in range(2)]

    def both(action, hand=None, **details):
        for night in nights:
            night.do(action, hand, **details)

    for number in range(1, 7):
        unseen.camera()
        for _ in range(3):
            seen.camera(ev.BetsSeen(any_account(rng, seats)))
            say_something_about_the_bets(seen, rng, number)
            if told := seen_betting(seen.referee.table.live.hand):
                assert told.pot == told.betting.pot + sum(told.betting.returned) >= seen.hand["betting"]["pot"]
        if rng.random() < 0.6:
            show_down(nights, rng, rng.sample(seats, 2))
        both(rng.choice(["book", "book", "book", "void"]))
        for _ in range(4):
            say_something_about_the_bets(seen, rng, rng.randint(1, number))
        player = rng.choice(seats)
        if number % 3 == 0:
            both("buy-in", players=[player], amount="20", paid=False)
        elif number % 3 == 1:
            both("award", rng.randint(1, number), seats=[player])
        else:
            both("count", player=player, amount="33")
        assert money(seen) == money(unseen)
        assert replay_view(seen.referee.archive.evidence(number)).story
        books = seen.referee.venue.books
        afresh = EstimatedStacks(books.session().entries, books.people.person)
        for row, summary in seen.referee.venue.store.summaries(books.session_id):
            assert sum(change.amount for change in summary.seen_net.values()) == 0
            afresh.add(row, summary.seen_net)
        assert list(map(books.estimates().of, seats)) == list(map(afresh.of, seats))
    both("cash-out", amounts=dict.fromkeys(seats, "55"), paid=False)
    assert money(seen) == money(unseen)
