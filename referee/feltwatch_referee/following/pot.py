"""The table's own verdict: to whom the pot was drawn, by the way that the hand went and by where new chips came."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from math import log as ln

from feltwatch_vision.sightings import Sighting, Sightings
from feltwatch_vision.tracking.trails import LONGEST

SURE = 3.0  # the cost from which a seat is taken not to have got the pot
_A_HEAP_LIES = 1.5  # seconds; chips that were there for less were on their way
_CENTRAL = 1.5  # a pot's distance from the middle, or the board, over that from the nearest seat, at most
_WITHIN_REACH = 2.5  # card widths from a seat, within which no pot lies
_SHARED_OUT = 4.0  # seconds from taking the first of a pot to taking the last
_ONE_REACH = 0.7  # seconds within which heaps were covered by the same hand
_LANDS = 2.5  # seconds within which chips that were taken come down
_A_TRAIL = 2.5  # card widths; a shorter one has no direction
_TURNS_OFF = 0.6  # of a trail, after which the hand may have left the chips and gone on to its shoulder
_TRAIL_SAY = (5.0, 5.0)  # cost for each factor of e by which a seat is farther from a trail, and the most
_GAIN_SAY = (2.5, 4.0)  # cost for each factor of e by which fewer new chips came to a seat, and the most
_A_GLIMPSE = 0.4  # the weight of a new heap that was only glimpsed; one that lay for a second has 1 more


@dataclass(frozen=True)
class Draw:
    """Chips that were taken at one time, and the cost of saying that they went to each seat."""

    time: float
    costs: dict[int, float]
    is_plain: bool  # whether they were seen to come down, or else went to someone who surely did not deal


@dataclass(frozen=True)
class Pot:
    """It `lies` while chips of this hand are on the table, and is `hidden` while a hand may be drawing them in.

    It is `untouched` if none of them has gone, and has `draws` once most have. Chips were last added at `grew`.
    """

    lies: bool = False
    hidden: bool = False
    untouched: bool = False
    grew: float = -inf
    draws: tuple[Draw, ...] = ()
    is_in_the_middle: bool = False  # whether it lies there, and is more than bets

    def cost(self, seat: int) -> float:
        """Of saying that the seat got some of it."""
        return min((draw.costs[seat] for draw in self.draws), default=0.0)

    @property
    def taken_at(self) -> float:
        return self.draws[0].time if self.draws else inf

    @property
    def takers(self) -> tuple[int, ...]:
        """The seats that may have got some of it. None, unless that is plain of all of it."""
        seen = self.draws and all(draw.is_plain for draw in self.draws)
        return tuple(seat for seat in self.draws[0].costs if self.cost(seat) < SURE) if seen else ()


def _nearest(at: complex, log: Sightings) -> int:
    return min(log.seats, key=lambda seat: abs(log.seats[seat] - at))


def _is_central(at: complex, log: Sightings, board: Sequence[complex] = ()) -> bool:
    away = abs(at - log.seats[_nearest(at, log)])
    return away > _WITHIN_REACH and min(abs(at - place) for place in (log.middle, *board)) < _CENTRAL * away


def _is_a_bet(at: complex, log: Sightings) -> bool:
    """Whether a place is well in front of its seat, where no stack stands."""
    return abs(at - log.middle) < abs(log.seats[_nearest(at, log)] - log.middle) - 1


def _off_the_trail(at: complex, start: complex, end: complex) -> float:
    """The distance from the trail's last stretch, carried on as far as it likes."""
    along = (at - start) / (end - start)
    return abs(at - (start + max(along.real, _TURNS_OFF) * (end - start)))


def _by_trails(heaps: Sequence[Sighting], log: Sightings) -> dict[int, float]:
    trails = [(h.at, h.drawn_to) for h in heaps if h.drawn_to is not None and abs(h.drawn_to - h.at) > _A_TRAIL]
    costs = dict.fromkeys(log.seats, 0.0)
    for start, end in trails:
        away = {seat: _off_the_trail(at, start, end) + 1 for seat, at in log.seats.items()}
        for seat in costs:
            costs[seat] += min(_TRAIL_SAY[0] * ln(away[seat] / min(away.values())), _TRAIL_SAY[1]) / len(trails)
    return costs


def _draw(heaps: Sequence[Sighting], chips: Sequence[Sighting], log: Sightings, dealer: int | None) -> Draw | None:
    """None if they were only moved within the middle, or if nothing shows where they went."""
    time, gains = min(heap.until for heap in heaps), dict.fromkeys((0, *log.seats), 0.0)
    for new in (new for new in chips if time < new.since <= time + _LANDS):
        if not _is_central(new.at, log):
            gains[_nearest(new.at, log)] += _A_GLIMPSE + min(new.lain, 1)
        elif new.lain >= _A_HEAP_LIES:
            gains[0] += 1
    most, costs = max(gains[seat] for seat in log.seats), _by_trails(heaps, log)
    if gains[0] > most:
        return None
    if dealer and costs[dealer] == min(costs.values()) and gains[dealer] < most:  # the dealer pushed it
        costs = dict.fromkeys(costs, 0.0)
    for seat in costs:
        costs[seat] += min(_GAIN_SAY[0] * ln((most + _A_GLIMPSE) / (gains[seat] + _A_GLIMPSE)), _GAIN_SAY[1])
    least = min(costs.values())
    taker = min(costs, key=costs.__getitem__)
    is_plain = gains[taker] == most and (most > 0 or dealer not in (None, taker))
    costs = {seat: cost - least for seat, cost in costs.items()}
    return Draw(time, costs, is_plain) if max(costs.values()) >= SURE else None


def _by_reach(heaps: Sequence[Sighting]) -> list[list[Sighting]]:
    groups: list[list[Sighting]] = []
    for heap in sorted(heaps, key=lambda heap: heap.until):
        if not groups or heap.until > groups[-1][0].until + _ONE_REACH:
            groups.append([])
        groups[-1].append(heap)
    return groups


def find_pot(log: Sightings, dealer: int | None, gathered: float, board: Sequence[complex]) -> Pot:
    """What became of a hand's chips before its cards were `gathered`. Until there is a flop, the bets are the pot."""
    chips = [seen for seen in log.seen if seen.kind == "chips" and seen.counts and not seen.unchanged]
    lying = [heap for heap in chips if heap.lain >= _A_HEAP_LIES and heap.since < gathered]
    central = [heap for heap in lying if _is_central(heap.at, log, board)]
    heaps = central if central or board else [heap for heap in lying if _is_a_bet(heap.at, log)]
    if not heaps:
        return Pot()
    gone = [heap for heap in heaps if heap.left is not None and heap.until < gathered]

    def taken_by(time: float) -> list[Sighting]:
        return [heap for heap in gone if time - _SHARED_OUT <= heap.until <= time]

    def emptiness(time: float) -> int:
        """A stray chip may stay behind, and a find may be false, so it goes by the most."""
        return len(taken_by(time)) - sum(
            heap.until > time or (heap.left is None and log.in_sight(heap)) for heap in heaps
        )

    hidden = any(heap.left is None and 0 < log.now - heap.until <= LONGEST + _ONE_REACH for heap in heaps)
    is_in_the_middle = any(log.now - heap.until < LONGEST for heap in central)
    emptied = max((heap.until for heap in gone), key=emptiness, default=None)
    if emptied is None or emptiness(emptied) <= 0:
        return Pot(True, hidden, not gone, max(heap.since for heap in heaps), (), is_in_the_middle)
    draws = (_draw(group, chips, log, dealer) for group in _by_reach(taken_by(emptied)))
    return Pot(False, hidden, False, max(heap.since for heap in taken_by(emptied)), tuple(filter(None, draws)))
