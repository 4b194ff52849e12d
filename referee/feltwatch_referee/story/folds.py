"""What may have become of a hand that was never tabled: folded, held, or lying there still."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import Board
from feltwatch_referee.story.deal import Deal
from feltwatch_vision.sightings import Sighting, Sightings

_FLIGHT = 1.5  # seconds from leaving a seat to resting on the muck
_LINGERS = 2.5  # seconds for which a hand may stay over the place that it has thrown from
_BURN_TO_STREET = 3.0  # seconds
_DETOUR = 1.0  # card widths by which a card in the air may be off the straight way
_CLEAR = 0.7  # card widths from the seat and from the muck, for backs to be on their way
_IN_ORDER = 0.8  # seconds between two folds for it to be plain which came first


@dataclass(frozen=True)
class Absence:
    """A time for which nothing of a hand was in sight. Its place was seen bare at `bare`, and it came `back`.

    Either may be infinite.
    """

    since: float
    bare: float
    back: float


@dataclass(frozen=True)
class Fold:
    """When a hand may have been given up, and the cost of saying so. `seen` unless nothing showed it."""

    time: float
    cost: float
    seen: bool = True


@dataclass(frozen=True)
class Fate:
    """One seat's likeliest fold, if it can have folded, and its last absence, if it is out of sight."""

    fold: Fold | None = None
    absence: Absence | None = None

    def passed_over(self, until: float) -> float:
        """The cost of saying that what looked like its fold was none, in a hand that lasted until then."""
        if not (self.fold and self.fold.seen):
            return 0.0
        return max(0, costs.MUCK_UNEXPLAINED - self.fold.cost) * min(1, max(0, until - self.fold.time) / _IN_ORDER)

    def live(self, until: float, board: Board) -> float:
        """The cost of saying that it was still live then, and unshown."""
        if (absence := self.absence) is None or absence.since >= until:
            return self.passed_over(until)
        streets = sum(absence.bare < street < until for street in board.streets)
        covered = min(costs.COVERED, costs.HELD_A_SECOND * (until - absence.since) / 4)
        held = min(costs.HELD, costs.HELD_A_SECOND * max(0, until - absence.bare))
        return max(covered, held) + costs.HELD_A_STREET * streets + self.passed_over(until)


def absences(stays: Sequence[Sighting], now: float) -> list[Absence]:
    """The times, between and after these sightings, at which none was in sight for longer than a flight."""
    found, run = [], list[Sighting]()
    for stay in [*sorted(stays, key=lambda stay: stay.since), None]:
        last, back = max((earlier.until for earlier in run), default=inf), stay.since if stay else inf
        if last < now and back - last > _FLIGHT:
            latest = [earlier for earlier in run if earlier.until > last - _FLIGHT / 3]
            found.append(Absence(last, min(earlier.end for earlier in latest), back))
            run = []
        run += [stay] if stay else []
    return found


def _travelled(deal: Deal, home: complex, to: complex, start: float, end: float) -> bool:
    return any(
        start <= flight.since <= end
        and min(abs(flight.at - home), abs(flight.at - to)) > _CLEAR
        and abs(flight.at - home) + abs(flight.at - to) < abs(home - to) + _DETOUR
        for flight in deal.flights
    )


def _onto_muck(seat: int, absence: Absence, deal: Deal, board: Board) -> Iterator[tuple[float, Sighting]]:
    """Each change of the muck that may be this hand's cards, with the cost of saying so."""
    changes = [pile for pile in deal.muck if not pile.unchanged]
    for change in (pile for pile in changes if absence.since - _FLIGHT / 5 <= pile.since < absence.back):
        start = max(absence.since - _FLIGHT / 5, change.since - _FLIGHT)
        travelled = _travelled(deal, deal.homes[seat], change.at, start, change.since)
        odd = costs.THROWN_LATER * (change.since > absence.bare + _FLIGHT)
        odd += costs.PLACE_HIDDEN * (change.since < absence.bare - _LINGERS)
        following = min((pile.since for pile in changes if pile.since > change.since), default=inf)
        before = (
            street - _BURN_TO_STREET < change.since < street < following + _FLIGHT / 3 for street in board.streets
        )
        odd += costs.MAY_BE_A_BURN * any(before)
        odd += costs.MAY_BE_A_STREET * any(street <= change.since < street + _FLIGHT for street in board.streets)
        cost = max(0, costs.FOLD + odd - costs.SEEN_TO_TRAVEL * travelled)
        yield cost + costs.NOT_THEIR_OWN * (absence.back < inf) + (change.since - absence.since) / 1000, change


Claim = tuple[float, int, int, float]  # a cost, a seat, and the id and time of the change that it would explain


class Fates:
    """Matches the seats' absences with the changes of the muck."""

    def __init__(self, deal: Deal, board: Board, log: Sightings) -> None:
        self._deal, self._board, self._middle, self._end = deal, board, log.middle, min(log.now, deal.gathered)
        self._plain = {seat: self._claims(seat, ()) for seat in deal.backs}
        self._takers: dict[int, int] = {}
        for cost, seat, change, _ in sorted(claim for _, claims in self._plain.values() for claim in claims):
            if seat not in self._takers.values() and change not in self._takers and cost < costs.HELD:
                self._takers[change] = seat

    def _claims(self, seat: int, shown: Sequence[Sighting]) -> tuple[list[Absence], list[Claim]]:
        spells = absences([*self._deal.backs[seat], *shown], self._end - 1e-3)
        return spells, [
            (cost, seat, change.id, change.since)
            for absence in spells
            if absence.back == inf or absence.bare < absence.back - _FLIGHT
            for cost, change in _onto_muck(seat, absence, self._deal, self._board)
        ]

    def of(self, seat: int, shown: Sequence[Sighting] = ()) -> Fate:
        """`shown` are any sightings of its cards face up in front of it, which are its hand in sight as backs are."""
        spells, claims = self._claims(seat, shown) if shown else self._plain[seat]
        shared = (
            (time, cost + costs.SHARED_CHANGE * (self._takers.get(n, seat) != seat)) for cost, _, n, time in claims
        )
        folds = [Fold(time, cost, seen=cost < costs.HELD) for time, cost in shared]
        last = spells[-1] if spells and spells[-1].back == inf else None
        if last:
            time, home = min(last.bare, last.since + _LINGERS), self._deal.homes[seat]
            left = last.bare < self._end - _FLIGHT and _travelled(self._deal, home, self._middle, time - _FLIGHT, time)
            folds.append(Fold(time, costs.MUCK_UNSEEN) if left else Fold(time, costs.UNSEEN_FOLD, seen=False))
        return Fate(min(folds, key=lambda fold: fold.cost, default=None), last)
