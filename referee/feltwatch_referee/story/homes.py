"""Finds where a hand's cards say that its players sit and its board lies, before anything is known of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

from feltwatch_engine.games import FLOP, Game
from feltwatch_referee.following.dealing import ONE_HAND, Spot, centre, find_round, is_inside, lying_backs
from feltwatch_referee.story.deal import DEAL_PAUSE, seat_at
from feltwatch_referee.story.pieces import AT_ONCE, TOUCHING, Piece
from feltwatch_referee.story.rows import Row, find_rows
from feltwatch_vision.sightings import Sightings

_PICKED_UP = 4.0  # seconds from taking backs off the table to laying them face up
_TOSSED = 4.5  # card widths from where a hand was dealt, within which it may be turned up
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


def _is_beside(at: complex, board: Sequence[complex], within: float = _BESIDE_THE_BOARD) -> bool:
    return any(abs(at - place) < within for place in board)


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


def _shown(pieces: Sequence[Piece], row: Row | None, dealt: Sequence[Spot], hole: int) -> list[complex]:
    """Where whole hands came up that no backs account for."""
    laid = row.places if row else []
    board, broken = [place.at for place in laid], median([place.until for place in laid] or [inf])
    loose = (piece for piece in pieces if set(laid).isdisjoint(piece.stays) and not (piece.in_heap or piece.on_muck))
    hands = _hands_up([p for p in loose if p.name and p.lain >= AT_ONCE / 2 and p.first.since < broken], hole)
    places = {centre([card.first.at for card in hand]): hand for hand in hands}
    silent = [spot for spot in dealt if all(abs(spot.at - at) >= ONE_HAND for at in places)]
    return [
        at
        for at, hand in places.items()
        if not all(_is_beside(card.first.at, board, _A_SECOND_BOARD) for card in hand)
        and all(abs(spot.at - at) >= _TOSSED for spot in dealt)
        and not any(-AT_ONCE < min(card.first.since for card in hand) - spot.until < _PICKED_UP for spot in silent)
    ]


def find_homes(log: Sightings, pieces: Sequence[Piece], game: Game) -> Homes:
    """`log` has the seats that are already known, if any, and a guess at the middle."""
    known, hole = list(log.seats.values()), game.hole
    piles = [pile for pile in lying_backs(log) if not (is_inside(pile.at, known) and seat_at(pile.at, log) is None)]
    first_up = min((piece.first.since for piece in pieces if piece.lain > _LAIN_ENOUGH), default=inf)
    deal = find_round(piles, log, before=first_up)
    row = _board(pieces, [*known, *(spot.at for spot in (deal.hands if deal else ()))], hole, log.middle)
    if deal and row is None and (under := _board(pieces, known, hole, log.middle)) and len(under.cards) > game.dealt:
        row = under  # it had been laid face down, and was taken for hands
    board = [place.at for place in row.places] if row else []
    deal = find_round(piles, log, board, _came(row)) if row else deal
    if deal and row is None and log.now < deal.end + DEAL_PAUSE:
        return Homes((), (), ())
    dealt = deal.hands if deal else ()
    ring = [*known, *(spot.at for spot in dealt)]
    shown = (at for at in _shown(pieces, row, dealt, hole) if not is_inside(at, ring))
    return Homes(tuple(spot.at for spot in dealt), tuple(shown), tuple(board))
