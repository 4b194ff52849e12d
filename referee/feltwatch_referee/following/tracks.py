"""Strings the sightings of face-up cards into physical cards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.geometry import AT_ONCE, TOUCHING
from feltwatch_vision.sightings import Sighting, Sightings

ONE_CARD = 2.0  # card widths between two guesses at one card's middle, made from different corners
_SAME_SPOT = 0.17  # card widths, which is less than the step in any fan
_BRIEFLY = 2.5  # seconds for which a corner may be misread under a finger, or a card be out of sight as it is moved
_ACROSS = 0.85  # the cosine of 32 degrees; a card that lands on others at more lies across them
_LEAST_SPAN = 0.075  # card widths from rank to suit; the smallest index on a real card has half as much again
_LEAST_BOX = 1.25  # card widths across the diagonal of a box of faces; a whole card's has 1.7
_SMALLER = 0.65  # of the span of this deck's cards; the far end of a table that is not flattened has more
_ON_TOP = 0.9  # card widths between the middles of cards that must overlap
_OF_A_DOUBT = 0.5  # the share of a stray's cost for a card that cannot be read, which may be print on a chip
_A_JUMBLE = 5  # other cards that come down with one, unless a hand has as many


@dataclass(eq=False)
class Track:
    """One physical card, face up, and its sightings in order. `stray` is the cost of leaving it unexplained."""

    sightings: list[Sighting]
    name: str | None = None
    on_muck: bool = False
    in_heap: bool = False
    stray: float = 0.0

    @property
    def first(self) -> Sighting:
        return self.sightings[0]

    @cached_property
    def last(self) -> Sighting:
        return max(self.sightings, key=lambda seen: seen.until)

    @cached_property
    def lain(self) -> float:
        return sum(seen.lain for seen in self.sightings)

    def spell(self, before: float) -> list[Sighting]:
        """The sightings of the last time that it came face up before then, or else of the first time."""
        spells = [[self.first]]
        for seen in self.sightings[1:]:
            last = max(spells[-1], key=lambda earlier: earlier.until)
            if seen.since <= last.until + _BRIEFLY or (last.left is None and abs(seen.at - last.at) < _ON_TOP):
                spells[-1].append(seen)
            elif seen.since < before:
                spells.append([seen])
        return spells[-1]


def alignment(first: Sighting, second: Sighting) -> float:
    """The cosine of the angle between two cards, whichever way up each is."""
    return min(1.0, abs((first.extent * second.extent.conjugate()).real) / (abs(first.extent * second.extent) or 1))


def gap_between(sightings: Iterable[Sighting], cards: Sequence[Track], by: float) -> float | None:
    """The least distance at which any of these lay from any of the cards, by then. None if they never lay together."""
    others = [seen for track in cards for seen in track.sightings if seen.since < by]
    return min(
        (abs(seen.at - other.at) for seen in sightings for other in others if seen.lay_with(other)), default=None
    )


def _is_misread(seen: Sighting, others: Sequence[Sighting]) -> bool:
    """Whether it is a lone corner, seen briefly, of a card that was better seen in the very same place."""
    if seen.whole or seen.lain >= _BRIEFLY:
        return False
    return any(
        abs(other.at - seen.at) < _SAME_SPOT and alignment(other, seen) > 0.97 and other.guesses[0] != seen.guesses[0]
        for other in others
        if other.sure and other.until > seen.since - AT_ONCE
        if other.since >= seen.until or other.lain > 2 * seen.lain + AT_ONCE
    )


def face_up(log: Sightings, constraints: Constraints) -> list[Sighting]:
    """The sightings of cards that count, in order.

    A card that the dealer struck out is left out for as long as it sightings on the table. It may be dealt again later.
    """
    cards = sorted((seen for seen in log.seen if seen.kind == "card" and seen.counts), key=lambda seen: seen.since)
    kept, struck_until = [], dict[str, float]()
    for name in {seen.guesses[0] for seen in cards if seen.id in constraints.struck}:
        struck_until[name] = max(
            seen.end for seen in cards if seen.id in constraints.struck and seen.guesses[0] == name
        )
    for seen in cards:
        if seen.since <= struck_until.get(name := seen.guesses[0], -inf) + _BRIEFLY:
            struck_until[name] = max(struck_until[name], seen.end)
        else:
            kept.append(seen)
    return kept


def _full_sized(cards: Sequence[Sighting]) -> list[Sighting]:
    """Without any that are too small to be real cards, as on a phone's screen."""
    spans = sorted({seen.guesses[0]: abs(seen.extent) for seen in cards if seen.sure}.values())
    least = max(_LEAST_SPAN, _SMALLER * spans[-min(len(spans), 3)]) if spans else _LEAST_SPAN
    return [seen for seen in cards if abs(seen.extent) >= least]


def _named(sure: Sequence[Sighting]) -> list[Track]:
    """A track for each name, and another for each copy that was in sight at the same time."""
    by_name: dict[str, list[Sighting]] = defaultdict(list)
    for seen in sure:
        by_name[seen.guesses[0]].append(seen)
    tracks: list[Track] = []
    for name, sightings in by_name.items():
        copies: list[Track] = []
        for seen in sightings:
            free = [copy for copy in copies if not _is_another(seen, copy)]
            if home := min(free, key=lambda copy: abs(copy.sightings[-1].at - seen.at), default=None):
                home.sightings.append(seen)
            else:
                copies.append(Track([seen], name))
        tracks += copies
    return tracks


def _is_another(seen: Sighting, copy: Track) -> bool:
    """A card with four corners may seem to lie to either side of its place, by the ones that are read."""
    beside = any(seen.lay_with(other) and abs(seen.at - other.at) < TOUCHING for other in copy.sightings)
    return not beside and any(_are_two(seen, other) for other in copy.sightings)


def _are_two(first: Sighting, second: Sighting) -> bool:
    together = min(first.until, second.until) - max(first.since, second.since)
    return min(together, first.lain, second.lain) > AT_ONCE / 2 and abs(first.at - second.at) > ONE_CARD


def _add_doubt(doubt: Sighting, tracks: list[Track]) -> None:
    """Gives an unsure sighting to the card that it most likely is, or else makes it a card of its own."""
    for track in tracks:
        near = min(abs(seen.at - doubt.at) for seen in track.sightings)
        related = (track.name or next(iter(track.first.guesses), "")) in doubt.guesses[:2]
        both_whole = doubt.whole and any(seen.whole and seen.seen_with(doubt) for seen in track.sightings)
        if near < _SAME_SPOT or (related and near < (TOUCHING if both_whole else ONE_CARD)):
            if related or not track.name:
                track.sightings = sorted([*track.sightings, doubt], key=lambda seen: seen.since)
            return
    tracks.append(Track([doubt]))


def _lies_on_backs(seen: Sighting, piles: Sequence[Sighting]) -> bool:
    """Whether backs were there before it came, and showed around it, unlike a card that is turned over where it lay."""
    under = [pile for pile in piles if abs(pile.at - seen.at) < abs(pile.extent) / 4]
    during = (pile.since < seen.until - AT_ONCE / 4 and pile.until > seen.since + AT_ONCE / 2 for pile in under)
    return any(pile.since < seen.since for pile in under) and any(during)


def _lands_in_heap(seen: Sighting, cards: Sequence[Sighting], hole: int) -> bool:
    """Whether it lay across others, or came in a jumble of more cards than a hand has."""
    there = [c for c in cards if c.since <= seen.since + AT_ONCE / 2 and c.end > seen.since]
    near = {c.guesses[0]: c for c in there if abs(c.at - seen.at) < ONE_CARD and c.guesses[:1] != seen.guesses[:1]}
    crossed = [card for card in near.values() if alignment(card, seen) < _ACROSS]
    jumble = sum(card.since > seen.since - AT_ONCE / 2 for card in near.values()) >= max(_A_JUMBLE, hole)
    return sum(jumble or abs(card.at - seen.at) < _ON_TOP for card in crossed) >= 2


def find_tracks(log: Sightings, constraints: Constraints) -> list[Track]:
    """Every face-up card that counts, in the order that they came."""
    counting = sorted((sighting for sighting in log.seen if sighting.counts), key=lambda sighting: sighting.since)
    cards = _full_sized(face_up(log, constraints))
    cards = [seen for seen in cards if not _is_misread(seen, cards)]
    tracks = _named([seen for seen in cards if seen.sure])
    for doubt in (seen for seen in cards if not seen.sure):
        _add_doubt(doubt, tracks)
    blanks = (
        s for s in counting if s.kind == "faces" and abs(s.extent) > _LEAST_BOX and s.id not in constraints.struck
    )
    for blank in (blank for blank in blanks if blank.lain > _BRIEFLY / 2):
        read = (s for s in log.seen if s.kind == "card" and s.since < blank.until + _BRIEFLY and s.end > blank.since)
        if all(abs(seen.at - blank.at) > max(TOUCHING, abs(blank.extent) / 2) for seen in read):
            _add_doubt(blank, tracks)
    piles = [sighting for sighting in counting if sighting.kind == "backs" and sighting.lain > 0]
    piles = [pile for pile in piles if all(abs(pile.at - seat) > TOUCHING for seat in log.seats.values())]
    for track in tracks:
        track.on_muck, track.in_heap = (
            _lies_on_backs(track.first, piles),
            _lands_in_heap(track.first, cards, constraints.game.hole),
        )
        most = costs.stray_in_heap if track.in_heap else costs.stray_on_muck if track.on_muck else costs.stray
        track.stray = min(most, costs.stray_a_second * track.lain) * (1 if track.name else _OF_A_DOUBT)
        if track.name in constraints.places:
            track.stray = OVERRULED
    return sorted(tracks, key=lambda track: (track.first.since, track.first.at.real))
