"""Tries each seat's face-up cards as tabled and as only glimpsed, and finishes each such choice."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.endings import Endings
from feltwatch_referee.following.exposure import Exposure
from feltwatch_referee.following.fates import FateFinder
from feltwatch_referee.following.geometry import AT_ONCE, REACH, SWEEP_LEADS, share
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.owners import Sharing, Show
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.showing import Showing, find_showing
from feltwatch_referee.following.tracks import Track

_WORTH_TRYING = 16.0  # in cost: how much dearer than its other reading a seat's may be, and yet be part of a rival


def _lay_by(stray: Track, card: Track) -> bool:
    return stray.name != card.name and any(
        abs(seen.at - own.at) < REACH and min(seen.until, own.until) - max(seen.since, own.since) > AT_ONCE
        for seen in stray.sightings
        for own in card.sightings
    )


class Tabling:
    """For one reading of the board."""

    def __init__(self, tracks: Sequence[Track], play: Play, reach: float) -> None:
        self._tracks, self._play, self._exposure, self._reach = tracks, play, Exposure(play), reach
        self._board, self._constraints = play.board, play.constraints
        self._showings: dict[Show, Showing] = {}
        self._finished: dict[Hashable, tuple[float, list[Hypothesis]]] = {}

    def _showing(self, cards: Show) -> Showing:
        if cards not in self._showings:
            self._showings[cards] = find_showing(cards, self._tracks, self._board, self._play.log, self._constraints)
        return self._showings[cards]

    def _readings(self, showings: Mapping[int, Showing], sharing: Sharing) -> list[list[tuple[float, bool]]]:
        """For each seat that has shown cards, the cost of their being tabled, and of their not being."""
        readings = []
        for seat, showing in showings.items():
            rivals = [
                other
                for other in showings.values()
                if other is not showing and len(other.cards) >= self._constraints.game.hole
            ]
            both = [
                (self._exposure.tabled(seat, showing, rivals), True),
                (self._exposure.glimpsed(seat, showing, sharing.cards[seat], rivals), False),
            ]
            readings.append([reading for reading in both if reading[0] < min(both)[0] + _WORTH_TRYING])
        return readings

    def _left_out(self, sharing: Sharing) -> float:
        """The cost of hands being short, though a card that was plainly read lay by them and is nobody's."""
        short = [cards for cards in sharing.cards.values() if len(cards) < self._constraints.game.hole]
        used = self._board.used.union(*sharing.cards.values()) if short else self._tracks
        strays = [t for t in self._tracks if t not in used and t.name and not (t.on_muck or t.in_heap)]
        strays = [stray for stray in strays if stray.first.since < self._board.broken]
        return costs.left_out * sum(any(_lay_by(s, card) for s in strays for card in cards) for cards in short)

    def _new_in_the_sweep(self, tabled: Mapping[int, Showing]) -> float:
        """From 0 to 1: how plainly a hand that had lain face up and hidden was swept with the rest.

        More cards than a hand has are the muck being turned over.
        """
        known = self._board.used.union(*(hand.cards for hand in tabled.values()))
        late = (track for track in self._tracks if track.first.since > self._board.broken - SWEEP_LEADS)
        new = sum(bool(track.name) and track.lain > AT_ONCE / 2 and track not in known for track in late)
        return share(new, 2) * (new <= self._constraints.game.dealt)

    def hypotheses(self, sharing: Sharing, best: float, bound: float) -> Iterator[Hypothesis]:
        """Those that share the cards out this way. They are within reach of the `best`, and their faces of `bound`."""
        if costs.faces * (self._board.cost + sharing.least) >= bound + self._reach:
            return
        showings = {seat: self._showing(cards) for seat, cards in sharing.cards.items()}
        readings, seats = self._readings(showings, sharing), list(showings)
        shared = self._board.cost + sharing.cost + self._left_out(sharing)
        cheapest = [min(both)[0] for both in readings]
        # Depth first, so that nine hands' 512 choices are cut off as soon as the rest cannot save them.
        choices = [(0, 0.0, dict[int, Showing]())]
        while choices:
            made, spent, tabled = choices.pop()
            cost = costs.faces * (shared + spent)
            if cost + costs.faces * sum(cheapest[made:]) >= bound + self._reach:
                continue
            if made < len(seats):
                for more, is_tabled in sorted(readings[made], reverse=True):
                    also = {seats[made]: showings[seats[made]]} if is_tabled else {}
                    choices.append((made + 1, spent + more, tabled | also))
                continue
            glimpsed = {seat: showing for seat, showing in showings.items() if seat not in tabled and showing.regular}
            for found in self._finished_with(tabled, glimpsed, best + self._reach - cost + self._play.least):
                if (total := cost + found.cost - self._play.least) < best + self._reach:
                    best = min(best, total)
                    yield found._replace(cost=total)

    def _finished_with(self, tabled: dict[int, Showing], glimpsed: dict[int, Showing], most: float) -> list[Hypothesis]:
        """Many sharings differ only in their strays, and end alike."""
        key = tuple(frozenset((seat, id(showing)) for seat, showing in some.items()) for some in (tabled, glimpsed))
        if key not in self._finished or most > self._finished[key][0]:
            endings = Endings(FateFinder(self._play, self._exposure, tabled, glimpsed), self._new_in_the_sweep(tabled))
            self._finished[key] = most + 1, endings.within(most + 1, self._reach)
        return self._finished[key][1]
