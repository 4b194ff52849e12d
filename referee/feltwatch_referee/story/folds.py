"""What may have become of a hand that was never tabled: folded, held, or lying there still."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from feltwatch_engine.games import Game
from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import Board
from feltwatch_referee.story.deal import Deal
from feltwatch_vision.sightings import Sighting, Sightings

_FLIGHT = 1.5  # seconds from leaving a seat to resting on the muck
_LINGERS = 2.5  # seconds for which a hand may stay over the place that it has thrown from
_BURN_TO_STREET = 3.0  # seconds
_DETOUR = 1.0  # card widths by which a card in the air may be off the straight way
_CLEAR = 0.7  # card widths from the seat and from the muck, for backs to be on their way
_SWELLS = 1.2  # the factor by which the muck seems to grow for a moment, as cards slide onto it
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
class Sign:
    """Something at the muck, or on its way there, that may be one hand's cards.

    `doubt` is the cost of saying so, and `held` is more if they must have been held out of sight first.
    """

    seat: int
    sighting: Sighting
    doubt: float
    held: float
    travelled: bool

    @property
    def cost(self) -> float:
        return max(0, self.doubt + self.held)


@dataclass(frozen=True)
class Fate:
    """One seat's likeliest fold, if it can have folded, its last absence, if it is out of sight, and all its signs."""

    fold: Fold | None = None
    absence: Absence | None = None
    signs: tuple[Sign, ...] = ()

    def passed_over(self, until: float) -> float:
        """The cost of saying that what looked like its fold was none, in a hand that lasted until then."""
        looks = [(sign.sighting.since, max(0, sign.doubt)) for sign in self.signs if sign.travelled]
        looks += [(self.fold.time, self.fold.cost)] if self.fold and self.fold.seen else []
        earlier = ((min(1, (until - time) / _IN_ORDER), doubt) for time, doubt in looks if time < until)
        return max([0, *(plainly * (costs.MUCK_UNEXPLAINED - doubt) for plainly, doubt in earlier)])

    def live(self, until: float, board: Board) -> float:
        """The cost of saying that it was still live then, and unshown."""
        if (absence := self.absence) is None or absence.since >= until:
            return self.passed_over(until)
        streets = sum(absence.bare < street < until for street in board.streets)
        covered = min(costs.COVERED, costs.HELD_A_SECOND * (until - absence.since) / 4)
        held = min(costs.HELD, costs.HELD_A_SECOND * max(0, until - absence.bare))
        unseen = max(covered, held) + costs.HELD_A_STREET * streets
        seemed_to_fold = self.fold is not None and self.fold.cost < costs.HELD_UP and self.fold.time < until
        return (unseen if seemed_to_fold else min(unseen, costs.HELD_UP)) + self.passed_over(until)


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


def _on_the_way(deal: Deal, home: complex, to: complex, start: float, end: float) -> list[Sighting]:
    return [
        flight
        for flight in deal.flying(start, end)
        if min(abs(flight.at - home), abs(flight.at - to)) > _CLEAR
        and abs(flight.at - home) + abs(flight.at - to) < abs(home - to) + _DETOUR
    ]


def _oddity(time: float, absence: Absence, changes: Sequence[Sighting], board: Board) -> float:
    """The cost of whatever speaks against a fold at that time."""
    following = min((pile.since for pile in changes if pile.since > time), default=inf)
    before = (street - _BURN_TO_STREET < time < street < following + _FLIGHT / 3 for street in board.streets)
    odd = costs.PLACE_HIDDEN * (time < absence.bare - _LINGERS) + costs.MAY_BE_A_BURN * any(before)
    odd += costs.MAY_BE_A_STREET * any(street <= time < street + _FLIGHT for street in board.streets)
    return odd + costs.NOT_THEIR_OWN * (absence.back < inf) + (time - absence.since) / 1000


def _signs(seat: int, absence: Absence, deal: Deal, board: Board) -> Iterator[Sign]:
    """Each change of the muck during the absence, and each throw from the seat that changed nothing there."""
    changes = [pile for pile in deal.muck if not pile.unchanged]
    home, first = deal.homes[seat], absence.since - _FLIGHT / 5

    def sign(sighting: Sighting, doubt: float, travelled: bool) -> Sign:
        doubt += _oddity(sighting.since, absence, changes, board)
        return Sign(seat, sighting, doubt, costs.THROWN_LATER * (sighting.since > absence.bare + _FLIGHT), travelled)

    for change in (pile for pile in changes if first <= pile.since < absence.back):
        travelled = bool(_on_the_way(deal, home, change.at, max(first, change.since - _FLIGHT), change.since))
        if (owner := deal.in_front_of(change)) in (seat, None) or travelled:
            travelled |= owner == seat
            yield sign(change, costs.FOLD - costs.SEEN_TO_TRAVEL * travelled, travelled)
    for muck in (pile for pile in deal.muck if pile.until > first):
        start, end = max(first, muck.since), min(muck.until - _FLIGHT / 2, absence.back)
        way = _on_the_way(deal, home, muck.at, start, end)
        landed = [flight for flight in deal.flying(start, end) if _lands_on(flight, muck)]
        for flight in way + landed:
            setting_out = (f for f in way if flight.since - _FLIGHT / 2 < f.since < flight.since)
            followed = any(abs(f.at - muck.at) > abs(flight.at - muck.at) + _CLEAR for f in setting_out)
            if followed or (flight in landed and flight.since < absence.since + _FLIGHT / 2):
                yield sign(flight, costs.THROW_ALONE, True)


def _lands_on(flight: Sighting, muck: Sighting) -> bool:
    return abs(flight.at - muck.at) < abs(muck.extent) / 2 and abs(flight.extent) > _SWELLS * abs(muck.extent)


class Fates:
    """Matches the seats' absences with the signs of a fold."""

    def __init__(self, deal: Deal, board: Board, log: Sightings, game: Game) -> None:
        self._game = game
        self._deal, self._board, self._middle, self._end = deal, board, log.middle, min(log.now, deal.gathered)
        self._plain = {seat: self._signs(seat, ()) for seat in deal.backs}
        self._taken: dict[int, Sign] = {}  # by sighting
        plain = (sign for _, signs in self._plain.values() for sign in signs if sign.cost < costs.HELD)
        for sign in sorted(plain, key=lambda sign: (not sign.travelled, sign.cost)):
            if all(taken.seat != sign.seat for taken in self._taken.values()):
                self._taken.setdefault(sign.sighting.id, sign)

    def _signs(self, seat: int, shown: Sequence[Sighting]) -> tuple[list[Absence], list[Sign]]:
        spells = absences([*self._deal.backs[seat], *shown], self._end - 1e-3)
        bare = (absence for absence in spells if absence.back == inf or absence.bare < absence.back - _FLIGHT)
        signs = ((absence, sign) for absence in bare for sign in _signs(seat, absence, self._deal, self._board))
        return spells, [sign for absence, sign in signs if not self._is_a_discard(sign, absence)]

    def _is_a_discard(self, sign: Sign, absence: Absence) -> bool:
        """Whether a card was due, and the rest of the hand was put back."""
        return absence.back < inf and bool(self._game.discarded_after(self._board.size_at(sign.sighting.since)))

    def _beside_the_others(self, sign: Sign) -> Sign:
        taken = self._taken.get(sign.sighting.id, sign)
        odd = costs.SHARED_CHANGE * (taken.seat != sign.seat)
        odd += costs.FROM_ELSEWHERE * (taken.travelled > sign.travelled)
        return replace(sign, doubt=max(sign.doubt, -sign.held) + odd, travelled=False) if odd else sign

    def of(self, seat: int, shown: Sequence[Sighting] = ()) -> Fate:
        """`shown` are any sightings of its cards face up in front of it, which are its hand in sight as backs are."""
        spells, signs = self._signs(seat, shown) if shown else self._plain[seat]
        signs = [self._beside_the_others(sign) for sign in signs]
        folds = [
            Fold(sign.sighting.since, sign.cost, seen=sign.cost < (costs.HELD if sign.travelled else costs.MARGIN))
            for sign in signs
        ]
        last = spells[-1] if spells and spells[-1].back == inf else None
        if last:
            time, home = min(last.bare, last.since + _LINGERS), self._deal.homes[seat]
            left = last.bare < self._end - _FLIGHT and _on_the_way(self._deal, home, self._middle, time - _FLIGHT, time)
            folds.append(Fold(time, costs.MUCK_UNSEEN) if left else Fold(time, costs.UNSEEN_FOLD, seen=False))
        return Fate(min(folds, key=lambda fold: fold.cost, default=None), last, tuple(signs))
