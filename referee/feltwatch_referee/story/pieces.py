"""Strings the sightings of face-up cards into physical cards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from feltwatch_referee.story import costs
from feltwatch_referee.story.said import Said
from feltwatch_vision.sightings import Sighting, Sightings

TOUCHING = 1.3  # card widths between the middles of cards that lie side by side
AT_ONCE = 1.0  # seconds within which cards came together
ONE_CARD = 2.0  # card widths between two guesses at one card's middle, made from different corners
_SAME_SPOT = 0.17  # card widths, which is less than the step in any fan
_BRIEFLY = 2.5  # seconds for which a corner may be misread under a finger, or a card be out of sight as it is moved
_ACROSS = 0.85  # the cosine of 32 degrees; a card that lands on others at more lies across them
_LEAST_SPAN = 0.075  # card widths from rank to suit; the smallest index on a real card has half as much again
_LEAST_BOX = 1.25  # card widths across the diagonal of a box of faces; a whole card's has 1.7
_SMALLER = 0.65  # of the span of this deck's cards; the far end of a table that is not flattened has more
_ON_TOP = 0.9  # card widths between the middles of cards that must overlap
_A_JUMBLE = 5  # other cards that come down with one, unless a hand has as many


@dataclass(eq=False)
class Piece:
    """One physical card, face up, and its sightings in order. `stray` is the cost of leaving it unexplained."""

    stays: list[Sighting]
    name: str | None = None
    on_muck: bool = False
    in_heap: bool = False
    stray: float = 0.0

    @property
    def first(self) -> Sighting:
        return self.stays[0]

    @cached_property
    def last(self) -> Sighting:
        return max(self.stays, key=lambda stay: stay.until)

    @cached_property
    def lain(self) -> float:
        return sum(stay.lain for stay in self.stays)

    def spell(self, before: float) -> list[Sighting]:
        """The sightings of the last time that it came face up before then, or else of the first time."""
        spells = [[self.first]]
        for stay in self.stays[1:]:
            last = max(spells[-1], key=lambda earlier: earlier.until)
            if stay.since <= last.until + _BRIEFLY or (last.left is None and abs(stay.at - last.at) < _ON_TOP):
                spells[-1].append(stay)
            elif stay.since < before:
                spells.append([stay])
        return spells[-1]


def alignment(first: Sighting, second: Sighting) -> float:
    """The cosine of the angle between two cards, whichever way up each is."""
    return min(1.0, abs((first.extent * second.extent.conjugate()).real) / (abs(first.extent * second.extent) or 1))


def gap_between(stays: Iterable[Sighting], cards: Sequence[Piece], by: float) -> float | None:
    """The least distance at which any of these lay from any of the cards, by then. None if they never lay together."""
    others = [stay for piece in cards for stay in piece.stays if stay.since < by]
    return min((abs(stay.at - other.at) for stay in stays for other in others if stay.lay_with(other)), default=None)


def _is_misread(stay: Sighting, others: Sequence[Sighting]) -> bool:
    """Whether it is a lone corner, seen briefly, of a card that was better seen in the very same place."""
    if stay.whole or stay.lain >= _BRIEFLY:
        return False
    return any(
        abs(other.at - stay.at) < _SAME_SPOT and alignment(other, stay) > 0.97 and other.guesses[0] != stay.guesses[0]
        for other in others
        if other.sure and other.until > stay.since - AT_ONCE
        if other.since >= stay.until or other.lain > 2 * stay.lain + AT_ONCE
    )


def face_up(log: Sightings, said: Said) -> list[Sighting]:
    """The sightings of cards that count, in order.

    A card that the dealer struck out is left out for as long as it stays on the table. It may be dealt again later.
    """
    cards = sorted((seen for seen in log.seen if seen.kind == "card" and seen.counts), key=lambda stay: stay.since)
    kept, struck_until = [], dict[str, float]()
    for name in {stay.guesses[0] for stay in cards if stay.id in said.struck}:
        struck_until[name] = max(stay.end for stay in cards if stay.id in said.struck and stay.guesses[0] == name)
    for stay in cards:
        if stay.since <= struck_until.get(name := stay.guesses[0], -inf) + _BRIEFLY:
            struck_until[name] = max(struck_until[name], stay.end)
        else:
            kept.append(stay)
    return kept


def _full_sized(cards: Sequence[Sighting]) -> list[Sighting]:
    """Without any that are too small to be real cards, as on a phone's screen."""
    spans = sorted({stay.guesses[0]: abs(stay.extent) for stay in cards if stay.sure}.values())
    least = max(_LEAST_SPAN, _SMALLER * spans[-min(len(spans), 3)]) if spans else _LEAST_SPAN
    return [stay for stay in cards if abs(stay.extent) >= least]


def _named(sure: Sequence[Sighting]) -> list[Piece]:
    """A piece for each name, and another for each copy that was in sight at the same time."""
    by_name: dict[str, list[Sighting]] = defaultdict(list)
    for stay in sure:
        by_name[stay.guesses[0]].append(stay)
    pieces: list[Piece] = []
    for name, stays in by_name.items():
        copies: list[Piece] = []
        for stay in stays:
            free = [copy for copy in copies if not _is_another(stay, copy)]
            if home := min(free, key=lambda copy: abs(copy.stays[-1].at - stay.at), default=None):
                home.stays.append(stay)
            else:
                copies.append(Piece([stay], name))
        pieces += copies
    return pieces


def _is_another(stay: Sighting, copy: Piece) -> bool:
    """A card with four corners may seem to lie to either side of its place, by the ones that are read."""
    beside = any(stay.lay_with(other) and abs(stay.at - other.at) < TOUCHING for other in copy.stays)
    return not beside and any(_are_two(stay, other) for other in copy.stays)


def _are_two(first: Sighting, second: Sighting) -> bool:
    together = min(first.until, second.until) - max(first.since, second.since)
    return min(together, first.lain, second.lain) > AT_ONCE / 2 and abs(first.at - second.at) > ONE_CARD


def _add_doubt(doubt: Sighting, pieces: list[Piece]) -> None:
    """Gives an unsure sighting to the card that it most likely is, or else makes it a card of its own."""
    for piece in pieces:
        near = min(abs(stay.at - doubt.at) for stay in piece.stays)
        related = (piece.name or next(iter(piece.first.guesses), "")) in doubt.guesses[:2]
        both_whole = doubt.whole and any(stay.whole and stay.seen_with(doubt) for stay in piece.stays)
        if near < _SAME_SPOT or (related and near < (TOUCHING if both_whole else ONE_CARD)):
            if related or not piece.name:
                piece.stays = sorted([*piece.stays, doubt], key=lambda stay: stay.since)
            return
    pieces.append(Piece([doubt]))


def _lies_on_backs(stay: Sighting, piles: Sequence[Sighting]) -> bool:
    """Whether backs were there before it came, and showed around it, unlike a card that is turned over where it lay."""
    under = [pile for pile in piles if abs(pile.at - stay.at) < abs(pile.extent) / 4]
    during = (pile.since < stay.until - AT_ONCE / 4 and pile.until > stay.since + AT_ONCE / 2 for pile in under)
    return any(pile.since < stay.since for pile in under) and any(during)


def _lands_in_heap(stay: Sighting, cards: Sequence[Sighting], hole: int) -> bool:
    """Whether it lay across others, or came in a jumble of more cards than a hand has."""
    there = [c for c in cards if c.since <= stay.since + AT_ONCE / 2 and c.end > stay.since]
    near = {c.guesses[0]: c for c in there if abs(c.at - stay.at) < ONE_CARD and c.guesses[:1] != stay.guesses[:1]}
    crossed = [card for card in near.values() if alignment(card, stay) < _ACROSS]
    jumble = sum(card.since > stay.since - AT_ONCE / 2 for card in near.values()) >= max(_A_JUMBLE, hole)
    return sum(jumble or abs(card.at - stay.at) < _ON_TOP for card in crossed) >= 2


def find_pieces(log: Sightings, said: Said) -> list[Piece]:
    """Every face-up card that counts, in the order that they came."""
    seen = sorted((sighting for sighting in log.seen if sighting.counts), key=lambda sighting: sighting.since)
    cards = _full_sized(face_up(log, said))
    cards = [stay for stay in cards if not _is_misread(stay, cards)]
    pieces = _named([stay for stay in cards if stay.sure])
    for doubt in (stay for stay in cards if not stay.sure):
        _add_doubt(doubt, pieces)
    blanks = (s for s in seen if s.kind == "faces" and abs(s.extent) > _LEAST_BOX and s.id not in said.struck)
    for blank in (blank for blank in blanks if blank.lain > _BRIEFLY / 2):
        read = (s for s in log.seen if s.kind == "card" and s.since < blank.until + _BRIEFLY and s.end > blank.since)
        if all(abs(stay.at - blank.at) > max(TOUCHING, abs(blank.extent) / 2) for stay in read):
            _add_doubt(blank, pieces)
    piles = [sighting for sighting in seen if sighting.kind == "backs" and sighting.lain > 0]
    piles = [pile for pile in piles if all(abs(pile.at - seat) > TOUCHING for seat in log.seats.values())]
    for piece in pieces:
        piece.on_muck, piece.in_heap = (
            _lies_on_backs(piece.first, piles),
            _lands_in_heap(piece.first, cards, said.game.hole),
        )
        most = costs.STRAY_IN_HEAP if piece.in_heap else costs.STRAY_ON_MUCK if piece.on_muck else costs.STRAY
        piece.stray = min(most, costs.STRAY_A_SECOND * piece.lain) * (1 if piece.name else costs.STRAY_DOUBT)
        if piece.name in said.places:
            piece.stray = costs.OVERRULED
    return sorted(pieces, key=lambda piece: (piece.first.since, piece.first.at.real))
