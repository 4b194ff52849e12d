"""Joins the sightings of face-up cards into a track for each physical card."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.measures import MOMENT, TOUCHING
from feltwatch_vision.sightings import Sighting, Sightings

SAME_CARD = 2.0  # card widths between two estimates of one card's middle, made from different corners
_SAME_SPOT = 0.17  # card widths, which is less than the step in any fan
_BRIEFLY = 2.5  # seconds for which a corner may be misread under a finger, or a card be out of sight as it is moved
_ACROSS = 0.85  # the cosine of 32 degrees; a card that lands on others at a greater angle lies across them
_MIN_SPAN = 0.075  # card widths from rank to suit; the smallest index on a real card has half as much again
_MIN_RELATIVE_SPAN = 0.65  # of this deck's span; the far end of a table that is not flattened still has more
_MIN_DIAGONAL = 1.25  # card widths across a box of unread faces; a whole card's diagonal is 1.7
_ON_TOP = 0.9  # card widths between the middles of cards that must overlap
_UNREAD_FACTOR = 0.5  # on the cost of leaving a card unexplained, if it cannot be read and so may be print on a chip
_JUMBLE = 5  # other cards that must come down together with one, to make a heap, unless a hand has more


@dataclass(eq=False)
class Track:
    """One physical face-up card, with its sightings in order. It has no `name` if it could not be read for sure."""

    sightings: list[Sighting]
    name: str | None = None
    on_muck: bool = False
    in_heap: bool = False  # whether it landed across other face-up cards
    unexplained_cost: float = 0.0  # of a hypothesis putting it on no board and in no hand

    @property
    def first(self) -> Sighting:
        return self.sightings[0]

    @cached_property
    def last(self) -> Sighting:
        return max(self.sightings, key=lambda seen: seen.until)

    @cached_property
    def seconds_seen(self) -> float:
        return sum(seen.lain for seen in self.sightings)

    def last_exposure(self, before: float) -> list[Sighting]:
        """The sightings of the last time that it came face up before then, or else of the first time."""
        exposure = [self.first]
        for seen in self.sightings[1:]:
            last = max(exposure, key=lambda earlier: earlier.until)
            if seen.since <= last.until + _BRIEFLY or (last.left is None and abs(seen.at - last.at) < _ON_TOP):
                exposure.append(seen)
            elif seen.since < before:
                exposure = [seen]
        return exposure


def alignment(first: Sighting, second: Sighting) -> float:
    """The cosine of the angle between two cards, whichever way up each is."""
    return min(1.0, abs((first.extent * second.extent.conjugate()).real) / (abs(first.extent * second.extent) or 1))


def seconds_together(first: Sighting, second: Sighting) -> float:
    """For how long both were in sight at once. It is negative if they never were."""
    return min(first.until, second.until) - max(first.since, second.since)


def gap_between(sightings: Iterable[Sighting], cards: Sequence[Track], by: float) -> float | None:
    """The least distance at which any of these lay from any of the cards, by then. None if they never lay together."""
    others = [seen for track in cards for seen in track.sightings if seen.since < by]
    return min((abs(a.at - b.at) for a in sightings for b in others if a.overlaps_in_time(b)), default=None)


def _is_misread(seen: Sighting, others: Sequence[Sighting]) -> bool:
    """Whether it is a lone corner, seen briefly, of a card that was better seen in the very same place."""
    if seen.whole or seen.lain >= _BRIEFLY:
        return False
    return any(
        abs(other.at - seen.at) < _SAME_SPOT and alignment(other, seen) > 0.97 and other.guesses[0] != seen.guesses[0]
        for other in others
        if other.sure and other.until > seen.since - MOMENT
        if other.since >= seen.until or other.lain > 2 * seen.lain + MOMENT
    )


def face_up(log: Sightings, constraints: Constraints) -> list[Sighting]:
    """The sightings of this hand's face-up cards, in order.

    A card that the dealer struck out is left out for as long as it stays on the table. It may be dealt again later.
    """
    cards = sorted((seen for seen in log.seen if seen.kind == "card" and seen.counts), key=lambda seen: seen.since)
    kept, struck_until = [], defaultdict[str, float](lambda: -inf)
    for seen in (seen for seen in cards if seen.id in constraints.struck):
        struck_until[seen.guesses[0]] = max(struck_until[seen.guesses[0]], seen.end)
    for seen in cards:
        if seen.since <= struck_until[name := seen.guesses[0]] + _BRIEFLY:
            struck_until[name] = max(struck_until[name], seen.end)
        else:
            kept.append(seen)
    return kept


def _full_sized(cards: Sequence[Sighting]) -> list[Sighting]:
    """The cards, without any that are too small to be real, as on a phone's screen."""
    spans = sorted({seen.guesses[0]: abs(seen.extent) for seen in cards if seen.sure}.values())
    least = max(_MIN_SPAN, _MIN_RELATIVE_SPAN * spans[-min(len(spans), 3)]) if spans else _MIN_SPAN
    return [seen for seen in cards if abs(seen.extent) >= least]


def _named_tracks(sure: Sequence[Sighting]) -> list[Track]:
    """A track for each name, and another for each duplicate that was in sight at the same time."""
    by_name: dict[str, list[Track]] = defaultdict(list)
    for seen in sure:
        copies = by_name[seen.guesses[0]]
        possible = (copy for copy in copies if not _is_another_card(seen, copy))
        if nearest := min(possible, key=lambda copy: abs(copy.sightings[-1].at - seen.at), default=None):
            nearest.sightings.append(seen)
        else:
            copies.append(Track([seen], seen.guesses[0]))
    return [track for copies in by_name.values() for track in copies]


def _is_another_card(seen: Sighting, track: Track) -> bool:
    """Whether it was in sight far from the tracked card. One card may seem to lie twice, by its different corners."""
    if any(seen.overlaps_in_time(other) and abs(seen.at - other.at) < TOUCHING for other in track.sightings):
        return False
    far = (other for other in track.sightings if abs(seen.at - other.at) > SAME_CARD)
    return any(min(seconds_together(seen, other), seen.lain, other.lain) > MOMENT / 2 for other in far)


def _add_unsure(unsure: Sighting, tracks: list[Track]) -> None:
    """Gives an unsure sighting to the card that it most likely is, or else makes it a card of its own."""
    for track in tracks:
        distance = min(abs(seen.at - unsure.at) for seen in track.sightings)
        reads_alike = (track.name or next(iter(track.first.guesses), "")) in unsure.guesses[:2]
        both_whole = unsure.whole and any(seen.whole and seen.seen_with(unsure) for seen in track.sightings)
        if distance < _SAME_SPOT or (reads_alike and distance < (TOUCHING if both_whole else SAME_CARD)):
            if reads_alike or not track.name:
                track.sightings = sorted([*track.sightings, unsure], key=lambda seen: seen.since)
            return
    tracks.append(Track([unsure]))


def _lies_on_backs(seen: Sighting, piles: Sequence[Sighting]) -> bool:
    """Whether backs were there before it came, and showed around it, unlike a card that is turned over where it lay."""
    under = [pile for pile in piles if abs(pile.at - seen.at) < abs(pile.extent) / 4]
    during = (pile.since < seen.until - MOMENT / 4 and pile.until > seen.since + MOMENT / 2 for pile in under)
    return any(pile.since < seen.since for pile in under) and any(during)


def _lands_in_heap(seen: Sighting, cards: Sequence[Sighting], hole: int) -> bool:
    """Whether it lay across others, or came in a jumble of more cards than a hand has."""
    there = [c for c in cards if c.since <= seen.since + MOMENT / 2 and c.end > seen.since]
    near = {c.guesses[0]: c for c in there if abs(c.at - seen.at) < SAME_CARD and c.guesses[:1] != seen.guesses[:1]}
    crossed = [card for card in near.values() if alignment(card, seen) < _ACROSS]
    jumble = sum(card.since > seen.since - MOMENT / 2 for card in near.values()) >= max(_JUMBLE, hole)
    return sum(jumble or abs(card.at - seen.at) < _ON_TOP for card in crossed) >= 2


def find_tracks(log: Sightings, constraints: Constraints) -> list[Track]:
    """Every face-up card of this hand, in the order that they came."""
    counting = sorted((sighting for sighting in log.seen if sighting.counts), key=lambda sighting: sighting.since)
    cards = _full_sized(face_up(log, constraints))
    cards = [seen for seen in cards if not _is_misread(seen, cards)]
    tracks = _named_tracks([seen for seen in cards if seen.sure])
    for unsure in (seen for seen in cards if not seen.sure):
        _add_unsure(unsure, tracks)
    unread = (seen for seen in counting if seen.kind == "faces" and seen.id not in constraints.struck)
    for box in (box for box in unread if abs(box.extent) > _MIN_DIAGONAL and box.lain > _BRIEFLY / 2):
        read = (s for s in log.seen if s.kind == "card" and s.since < box.until + _BRIEFLY and s.end > box.since)
        if all(abs(seen.at - box.at) > max(TOUCHING, abs(box.extent) / 2) for seen in read):
            _add_unsure(box, tracks)
    piles = [sighting for sighting in counting if sighting.kind == "backs" and sighting.lain > 0]
    piles = [pile for pile in piles if all(abs(pile.at - seat) > TOUCHING for seat in log.seats.values())]
    for track in tracks:
        track.on_muck = _lies_on_backs(track.first, piles)
        track.in_heap = _lands_in_heap(track.first, cards, constraints.game.hole)
        most = costs.unexplained_on_muck if track.on_muck else costs.unexplained
        most = costs.unexplained_in_heap if track.in_heap else most
        cost = min(most, costs.unexplained_per_second * track.seconds_seen) * (1 if track.name else _UNREAD_FACTOR)
        track.unexplained_cost = OVERRULED if track.name in constraints.places else cost
    return sorted(tracks, key=lambda track: (track.first.since, track.first.at.real))
