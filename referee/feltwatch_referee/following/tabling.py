"""Tries each seat's face-up cards both as tabled and as only flashed, and completes each choice into hypotheses."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from feltwatch_referee.following.card_assignment import CardAssignment, Cards
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.endings import Endings
from feltwatch_referee.following.exposure import Exposure
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.measures import MOMENT, REACH, SWEEP_LEAD, ramp
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.seat_outcomes import SeatOutcomes
from feltwatch_referee.following.shown_hand import ShownHand, find_shown_hand
from feltwatch_referee.following.tracks import Track, seconds_together

_WORTH_TRYING = 16.0  # by how much one of a seat's two options may cost more than the other, and still be tried


def _lay_near(first: Track, second: Track) -> bool:
    pairs = ((a, b) for a in first.sightings for b in second.sightings if abs(a.at - b.at) < REACH)
    return first.name != second.name and any(seconds_together(a, b) > MOMENT for a, b in pairs)


class TablingSearch:
    """That search, for one candidate for the board. It drops what costs more than the best by the `margin`."""

    def __init__(self, tracks: Sequence[Track], play: Play, margin: float) -> None:
        self._tracks, self._play, self._exposure, self._margin = tracks, play, Exposure(play), margin
        self._board, self._game, self._log = play.board, play.constraints.game, play.log
        self._hands: dict[Cards, ShownHand] = {}
        self._endings: dict[Hashable, tuple[float, list[Hypothesis]]] = {}

    def _hand(self, cards: Cards) -> ShownHand:
        if cards not in self._hands:
            self._hands[cards] = find_shown_hand(cards, self._tracks, self._board, self._log, self._play.constraints)
        return self._hands[cards]

    def _options(self, seat: int, cards: Cards, hands: Mapping[int, ShownHand]) -> list[tuple[float, bool]]:
        """The cost of one seat's cards being tabled (True), and of their being flashed (False), the cheaper last."""
        others = [hand for other, hand in hands.items() if other != seat and len(hand.cards) >= self._game.hole]
        tabled = self._exposure.tabled_cost(seat, hands[seat], others)
        both = sorted([(tabled, True), (self._exposure.flashed_cost(seat, hands[seat], cards, others), False)])
        return [option for option in reversed(both) if option[0] < both[0][0] + _WORTH_TRYING]

    def _left_out_cost(self, assignment: CardAssignment) -> float:
        """The cost of hands being short of cards, though one that was clearly read lay by them and is unexplained."""
        short = [cards for cards in assignment.cards.values() if len(cards) < self._game.hole]
        explained = self._board.explained.union(*assignment.cards.values()) if short else self._tracks
        spare = [t for t in self._tracks if t not in explained and t.name and not (t.on_muck or t.in_heap)]
        spare = [track for track in spare if track.first.since < self._board.cleared_at]
        return costs.card_left_out * sum(any(_lay_near(s, card) for s in spare for card in cards) for cards in short)

    def _new_in_the_sweep(self, tabled: Mapping[int, ShownHand]) -> float:
        """From 0 to 1: how clearly the sweep turned up a hand that had been face up but hidden from the camera."""
        known = self._board.explained.union(*(hand.cards for hand in tabled.values()))
        late = (track for track in self._tracks if track.first.since > self._board.cleared_at - SWEEP_LEAD)
        new = sum(bool(track.name) and track.seconds_seen > MOMENT / 2 and track not in known for track in late)
        return ramp(new, 2) * (new <= self._game.dealt)  # more than that is the muck being turned over

    def hypotheses(self, assignment: CardAssignment, best: float, faces_bound: float) -> Iterator[Hypothesis]:
        """Those with this assignment that are within the margin of `best`, and for face-up cards of `faces_bound`."""
        if costs.faces * (self._board.cost + assignment.lower_bound) >= faces_bound + self._margin:
            return
        hands = {seat: self._hand(cards) for seat, cards in assignment.cards.items()}
        options, seats = [self._options(seat, cards, hands) for seat, cards in assignment.cards.items()], list(hands)
        common = self._board.cost + assignment.cost + self._left_out_cost(assignment)
        cheapest = [own[-1][0] for own in options]
        # Depth first, so that nine hands' 512 choices are cut off as soon as the rest cannot save them.
        stack = [(0, 0.0, dict[int, ShownHand]())]
        while stack:
            depth, spent, tabled = stack.pop()
            cost = costs.faces * (common + spent)
            if cost + costs.faces * sum(cheapest[depth:]) >= faces_bound + self._margin:
                continue
            if depth < len(seats):
                with_it = tabled | {seats[depth]: hands[seats[depth]]}
                stack += [(depth + 1, spent + more, with_it if is_up else tabled) for more, is_up in options[depth]]
                continue
            flashed = {seat: hand for seat, hand in hands.items() if seat not in tabled and hand.is_valid}
            for found in self._finished(tabled, flashed, best + self._margin - cost + self._play.least_cost):
                if (total := cost + found.cost - self._play.least_cost) < best + self._margin:
                    best = min(best, total)
                    yield found._replace(cost=total)

    def _finished(self, tabled: dict[int, ShownHand], flashed: dict[int, ShownHand], limit: float) -> list[Hypothesis]:
        """They are cached, since many assignments differ only in the cards that they leave unexplained."""
        key = tuple(frozenset((seat, id(hand)) for seat, hand in hands.items()) for hands in (tabled, flashed))
        if key not in self._endings or limit > self._endings[key][0]:
            endings = Endings(SeatOutcomes(self._play, self._exposure, tabled, flashed), self._new_in_the_sweep(tabled))
            self._endings[key] = limit + 1, endings.within(limit + 1, self._margin)
        return self._endings[key][1]
