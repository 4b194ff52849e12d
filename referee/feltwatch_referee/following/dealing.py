"""Finds the first round of a deal: backs that come to one person after another, in a steady rhythm."""

from cmath import phase
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from math import inf, tau
from statistics import median, median_low

import cv2
import numpy as np

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_vision.sightings import Sighting, Sightings

LYING = 0.2  # seconds in one place; backs that were there for less were on their way
ONE_HAND = 2.8  # card widths across which one player's cards may lie, with a button between them
_ONE_SPOT = 1.3  # card widths between the middles of cards that lie side by side
_ACROSS = 7.0  # card widths between two players who face each other, at least
_BEHIND = (10.0, 0.4)  # card widths from a player's cards to their shirt, and how far aside it may be for each
_WIDEST_PILE = 3.4  # card widths; more is a wash, or no cards at all
_A_HAND_LIES = 1.0  # seconds for which dealt cards are in sight, in all
_BETWEEN_SEATS = (1.6, 6.0)  # seconds: a pause that any dealer makes, and that of one who counts out whole hands
_OUT_OF_RHYTHM = 3.0  # times the usual pause, which allows for two seats whose cards were not seen
_PICKED_UP = 4.0  # seconds after which backs in the same spot are other cards
_AT_ONCE = 1.0  # seconds
_THROWN = 2.0  # seconds from a hand's leaving its seat to its lying on the muck
_INSIDE = 1.2  # card widths within the ring of the other seats, where nobody can sit
_MOST_OF = 0.5  # of the places in the fullest round: an earlier round with so many is the deal
_SHUFFLE = (1.0, 8.0)  # seconds: the least for which the deck is seen, and how long before the deal


@dataclass(eq=False)
class Spot:
    """Backs that came to one place, one sighting after another."""

    piles: list[Sighting]

    @cached_property
    def at(self) -> complex:
        first = self.piles[:4]  # later it may be drawn back, or picked up
        return complex(median(pile.at.real for pile in first), median(pile.at.imag for pile in first))

    @property
    def since(self) -> float:
        return self.piles[0].since

    @cached_property
    def until(self) -> float:
        return max(pile.until for pile in self.piles)

    def is_held_at(self, time: float) -> bool:
        """Whether its cards had been taken up then, and were put back."""
        before, after = ([p for p in self.piles if (p.since > time) == later] for later in (False, True))
        return bool(before and after) and max(pile.end for pile in before) <= time + _AT_ONCE / 2 < after[0].since


@dataclass(frozen=True)
class Round:
    """Where each player's first card landed, and where the deck was shuffled, if that was seen."""

    hands: tuple[Spot, ...]
    start: float
    end: float
    dealer: complex | None = None
    dealer_plays: bool = False


def centre(places: Sequence[complex]) -> complex:
    return sum(places) / len(places)


def lying_backs(log: Sightings) -> list[Sighting]:
    piles = (s for s in log.seen if s.kind == "backs" and s.counts and s.lain >= LYING)
    return sorted(piles, key=lambda pile: pile.since)


def is_inside(at: complex, ring: Sequence[complex]) -> bool:
    """Whether it lies well within the ring, or between the only two on it."""
    if len(ring) < 2:
        return False
    hull = cv2.convexHull(np.array([(place.real, place.imag) for place in ring], np.float32))
    depth = cv2.pointPolygonTest(hull, (at.real, at.imag), True)
    return depth > _INSIDE or (len(ring) == 2 and depth > -_INSIDE)


def are_one_persons(first: complex, second: complex, middle: complex) -> bool:
    """Whether two places lie side by side, or one behind the other, as a deck, cards held up and a shirt do."""
    inner, outer = sorted((first - middle, second - middle), key=abs)
    step = (outer - inner) * inner.conjugate() / (abs(inner) or 1)
    behind = ONE_HAND / 2 < step.real < _BEHIND[0] and abs(step.imag) < _ONE_SPOT + _BEHIND[1] * (step.real - _ONE_SPOT)
    return abs(step) < ONE_HAND or behind


def _is_held_up(at: complex, seats: Sequence[complex]) -> bool:
    """Whether backs are well behind a known seat. Seen from beside the table, that is where raised cards are."""
    behind = (seat for seat in seats if abs(at - centre(seats)) > abs(seat - centre(seats)) + ONE_HAND)
    return len(seats) > 2 and any(are_one_persons(at, seat, centre(seats)) for seat in behind)


def _spots(piles: Sequence[Sighting]) -> list[Spot]:
    """Those that were seen to begin. What lay there when the watch began may be anything."""
    spots: list[list[Sighting]] = []
    for pile in (pile for pile in piles if max(abs(pile.extent.real), abs(pile.extent.imag)) < _WIDEST_PILE):
        near = (s for s in reversed(spots) if abs(s[0].at - pile.at) < _ONE_SPOT)
        if spot := next((s for s in near if any(pile.since < other.until + _PICKED_UP for other in s)), None):
            spot.append(pile)
        else:
            spots.append([pile])
    return [Spot(s) for s in spots if not s[0].unchanged and sum(pile.lain for pile in s) >= _A_HAND_LIES]


def _one_each(spots: Sequence[Spot], known: Sequence[complex], middle: complex) -> list[Spot]:
    """A spot for each person, in order. Of theirs, it is the one at their seat, or else the one nearest the middle."""
    kept = list[Spot]()

    def remoteness(spot: Spot) -> tuple[float, float]:
        return min([ONE_HAND / 2, *(abs(spot.at - seat) for seat in known)]), abs(spot.at - middle)

    for spot in sorted(spots, key=remoteness):
        if not any(are_one_persons(spot.at, other.at, middle) for other in kept):
            kept.append(spot)
    return sorted(kept, key=lambda spot: spot.since)


def _longest_pause(spots: Sequence[Spot]) -> float:
    pauses = [later.since - earlier.since for earlier, later in pairwise(spots)]
    return min(max(_BETWEEN_SEATS[0], _OUT_OF_RHYTHM * median_low(pauses)), _BETWEEN_SEATS[1])


def _runs(spots: Sequence[Spot], pause: float) -> list[Sequence[Spot]]:
    """The spots that came with no longer pause than this between them."""
    cuts = [0, *(n for n in range(1, len(spots)) if spots[n].since - spots[n - 1].since > pause), len(spots)]
    return [spots[start:end] for start, end in pairwise(cuts) if end - start > 1]


def _is_only_the_deck(first: Spot, others: Sequence[Spot]) -> bool:
    """Whether the first pile to come lay as it was while most others got a second card."""
    seconds = sorted(spot.piles[1].since for spot in others if len(spot.piles) > 1)
    return len(first.piles) == 1 and 2 * len(seconds) > len(others) and first.until > median(seconds)


def _is_astray(spot: Spot, others: Sequence[Spot], known: Sequence[complex], board: Sequence[complex]) -> bool:
    """Whether it is the muck or a burn, and no hand."""
    if any(0 <= spot.since - hand.since <= _AT_ONCE for hand in others):  # in step with the deal
        return is_inside(spot.at, [hand.at for hand in others]) and len(others) > 2
    if any(abs(spot.at - place) < _ONE_SPOT for place in known):
        return False
    ends = (hand.until for hand in others if hand.piles[-1].left is not None)
    thrown = any(spot.since - _THROWN < end < spot.since + _AT_ONCE / 2 for end in ends)
    thrown |= any(hand.is_held_at(spot.since) for hand in others)
    ring = [hand.at for hand in others if all(abs(hand.at - place) >= ONE_HAND for place in known)]
    late = spot.since > median(hand.since for hand in (spot, *others))
    beside_the_board = any(abs(spot.at - place) < ONE_HAND for place in board)
    return (late and (thrown or beside_the_board)) or is_inside(spot.at, [*ring, *known])


def _hands(run: Sequence[Spot], known: Sequence[complex], board: Sequence[complex]) -> list[Spot]:
    during = median(spot.since for spot in run)
    spots = [spot for spot in run if spot.until >= during]
    if _is_only_the_deck(spots[0], spots[1:]) and all(abs(spots[0].at - place) >= _ONE_SPOT for place in known):
        spots = spots[1:]
    for spot in reversed(spots[:]):  # the last first, since a muck must not count as part of the ring
        if _is_astray(spot, [other for other in spots if other is not spot], known, board):
            spots.remove(spot)
    hands = _one_each(spots, known, centre([*known, *(spot.at for spot in spots)])) if spots else []
    strangers = sum(all(abs(hand.at - seat) >= ONE_HAND for seat in known) for hand in hands)
    return [] if len(hands) == 2 < len(known) and strangers else hands


def _shuffled(piles: Sequence[Sighting], start: float, end: float) -> Sighting | None:
    """The backs that lay in sight just before the deal. A phone lies on untouched through it."""
    before = [pile for pile in piles if pile.since < start - _AT_ONCE and start - _SHUFFLE[1] < pile.until < end]

    def lain_around(pile: Sighting) -> float:
        near = (other for other in before if abs(other.at - pile.at) < ONE_HAND)
        return sum(min(other.until, start) - max(other.since, start - _SHUFFLE[1]) for other in near)

    deck = max(reversed(before), key=lain_around, default=None)
    return deck if deck and lain_around(deck) >= _SHUFFLE[0] else None


def _begins_on_their_left(dealer: complex, others: Sequence[Spot]) -> bool:
    middle = centre([dealer, *(spot.at for spot in others)])
    clockwise = sorted(others, key=lambda spot: phase((spot.at - middle) / (dealer - middle or 1)) % tau)
    return len(others) > 1 and clockwise[0].since <= others[0].since + _AT_ONCE


def _stub(piles: Sequence[Sighting], hands: Sequence[Spot], flop: float) -> Sighting | None:
    """The one pile that was taken up for the flop and put back just after it, at a place that got few cards."""
    few = median(len(hand.piles) for hand in hands) / 2
    places = [hand.at for hand in hands if len(hand.piles) <= few]
    at_seats = [pile for pile in piles if any(abs(pile.at - place) < ONE_HAND for place in places)]

    def was_taken_up(pile: Sighting) -> bool:
        lain_until = max(
            (p.until for p in at_seats if p.since < pile.since and abs(p.at - pile.at) < _ONE_SPOT), default=0
        )
        return flop - _BETWEEN_SEATS[1] < lain_until < flop - _AT_ONCE

    put_back = [pile for pile in at_seats if flop - _AT_ONCE < pile.since < flop + _PICKED_UP and was_taken_up(pile)]
    return put_back[0] if put_back and all(abs(p.at - put_back[0].at) < ONE_HAND for p in put_back) else None


def _with_the_dealer(
    deal: Round,
    deck: Sighting,
    piles: Sequence[Sighting],
    pucks: Sequence[Sighting],
    known: Sequence[complex],
    pause: float,
) -> Round:
    """The dealer's own cards land where the deck has just been, and are often hidden by it.

    One who plays either has the button, and so has the puck or begins on their left, or is seen with two piles.
    """
    middle = centre([*known, *(hand.at for hand in deal.hands)])
    theirs = [hand for hand in deal.hands if are_one_persons(hand.at, deck.at, middle)]
    others = [hand for hand in deal.hands if hand not in theirs]

    def is_theirs(seen: Sighting) -> bool:
        return all(abs(seen.at - deck.at) < min(ONE_HAND + 1, abs(seen.at - hand.at)) for hand in others)

    near = [pile for pile in piles if pile.since >= deal.start and is_theirs(pile)]
    two_piles = any(
        min(one.until, other.until) - other.since > LYING and one.since < deal.end + _SHUFFLE[1]
        for one, other in combinations(near, 2)
    )
    has_a_seat, on_their_left = (
        any(abs(deck.at - at) < ONE_HAND for at in known),
        _begins_on_their_left(deck.at, others),
    )
    has_the_button = (
        any(map(is_theirs, pucks)) or (has_a_seat and on_their_left) if pucks else has_a_seat or on_their_left
    )
    theirs += [spot for spot in _spots(near) if spot.since < deal.end + pause and abs(spot.at - deck.at) < ONE_HAND]
    if plays := two_piles or len(others) < 2 or has_the_button:
        others += _one_each(theirs, known, middle)[:1] or [Spot([deck])]
    return Round(tuple(others), deal.start, deal.end, deck.at, plays)


def _is_in_the_row(at: complex, board: Sequence[complex]) -> bool:
    """Whether a place is one of the board's, counting those of the cards still to come at either end."""
    if len(board) < FLOP:
        return False
    first, last = max(combinations(board, 2), key=lambda ends: abs(ends[0] - ends[1]))
    step, to_come = (last - first) / (len(board) - 1), RIVER - len(board)
    return any(abs(at - first - n * step) < _ONE_SPOT * 0.7 for n in range(-to_come, len(board) + to_come))


def _on_the_table(piles: Sequence[Sighting], known: Sequence[complex]) -> Sequence[Sighting]:
    """Without those that are held up, or are a shirt. Round a mat, the players' own lie off its cloth."""
    lying = [pile for pile in piles if pile.on_cloth or any(abs(pile.at - seat) < _ONE_SPOT for seat in known)]
    on_the_cloth = any(abs(pile.at - lying[0].at) > _ACROSS for pile in lying)
    return lying if on_the_cloth else piles


def find_round(
    piles: Sequence[Sighting], log: Sightings, board: Sequence[complex] = (), before: float = inf
) -> Round | None:
    """The deal among these lying backs, if it began `before` then. `board` has its cards' places."""
    end, seen = min(log.now, before + _SHUFFLE[1]), (*piles, *(s for s in log.seen if s.kind == "button"))
    early = (s if s.until <= end else s.lasting(end, min(s.lain, end - s.since)) for s in seen if s.since <= end)
    return _round(tuple(early), end, tuple(log.seats.values()), tuple(board), before)


@lru_cache(maxsize=8)  # nothing that it goes by changes after the flop
def _round(
    seen: tuple[Sighting, ...], now: float, known: tuple[complex, ...], board: tuple[complex, ...], before: float
) -> Round | None:
    piles = _on_the_table([p for p in seen if p.kind == "backs" and not _is_in_the_row(p.at, board)], known)
    spots = [spot for spot in _spots(piles) if spot.since < before and not _is_held_up(spot.at, known)]
    brisk, slow = ([_hands(run, known, board) for run in _runs(spots, pause)] for pause in _BETWEEN_SEATS)
    enough = max(2, _MOST_OF * max(map(len, slow + brisk), default=0))
    if (surest := next((hands for hands in brisk + slow if len(hands) >= enough), None)) is None:
        return None
    pause = _longest_pause(surest)
    hands = max([surest, *(_hands(run, known, board) for run in _runs(spots, pause) if surest[0] in run)], key=len)
    deal = Round(tuple(hands), hands[0].since, hands[-1].since)
    deck = _shuffled(piles, deal.start, min(now, deal.end + _AT_ONCE)) or _stub(piles, hands, before)
    pucks = [s for s in seen if s.kind == "button" and s.lain >= _AT_ONCE and s.since < deal.end < s.until]
    return _with_the_dealer(deal, deck, piles, pucks, known, pause) if deck else deal
