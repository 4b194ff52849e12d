"""Finds where a hand's cards say that its players sit and its board lies, before anything is known of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

import cv2
import numpy as np

from feltwatch_engine.games import FLOP, PRE_FLOP, Game
from feltwatch_referee.story.deal import DEAL_PAUSE, lying_backs, seat_at
from feltwatch_referee.story.pieces import AT_ONCE, TOUCHING, Piece
from feltwatch_referee.story.rows import Row, find_rows
from feltwatch_vision.sightings import Sighting, Sightings

_ONE_HAND = 2.8  # card widths across which one player's cards may lie, with a button between them
_BEHIND = 4.5  # card widths from a player's cards to the rail
_WIDEST_PILE = 3.4  # card widths; more is a wash, or no cards at all
_A_HAND_LIES = 1.0  # seconds for which dealt cards are in sight, in all
_SLOWEST = 6.0  # seconds from one seat's first card to the next's, for a dealer who counts out whole hands
_PICKED_UP = 4.0  # seconds after which backs in the same spot are other cards, or the same ones put back
_CHOOSING = 20.0  # the same, where everyone picks their hand up to discard from it before the flop
_THROWN = 2.0  # seconds from a hand's leaving its seat to its lying on the muck
_INSIDE = 1.2  # card widths within the ring of the other seats, where nobody can sit
_BESIDE_THE_BOARD = 2.8  # card widths, within which lie the burn and the muck
_A_SECOND_BOARD = 2.1  # the same for a second board
_AT_A_SEAT = 2.0  # card widths, within which a row is that seat's hand
_LAIN_ENOUGH = 4.0  # seconds; a card that has lain so long was no peek
_TIDY = 1.5  # the most that the links of an evident board may cost, each
_SPREAD_WIDE = 3.6  # card widths between the cards of one hand that are turned up one by one


@dataclass(frozen=True)
class Homes:
    """Where hands were `dealt`, once the deal has been round, and where others were only `shown`.

    `board` has the places of its cards, if they make a plain row.
    """

    dealt: tuple[complex, ...]
    shown: tuple[complex, ...]
    board: tuple[complex, ...]


@dataclass(eq=False)
class _Spot:
    """Backs that came to one place, one sighting after another."""

    piles: list[Sighting]

    @property
    def at(self) -> complex:
        return complex(median(pile.at.real for pile in self.piles), median(pile.at.imag for pile in self.piles))

    @property
    def since(self) -> float:
        return self.piles[0].since

    @property
    def until(self) -> float:
        return max(pile.until for pile in self.piles)

    def is_held_at(self, time: float) -> bool:
        """Whether its cards had been taken up then, and were put back."""
        before, after = ([p for p in self.piles if (p.since > time) == later] for later in (False, True))
        return bool(before and after) and max(pile.end for pile in before) <= time + AT_ONCE / 2 < after[0].since


def centre(places: Sequence[complex]) -> complex:
    return sum(places) / len(places)


def _spots(log: Sightings, game: Game) -> list[_Spot]:
    """Those that were seen to begin. What lay there when the watch began may be anything."""
    spots: list[_Spot] = []
    held_for = _CHOOSING if game.discarded_after(PRE_FLOP) else _PICKED_UP
    for pile in (p for p in lying_backs(log) if max(abs(p.extent.real), abs(p.extent.imag)) < _WIDEST_PILE):
        near = (s for s in spots if abs(s.piles[0].at - pile.at) < TOUCHING and pile.since < s.until + held_for)
        if spot := next(near, None):
            spot.piles.append(pile)
        else:
            spots.append(_Spot([pile]))
    return [s for s in spots if not s.piles[0].unchanged and sum(pile.lain for pile in s.piles) >= _A_HAND_LIES]


def _is_inside(at: complex, ring: Sequence[complex]) -> bool:
    """Whether it lies well within the ring, or between the only two on it."""
    if len(ring) < 2:
        return False
    hull = cv2.convexHull(np.array([(place.real, place.imag) for place in ring], np.float32))
    depth = cv2.pointPolygonTest(hull, (at.real, at.imag), True)
    return depth > _INSIDE or (len(ring) == 2 and depth > -_INSIDE)


def _is_beside(at: complex, board: Sequence[complex], within: float = _BESIDE_THE_BOARD) -> bool:
    return any(abs(at - place) < within for place in board)


def _is_the_deck(first: _Spot, others: Sequence[_Spot]) -> bool:
    """Whether the first pile to come lay as it was while most others got a second card, and then went."""
    seconds = sorted(spot.piles[1].since for spot in others if len(spot.piles) > 1)
    return len(first.piles) == 1 and 2 * len(seconds) > len(others) and first.until > median(seconds)


def _one_players(first: complex, second: complex) -> bool:
    """Whether two places, measured from the middle, lie side by side or one behind the other, as a held deck does."""
    step = (second - first) * (first + second).conjugate() / (abs(first + second) or 1)
    behind = abs(step.imag) < TOUCHING and abs(step.real) < _BEHIND and (first * second.conjugate()).real > 0
    return abs(second - first) < _ONE_HAND or behind


def _one_deal(spots: Sequence[_Spot], known: Sequence[complex], board: Sequence[complex]) -> list[_Spot]:
    """Of spots that came one after another, those that are hands, and not the deck, the muck or a burn."""
    during = median(spot.since for spot in spots)
    spots, hands = [spot for spot in spots if spot.until >= during], list[_Spot]()
    if _is_the_deck(spots[0], spots[1:]) and all(abs(spots[0].at - place) >= TOUCHING for place in known):
        spots = spots[1:]
    middle = centre([*known, *(spot.at for spot in spots)])
    for spot in spots:
        if not any(_one_players(spot.at - middle, hand.at - middle) for hand in hands):
            hands.append(spot)

    def is_astray(spot: _Spot) -> bool:
        others = [hand for hand in hands if hand is not spot]
        if any(0 <= spot.since - hand.since <= AT_ONCE for hand in others):  # in step with the deal
            return _is_inside(spot.at, [hand.at for hand in others]) and len(others) > 2
        if any(abs(spot.at - place) < TOUCHING for place in known):
            return False
        ends = (hand.until for hand in others if hand.piles[-1].left is not None)
        thrown = any(spot.since - _THROWN < end < spot.since + AT_ONCE / 2 for end in ends)
        thrown |= any(hand.is_held_at(spot.since) for hand in others)
        ring = [hand.at for hand in others if all(abs(hand.at - place) >= _ONE_HAND for place in known)]
        late = spot.since > during
        return (late and (thrown or _is_beside(spot.at, board))) or _is_inside(spot.at, [*ring, *known])

    for spot in reversed(hands[:]):  # the last first, since a muck must not count as part of the ring
        if is_astray(spot):
            hands.remove(spot)
    return hands


def _dealt(spots: Sequence[_Spot], known: Sequence[complex], board: Sequence[complex]) -> list[_Spot]:
    runs: list[list[_Spot]] = []
    for spot in spots:
        if not runs or spot.since > runs[-1][-1].since + _SLOWEST:
            runs.append([])
        runs[-1].append(spot)
    hands = max((_one_deal(run, known, board) for run in runs), key=len, default=[])
    return hands if len(hands) >= 2 else []


def _came(row: Row) -> float:
    return sorted(place.since for place in row.places)[FLOP - 1]


def _board(pieces: Sequence[Piece], seats: Sequence[complex], hole: int, middle: complex) -> Row | None:
    """The tidy row that has lain the most, of those that are at no seat and are not just a hand's worth at once."""
    # Each card counts only where it lay longest, since a sweep makes rows by chance.
    stays = (max(piece.stays, key=lambda stay: stay.lain) for piece in pieces if piece.name and not piece.in_heap)
    lying = [s for s in stays if s.lain >= AT_ONCE / 2 and all(abs(s.at - seat) > TOUCHING for seat in seats)]
    first = min((stay.since for stay in lying), default=inf)

    def is_a_hand(row: Row) -> bool:
        times, at = [place.since for place in row.places], centre([place.at for place in row.places])
        at_once = len(times) == hole and max(times) - min(times) < AT_ONCE
        nearest = min((abs(at - seat) for seat in seats), default=inf)
        return nearest < _AT_A_SEAT or (at_once and (min(times) > first + AT_ONCE or not _is_beside(middle, [at])))

    rows = find_rows([Piece([stay], stay.guesses[0], stray=_TIDY) for stay in lying])
    tidy = [row for row in rows if len(row.cards) >= FLOP and all(link.cost < _TIDY for link in row.links)]
    boards = (
        row for row in tidy if not any(set(row.cards) < set(other.cards) for other in tidy) and not is_a_hand(row)
    )
    return max(boards, key=lambda row: sum(min(place.lain, _LAIN_ENOUGH) for place in row.places), default=None)


def _hands_up(cards: Sequence[Piece], hole: int) -> list[list[Piece]]:
    """The cards in groups, the nearest joined first, for as long as that makes no group more than a hand."""
    groups = {card: [card] for card in cards}
    pairs = ((abs(a.first.at - b.first.at), n, m) for n, a in enumerate(cards) for m, b in enumerate(cards[:n]))
    for gap, n, m in sorted(pair for pair in pairs if pair[0] < _SPREAD_WIDE):
        one, other = groups[cards[n]], groups[cards[m]]
        if one is not other and (gap < TOUCHING or len(one) + len(other) <= hole):
            one += other
            groups |= dict.fromkeys(other, one)
    return [group for card, group in groups.items() if group[0] is card and len(group) >= hole]


def _shown(pieces: Sequence[Piece], row: Row | None, dealt: Sequence[_Spot], hole: int) -> list[complex]:
    """Where whole hands came up that no backs account for."""
    laid = row.places if row else []
    board, broken = [place.at for place in laid], median([place.until for place in laid] or [inf])
    loose = (piece for piece in pieces if set(laid).isdisjoint(piece.stays) and not (piece.in_heap or piece.on_muck))
    hands = _hands_up([p for p in loose if p.name and p.lain >= AT_ONCE / 2 and p.first.since < broken], hole)
    places = {centre([card.first.at for card in hand]): hand for hand in hands}
    silent = [spot for spot in dealt if all(abs(spot.at - at) >= _ONE_HAND for at in places)]
    return [
        at
        for at, hand in places.items()
        if not all(_is_beside(card.first.at, board, _A_SECOND_BOARD) for card in hand)
        and all(abs(spot.at - at) >= _ONE_HAND for spot in dealt)
        and not any(-AT_ONCE < min(card.first.since for card in hand) - spot.until < _PICKED_UP for spot in silent)
    ]


def find_homes(log: Sightings, pieces: Sequence[Piece], game: Game) -> Homes:
    """`log` has the seats that are already known, if any, and a guess at the middle."""
    known, hole = list(log.seats.values()), game.hole
    spots = [spot for spot in _spots(log, game) if not (_is_inside(spot.at, known) and seat_at(spot.at, log) is None)]
    first_up = min((piece.first.since for piece in pieces if piece.lain > _LAIN_ENOUGH), default=inf)
    early = _dealt([spot for spot in spots if spot.since < first_up], known, [])
    row = _board(pieces, [*known, *(spot.at for spot in early)], hole, log.middle)
    board, flop = ([place.at for place in row.places], _came(row)) if row else ([], inf)
    dealt = _dealt([spot for spot in spots if spot.since < flop], known, board)
    if dealt and row is None and log.now < dealt[-1].since + DEAL_PAUSE:
        return Homes((), (), ())
    ring = [*known, *(spot.at for spot in dealt)]
    shown = (at for at in _shown(pieces, row, dealt, hole) if not _is_inside(at, ring))
    return Homes(tuple(spot.at for spot in dealt), tuple(shown), tuple(board))
