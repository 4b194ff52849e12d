"""Assigns each face-up card that is not on the board to a seat, or leaves it unexplained."""

from collections.abc import Iterator, Sequence
from math import inf
from math import log as ln
from operator import attrgetter
from typing import NamedTuple

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand.values import seat_place
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.deal import Deal
from feltwatch_referee.following.measures import IN_FRONT, MOMENT, SWEEP_LEAD, TOUCHING, centre, ramp
from feltwatch_referee.following.positions import off_middle
from feltwatch_referee.following.tracks import Track, gap_between
from feltwatch_vision.sightings import Sightings

_TURNING_UP = 4.0  # seconds from taking backs off the table to putting them down face up
_ON_THE_BOARD = 0.8  # card widths from a board card, while the board is whole
_IN_THE_SWEEP = 2.2  # the same once it is being cleared
_OWN_AREA = 3.0  # card widths from a seat
_OUTSIDE_AREA = 0.25  # the cost of each card width beyond that
_CENTRAL = 0.5  # how far `off_middle` a card may be, and still lie where the board goes
_SELDOM = 2.3  # the logarithm of ten: backs that are missed once in ten hands are seldom missed
_MOST_EXTRA = 4  # cards that a seat may show beyond those dealt: two swaps, and misreads
_BEAM = 20  # assignments that are kept from one group of cards to the next
_SLACK = 9.0  # the cost by which one may trail the best and yet come first, once folds and showdowns are counted
Cards = tuple[Track, ...]


class CardAssignment(NamedTuple):
    """The cards of each seat that has shown any. `cost` includes that of leaving all the other cards unexplained."""

    estimate: float  # the cost, with what later stages are likely to add; the beam is ranked by it
    cost: float
    lower_bound: float  # on the cost of any hypothesis that has this assignment
    cards: dict[int, Cards]


def _groups(tracks: Sequence[Track]) -> list[Cards]:
    """The cards, in groups that came face up side by side and at the same time."""
    groups: list[Cards] = []
    for track in tracks:
        time, at = track.first.since, track.first.at
        near = [g for g in groups if any(time - c.first.since < MOMENT and abs(at - c.first.at) < TOUCHING for c in g)]
        groups = [group for group in groups if group not in near] + [(*(c for group in near for c in group), track)]
    return sorted(groups, key=lambda group: group[0].first.since)


def _came_with_the_sweep(track: Track, board: Board) -> bool:
    """Whether it came just before the board was cleared, to the place where the board's cards were then put."""
    swept = (seen for card in board.cards for seen in card.sightings if seen.since > board.cleared_at - MOMENT)
    is_late = track.first.since > board.cleared_at - SWEEP_LEAD
    return is_late and any(abs(seen.at - track.first.at) < _IN_THE_SWEEP for seen in swept)


def _unexplained_cost(track: Track, board: Board, deal: Deal) -> float:
    cost, came = track.unexplained_cost, track.first.since
    before = came < deal.start - MOMENT < inf and track.last.until < deal.round_end
    outside = before or came > min(board.cleared_at, deal.swept_at) or _came_with_the_sweep(track, board)
    return min(cost, costs.unexplained_outside_hand) if outside and cost < OVERRULED else cost


def _least_later_cost(cards: int) -> float:
    """The least that so many cards at one seat can add to a hypothesis, whether they were tabled or flashed."""
    return min(costs.tabled, costs.flash * cards)


class _Group:
    """Cards that came face up together, with the cost of giving them to each seat, or to none."""

    def __init__(self, cards: Cards, board: Board, deal: Deal, log: Sightings, constraints: Constraints) -> None:
        self._cards, self._deal, self._constraints, self._game = cards, deal, constraints, constraints.game
        time = self._time = min(card.first.since for card in cards)
        at = self._at = centre([card.first.at for card in cards])
        self._away = {seat: min(abs(usual - at), abs(deal.positions[seat] - at)) for seat, usual in log.seats.items()}
        self._unexplained = sum(_unexplained_cost(card, board, deal) for card in cards)
        if len(cards) == self._game.hole and all(card.name and not (card.in_heap or card.on_muck) for card in cards):
            is_swept_up = time >= board.cleared_at or _came_with_the_sweep(cards[0], board)
            self._unexplained += costs.unexplained_hand * (board.size_at(time) == RIVER and not is_swept_up)
        near = _IN_THE_SWEEP if time > board.cleared_at else _ON_THE_BOARD
        is_on_board = min(board.distance(card.first) for card in cards) < near and time > min(board.times)
        self._for_any_seat = costs.hand_on_board * is_on_board
        self._for_any_seat += sum(costs.in_heap * card.in_heap + costs.on_muck * card.on_muck for card in cards)
        self._for_any_seat += costs.hand_in_middle * sum(off_middle(card.first.at, log) < _CENTRAL for card in cards)
        self._for_any_seat += costs.never_dealt * (time < deal.start - MOMENT < inf)
        self._pinned = {constraints.places[card.name] for card in cards if card.name in constraints.places}
        settled = min(time + 2 * _TURNING_UP, board.cleared_at - _TURNING_UP / 2)
        self._arrivals = [s for card in cards for s in card.sightings if s is card.first or s.since < settled]
        self._costs: dict[tuple[int, Cards], float] = {}
        self._alone = {seat: self._cost_alone(seat) for seat in log.seats}

    def _backs_cost(self, seat: int) -> float:
        """What the seat's face-down cards say against these being its cards."""
        deal, time = self._deal, self._time
        if (piles := deal.backs.get(seat)) is None:
            missed = self._constraints.earlier.miss_rate(seat, deal.first_card_at, deal.positions)
            is_bare = deal.start + MOMENT < time and seat not in deal.held
            return costs.never_dealt * is_bare * ramp(-ln(missed), _SELDOM)
        lying = [pile for pile in piles if pile.since < time + MOMENT / 2 and pile.until > time + MOMENT / 4]
        if any(seat != deal.dealer or abs(pile.at - deal.positions[seat]) < TOUCHING / 2 for pile in lying):
            if len(self._cards) >= self._game.hole and not self._game.discards:
                return costs.hand_beside_backs
            return costs.part_beside_backs if self._away[seat] < IN_FRONT else costs.part_far_from_backs
        return costs.backs_long_gone * all(pile.end < time - _TURNING_UP for pile in piles if pile.since < time)

    def _cost_alone(self, seat: int) -> float:
        """The cost of these being the seat's cards, if they do not join any that it has already shown."""
        deal, away, nearest = self._deal, self._away[seat], min(self._away.values())
        cost = min(costs.farther_seat * ln((away + 0.5) / (nearest + 0.5)), costs.max_farther_seat)
        cost += _OUTSIDE_AREA * max(0, nearest - _OWN_AREA)
        others = (deal.positions[other] for other in deal.first_card_at if other != seat)
        cost += costs.at_another_seat * (away > _OWN_AREA and any(abs(at - self._at) < TOUCHING for at in others))
        if len(self._cards) == 1 and not self._cards[0].name:  # one unread card is a hand only if backs left as it came
            cost += 0 if any(abs(pile.until - self._time) < _TURNING_UP for pile in deal.backs.get(seat, ())) else inf
        return cost + self._backs_cost(seat)

    def _cost(self, seat: int, held: Cards) -> float:
        """The cost of adding these to the cards that are already `held` by a seat."""
        if self._pinned:
            return 0.0 if seat_place(seat) in self._pinned else inf
        if sum(bool(card.name) for card in held + self._cards) > self._game.dealt + _MOST_EXTRA:
            return inf
        if not held or (gap := gap_between(self._arrivals, held, self._time + 2 * _TURNING_UP)) is None:
            return self._for_any_seat + self._alone[seat]
        return self._for_any_seat + (costs.one_by_one + costs.scattered * max(0, gap - TOUCHING))

    def added_to(self, before: CardAssignment) -> Iterator[CardAssignment]:
        """An assignment with these cards left unexplained, and with them given to each seat that may have them."""
        (estimate, cost, bound, cards), size = before, len(self._cards)
        yield CardAssignment(estimate + self._unexplained, cost + self._unexplained, bound + self._unexplained, cards)
        hands = [(seat, cards.get(seat, ())) for seat in self._away]
        self._costs |= {hand: self._cost(*hand) for hand in hands if hand not in self._costs}
        limit = min(self._unexplained, *(self._costs[hand] for hand in hands)) + _SLACK
        for seat, held in hands:
            if (more := self._costs[seat, held]) < limit:
                later = costs.flash * size + costs.set_aside * min(size, max(0, len(held) + size - self._game.hole))
                least = bound + more + _least_later_cost(len(held) + size) - _least_later_cost(len(held))
                yield CardAssignment(estimate + more + later, cost + more, least, cards | {seat: held + self._cards})


def assign_cards(
    tracks: Sequence[Track], board: Board, deal: Deal, log: Sightings, constraints: Constraints, limit: float
) -> list[CardAssignment]:
    """The likelier assignments that may cost less than `limit`, by a beam search over the cards as they came up."""
    beam = [CardAssignment(0.0, 0.0, 0.0, {})]
    for cards in _groups([track for track in tracks if track not in board.explained]):
        group = _Group(cards, board, deal, log, constraints)
        longer = (after for before in beam for after in group.added_to(before) if after.lower_bound < limit)
        best = sorted(longer, key=attrgetter("estimate"))[:_BEAM]
        if not (beam := [assignment for assignment in best if assignment.estimate < best[0].estimate + _SLACK]):
            break
    return beam
