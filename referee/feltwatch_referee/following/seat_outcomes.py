"""The possible outcomes for each seat, once it is chosen which hands were tabled and which were only flashed."""

from math import inf

from feltwatch_referee.following.costs import OVERRULED, RETRACTION, costs
from feltwatch_referee.following.exposure import Exposure
from feltwatch_referee.following.fold_assignment import FoldAssignment
from feltwatch_referee.following.measures import IN_FRONT
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.seat_evidence import Outcome
from feltwatch_referee.following.shown_hand import ShownHand

TURNING_OVER = 1.5  # seconds for which a hand is out of sight as it is turned face up


class SeatOutcomes:
    def __init__(self, play: Play, exposure: Exposure, tabled: dict[int, ShownHand], flashed: dict[int, ShownHand]):
        self.play, self.exposure, self.tabled, self._flashed = play, exposure, tabled, flashed
        self._known: dict[tuple[int, Outcome | None, float, bool, float], list[Outcome]] = {}

    def live(self, seat: int, until: float) -> Outcome:
        """The outcome in which a seat is in the hand until then, face down or tabled."""
        own, constraints = self.play.seats[seat], self.play.constraints
        if hand := self.tabled.get(seat):
            return Outcome(own.live_cost(min(until, hand.first_up - TURNING_OVER)), "tabled")
        cost = own.live_cost(until) + OVERRULED * (seat in constraints.out)
        return Outcome(cost + RETRACTION * (seat in constraints.folded), "live")

    def gone(self, seat: int, seen: FoldAssignment, end: float, conceded: bool, start: float = -inf) -> list[Outcome]:
        """A seat's likeliest fold between two times and, with no `start`, its being out. The cheaper comes first.

        If the hand is `conceded`, because the pot or the cards have been taken, the seat need not have thrown in.
        """
        if (key := (seat, seen.folds.get(seat), end, conceded, start)) not in self._known:
            self._known[key] = self._gone(*key)
        return self._known[key]

    def _gone(self, seat: int, thrown: Outcome | None, end: float, conceded: bool, start: float) -> list[Outcome]:
        own, flash, constraints = self.play.seats[seat], self._flashed.get(seat), self.play.constraints
        earliest = max(start, flash.first_up) if flash else start
        folds = [own.unseen_fold(min(earliest, end), end)] if constraints.game.may_fold else []
        if thrown and earliest <= thrown.time <= end:
            folds.append(thrown)
        if flash and start <= flash.all_up <= end and self._is_shown_fold(seat, flash):
            cost = own.live_cost(flash.all_up) + own.gone_cost(flash.last_seen) + costs.shown_fold
            folds.append(Outcome(cost, "folded", flash.all_up))
        if conceded and constraints.game.may_fold and self.tabled and self.exposure.showdown_at < end:
            folds.append(Outcome(own.live_cost(end) + costs.conceded_in_place + own.gone_cost(end), "folded", end))
        if seat in constraints.out:
            folds.append(Outcome(own.cost_without_landing, "folded", max(start, min(end, self.play.deal.round_end))))
        found = [min(folds)] if folds else []
        if start == -inf:
            found.append(Outcome(own.out.cost + costs.out_but_flashed, "out") if flash else own.out)
        return sorted(each._replace(cost=each.cost + OVERRULED) if seat in constraints.live else each for each in found)

    def _is_shown_fold(self, seat: int, flash: ShownHand) -> bool:
        thrown = all(abs(card.last.at - self.play.deal.positions[seat]) > IN_FRONT for card in flash.cards)
        return thrown or self.exposure.opponents_face_down(seat, flash) > 1
