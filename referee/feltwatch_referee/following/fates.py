"""The ways in which each seat may stand, given which hands are tabled and which were only glimpsed."""

from math import inf

from feltwatch_referee.following.costs import OVERRULED, TAKING_BACK, costs
from feltwatch_referee.following.exposure import Exposure
from feltwatch_referee.following.geometry import share
from feltwatch_referee.following.owners import IN_FRONT
from feltwatch_referee.following.paths import Path
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.seat_evidence import Fate
from feltwatch_referee.following.showing import Showing

TURNING_UP = 1.5  # seconds for which a hand is out of sight as it is turned over


class FateFinder:
    def __init__(
        self, play: Play, exposure: Exposure, tabled: dict[int, Showing], glimpsed: dict[int, Showing]
    ) -> None:
        self.play, self.exposure, self.tabled, self._glimpsed = play, exposure, tabled, glimpsed
        self._constraints, self._game = play.constraints, play.constraints.game
        self._ways_out: dict[tuple[int, Fate | None, float, float, bool], list[Fate]] = {}

    def live(self, seat: int, until: float) -> Fate:
        own, shown = self.play.seats[seat], self.tabled.get(seat)
        cost = own.staying(min(until, shown.began - TURNING_UP) if shown else until)
        if shown:
            return Fate(cost, "tabled")
        constraints = self._constraints
        return Fate(cost + OVERRULED * (seat in constraints.out) + TAKING_BACK * (seat in constraints.folded), "live")

    def gone(self, seat: int, path: Path, start: float, end: float, conceded: bool) -> list[Fate]:
        """The ways for a seat to have left the hand between two times. It may have `conceded` without a throw."""
        key = seat, path.folds.get(seat), start, end, conceded
        if key not in self._ways_out:
            self._ways_out[key] = self._find_ways_out(*key)
        return self._ways_out[key]

    def _find_ways_out(self, seat: int, thrown: Fate | None, start: float, end: float, conceded: bool) -> list[Fate]:
        own, glimpse, constraints = self.play.seats[seat], self._glimpsed.get(seat), self._constraints
        earliest = max(start, glimpse.began) if glimpse else start
        ways = [own.unseen(min(earliest, end), end)] if self._game.may_fold else []
        if thrown and earliest <= thrown.time <= end:
            ways.append(thrown)
        if glimpse and glimpse.regular and start <= glimpse.up <= end and self._is_shown_fold(seat, glimpse):
            ways.append(Fate(own.staying(glimpse.up) + own.gone(glimpse.down) + costs.shown_fold, "folded", glimpse.up))
        if conceded and self._game.may_fold and self.tabled and self.exposure.showdown < end:
            ways.append(Fate(own.staying(end) + costs.mucked_unthrown + own.gone(end), "folded", end))
        if seat in constraints.out:
            ways.append(Fate(own.usual, "folded", max(start, min(end, self.play.deal.end))))
        ways = [min(ways)] if ways else []
        if start == -inf:
            ways.append(Fate(own.out.cost + costs.out_but_shown, "out") if glimpse else own.out)
        return sorted(way._replace(cost=way.cost + OVERRULED) if seat in constraints.live else way for way in ways)

    def _is_shown_fold(self, seat: int, glimpse: Showing) -> bool:
        thrown = all(abs(card.last.at - self.play.deal.homes[seat]) > IN_FRONT for card in glimpse.cards)
        return thrown or self.exposure.played_on(seat, glimpse) > 1

    def stranger(self) -> float:
        """The cost of someone being in the hand who has no seat."""
        play, night = self.play, self._constraints.night
        cost = costs.stranger + costs.stranger_at_a_known_table * share(night.hands, 3)
        if night.players:
            cost += -costs.someone_expected if night.players > len(play.seats) else costs.all_are_seated
        cost -= costs.stranger_glimpsed * play.a_faint_hand_lies
        cost -= costs.stranger_has_backs * play.backs_at_no_seat * (night.hands < 2)
        cost += costs.stranger_in_a_whole_round * (play.deal.round.is_whole if play.deal.round else 0)
        return cost - costs.stranger_among_the_unseen * (1 - len(play.deal.first) / len(play.seats))
