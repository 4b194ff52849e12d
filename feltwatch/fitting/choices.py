"""Makes the training examples: each choice that the follower faces in a simulated hand, with its right answers."""

from cmath import phase
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from math import log as ln
from random import Random

from feltwatch.demo.home_game import PlayedHand
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_engine.cards import card_names
from feltwatch_referee.following.boundary import hand_over_cost, later_rounds, next_deal_cost
from feltwatch_referee.following.button import button_costs
from feltwatch_referee.following.constraints import EarlierHands
from feltwatch_referee.following.deal import find_sweep
from feltwatch_referee.following.first_rounds import FirstRound, RoundSearch, find_first_rounds
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.measures import HAND_SPAN
from feltwatch_referee.following.piles import resting_backs, track_piles
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.search import MODEL_ERROR, best_for_each, result_costs, search, state_costs
from feltwatch_referee.following.seat_finder import SeatFinder
from feltwatch_referee.following.tracks import find_tracks

_MARGIN = 11.0  # a cost wide enough that the search keeps the right answer, even when the follower is wrong
_FINAL_WEIGHT = 3  # times that the result of a finished hand counts, since it is the one that is booked
_SAMPLED = 0.3  # the fraction of first hands with no false seat that are used, to save time
Choice = list[tuple[float, bool]]  # each answer's cost, and whether it is right


def _yes_or_no(cost: float, is_so: bool) -> Choice:
    """A choice in which "yes" has this cost, and "no" has none."""
    return [(cost, is_so), (0.0, not is_so)]


def _is_right(hypothesis: Hypothesis, hand: PlayedHand, now: float) -> bool:
    result = hypothesis.result
    if not hand.winners and now < hand.swept[1]:
        return result in (None, "misdeal")
    if now < hand.decided or result is None:
        return now < hand.decided and result is None
    return hypothesis.winners == set(hand.winners)


def _result_choices(hypotheses: Sequence[Hypothesis], hand: PlayedHand, now: float) -> Iterator[Choice]:
    best = best_for_each(hypotheses, lambda hypothesis: hypothesis.result).values()
    right = [hypothesis for hypothesis in hypotheses if _is_right(hypothesis, hand, now)]
    log = hypotheses[0].play.log
    read = {seen.guesses[0] for seen in log.seen if seen.sure and seen.since < hand.swept[0]}
    shown = card_names([*hand.dealt.board, *(card for cards in hand.dealt.shown.values() for card in cards)])
    is_knowable = now < hand.decided or (read.issuperset(shown) and log.seats.keys() >= {*hand.winners})
    by_result = result_costs(hypotheses)
    results = [(by_result[h.result], _is_right(h, hand, now) or not (is_knowable or h.result)) for h in best]
    if MODEL_ERROR in by_result:
        error = by_result[MODEL_ERROR]  # it names no winner, so it counts as a guess that is right one time in four
        results += [(error - ln(1 / 4), True), (error - ln(3 / 4), False)]
    yield from [results] * (_FINAL_WEIGHT if now > hand.swept[1] else 1)
    if now > hand.decided and hand.winners:
        cards = best_for_each(right, lambda h: (min(h.play.board.size_at(h.won_at), 5), frozenset(h.tabled)))
        yield [(h.cost, key == (len(hand.dealt.board), frozenset(hand.dealt.shown))) for key, h in cards.items()]
        paid = best_for_each(right, lambda h: bool(h.paid_to and h.paid_to not in hand.winners))
        if now > hand.swept[0]:
            yield [(h.cost, to_a_loser == hand.is_mispaid) for to_a_loser, h in paid.items()]


def _seat_choices(hypotheses: Sequence[Hypothesis], hand: PlayedHand, now: float) -> Iterator[Choice]:
    for seat in hypotheses[0].outcomes if hand.winners else ():
        has_folded = seat not in hand.winners and hand.folded_at.get(seat, inf) < now
        state = "out" if seat not in hand.seats else "folded" if has_folded else "live"
        states = state_costs(hypotheses, seat)
        if now < hand.decided:
            yield [(cost, name.replace("tabled", "live") == state) for name, cost in states.items()]
        elif "out" in states and now > hand.swept[1]:  # the rest is part of the result
            yield _yes_or_no(states.pop("out") - min(states.values(), default=inf), state == "out")


def _pot_choices(play: Play, hand: PlayedHand) -> Iterator[Choice]:
    payouts = play.chips.payouts
    is_paid = [bool(hand.paid) and hand.decided - 1 < payout.time < hand.swept[0] for payout in payouts]
    yield [(0.0, not any(is_paid)), *((payout.cost, right) for payout, right in zip(payouts, is_paid, strict=True))]
    if is_paid[:1] == [True]:
        yield [(cost, seat in hand.paid) for seat, cost in payouts[0].costs.items() if seat]


def _choices_at(game: SightedGame, number: int, now: float, rng: Random) -> Iterator[Choice]:
    hand, log, constraints = game.hands[number], game.log(number, now), game.constraints(number)
    if now > hand.swept[1] and not hand.dealt.board and rng.random() < 0.6:  # as the next deal would show, or seem to
        again = (not hand.winners) != (rng.random() < 0.05)
        constraints = replace(constraints, next_deal_seen=True, same_button=again)
    hypotheses = search(find_tracks(log, constraints), rounds := find_first_rounds(log), log, constraints, _MARGIN)
    play = hypotheses[0].play
    yield from _result_choices(hypotheses, hand, now)
    yield from _seat_choices(hypotheses, hand, now)
    yield from _pot_choices(play, hand)
    if play.deal.first_round and not play.board.cards and (sweep := find_sweep(play.deal, play.board, log)):
        yield _yes_or_no(sweep[0], now > hand.swept[0] and sweep[1] > hand.decided - 1)
    if not hand.swept[0] < now < hand.swept[1]:
        yield _yes_or_no(hand_over_cost(hypotheses, inf), now > hand.swept[0])
    if now > hand.swept[1] and hand.button in log.seats:
        buttons = button_costs(play.deal, hand.seats, play.bets, log, constraints)
        yield [(cost, seat == hand.button) for seat, cost in buttons.items()]
    for deal in later_rounds(rounds, play):
        yield _yes_or_no(next_deal_cost(deal, play, inf), False)


def _next_deal_choices(game: SightedGame, number: int, now: float, start: float) -> Iterator[Choice]:
    """Whether each later round is the next hand's deal, which really begins at `start`."""
    log, constraints = game.log(number, now), game.constraints(number)
    if len(rounds := find_first_rounds(log)) > 1:
        play = search(find_tracks(log, constraints), rounds, log, constraints)[0].play
        for deal in later_rounds(rounds, play):
            yield _yes_or_no(next_deal_cost(deal, play, inf), deal.end > start)


def _seat_at(at: complex, game: SightedGame) -> int | None:
    return next((seat for seat, place in game.places.items() if abs(at - place) < HAND_SPAN), None)


def _deal_choices(game: SightedGame, number: int, rng: Random) -> Iterator[Choice]:
    """Which piles are the deal, and where the seats are, with all, some or none of the seats already known."""
    hand = game.hands[number]
    (start, end), known = hand.dealt_between, rng.choice((0, 0, 0.7, 1))
    log = game.log(number, rng.uniform(min(end + 3, hand.swept[0]), hand.swept[0]))
    log = replace(log, seats={seat: at for seat, at in log.seats.items() if rng.random() < known})
    log = log if known else replace(log, middle=complex(rng.gauss(0, 1.2), rng.gauss(0, 1.2)))

    def score(deal: FirstRound) -> int:
        dealt = (h for h in deal.hands if start - 1 < h.since < end + 1 or h.since < start < h.until - 1)
        seats = {_seat_at(pile.at, game) for pile in dealt} & {*hand.seats}
        return 2 * len(seats) - len(deal.hands) if len(seats) > 1 else -1

    rounds = RoundSearch(track_piles(resting_backs(log)), log).candidates(_MARGIN / 2)
    most = max([0, *map(score, rounds)])
    yield [(0.0, most == 0), *((deal.cost, score(deal) == most > 0) for deal in rounds)]
    yield [(0.0, True), *((deal.cost, False) for deal in rounds if deal.start > end + 2 or deal.end < start - 1)]
    constraints, taken = game.constraints(number), set(log.seats)
    constraints = constraints if known else replace(constraints, earlier=replace(constraints.earlier, hands=0))
    for at, cost in SeatFinder(log, find_tracks(log, constraints), constraints).new_seat_costs():
        yield _yes_or_no(cost, (seat := _seat_at(at, game)) is not None and seat not in taken)
        taken |= {seat} if seat and cost < 0 else set()


def _false_seat_choices(game: SightedGame, number: int, rng: Random) -> Iterator[Choice]:
    """The line-ups of a night's first hands, when the search for seats may have taken the deck or a shirt for one."""
    log, earlier = game.log(number, game.hands[number].swept[1] + 1), EarlierHands()
    constraints = replace(game.constraints(number), earlier=earlier)
    found = SeatFinder(replace(log, seats={}), find_tracks(log, constraints), constraints).find().dealt
    unseated = (at for at in found if all(abs(at - place) >= HAND_SPAN for place in game.places.values()))
    false = dict(enumerate(unseated, len(game.places) + 1))
    for n, hand in list(enumerate(game.hands))[number : number + (2 if false else rng.random() < _SAMPLED)]:
        log, constraints = game.log(n, hand.swept[1] + 1), replace(game.constraints(n), earlier=earlier)
        log = replace(log, seats=dict(sorted((log.seats | false).items(), key=lambda s: phase(s[1] - log.middle))))
        hypotheses = search(find_tracks(log, constraints), find_first_rounds(log), log, constraints, _MARGIN)
        yield from _seat_choices(hypotheses, hand, log.now)
        earlier = earlier.after(log.seats, [*hand.seats, *false], hypotheses[0].play.deal.first_card_at, {})


def choices(game: SightedGame, rng: Random) -> Iterator[Choice]:
    """Each hand is followed to three moments: any time in the play, about when it is decided, and after the sweep."""
    for number, hand in enumerate(game.hands):
        following = game.hands[number + 1].dealt_between[0] if number + 1 < len(game.hands) else game.dealer.now
        moments = (
            rng.uniform(hand.dealt_between[1] + 1, hand.decided),
            rng.uniform(hand.decided - 3, hand.swept[0] + 1),
            min(following, hand.swept[1] + rng.uniform(0.5, 3 if hand.dealt.board else 8)),
        )
        # What has only just happened cannot yet have been seen, and what is about to is already under way.
        changes = [hand.decided, *hand.folded_at.values()]
        for now in (now for now in moments if not any(-1 < now - change < 1.5 for change in changes)):
            yield from _choices_at(game, number, now, rng)
        yield from _deal_choices(game, number, rng)
        yield from _false_seat_choices(game, number, rng)
        for seconds in (8, 12, 16):  # as the cards are looked at, and put back
            yield from _next_deal_choices(game, number, min(hand.dealt_between[1] + seconds, following), following)
        if number + 1 < len(game.hands) and not hand.dealt.board:
            yield from _next_deal_choices(game, number, following + rng.uniform(2, 8), following)
