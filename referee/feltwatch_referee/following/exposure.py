"""Weighs whether a seat's face-up cards were tabled, or only peeked at, flashed or shown in folding."""

from collections.abc import Sequence
from math import inf

from feltwatch_engine.games import RIVER
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.geometry import AT_ONCE, share
from feltwatch_referee.following.owners import IN_FRONT, Show
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.showing import Showing

BEFORE_THE_SWEEP = 2.0  # seconds; what went later went with the board
_A_PEEK = 2.5  # seconds for which a lone hand may be up and yet be turned down again


def _is_on_the_muck(cards: Show) -> bool:
    return 2 * sum(card.on_muck for card in cards) > len(cards)


class Exposure:
    """The costs of the face-up hands, with one reading of the board. Hands are expected up from `showdown` on."""

    def __init__(self, play: Play) -> None:
        self._play, self._game, board = play, play.constraints.game, play.board
        last_street = RIVER if self._game.may_fold else self._game.last_discard
        due = next((time for time in board.streets if board.size_at(time) >= last_street), inf)
        always = self._game.dealt_face_up or (play.constraints.street >= last_street and due == inf)
        self.showdown = -inf if always else due

    def went_early(self, showing: Showing) -> bool:
        end = min(self._play.end - (BEFORE_THE_SWEEP if self._play.is_swept else AT_ONCE / 2), self._play.chips.paid_at)
        return showing.gone and showing.down < end

    def played_on(self, seat: int, showing: Showing) -> int:
        """How many others were still face down when a street was dealt with this hand lying face up."""
        street = next(
            (time for time in self._play.board.streets if showing.began + AT_ONCE < time < showing.down), None
        )
        if street is None or not self._game.may_fold:
            return 0
        others = (piles for other, piles in self._play.deal.backs.items() if other != seat)
        return sum(any(pile.since < street < pile.until for pile in piles) for piles in others)

    def glimpsed(self, seat: int, showing: Showing, cards: Show, rivals: Sequence[Showing]) -> float:
        at_showdown = min(showing.lain, showing.down - max(showing.up, self.showdown))
        beside_rival = any(min(showing.down, other.down) - max(showing.up, other.up) > AT_ONCE / 4 for other in rivals)
        at_showdown = max(at_showdown, showing.lain if beside_rival and self.showdown == inf else 0)
        most = costs.glimpse_gone if self.went_early(showing) else costs.glimpse_lying
        cost = min(most, costs.glimpse_a_second * showing.lain)
        if _is_on_the_muck(cards):
            cost = min(cost, costs.stray_on_muck)
        elif at_showdown > 0 and self.played_on(seat, showing) < 2:
            alone = self.went_early(showing) and (not beside_rival or len(showing.cards) < self._game.hole)
            most = costs.glimpse_gone_at_showdown if alone else costs.glimpse_at_showdown
            cost = max(cost, min(most, costs.glimpse_a_second_at_showdown * at_showdown))
            cost += costs.glimpse_beside_rival * (beside_rival and showing.regular and showing.down > self.showdown)
        cost = cost * (1 if any(card.name for card in cards) else 0.5) + costs.glimpse * len(cards)
        # Only a whole hand is thrown in face up. Anything less that lies far from the seat is no better than a stray.
        far = [card for card in cards if abs(card.first.at - self._play.log.seats[seat]) > IN_FRONT]
        if len(cards) != self._game.hole:
            cost = max(cost, sum(card.stray for card in far))
        return cost + OVERRULED * any(card.stray >= OVERRULED for card in cards)

    def tabled(self, seat: int, showing: Showing, rivals: Sequence[Showing]) -> float:
        cost, early, play = costs.tabled + showing.odd, self.went_early(showing), self._play
        beside_rival = any(other.up < showing.down and other.down > showing.up for other in rivals)
        if len(showing.cards) < self._game.hole:
            piles = play.deal.backs.get(seat, ())
            rest = any(pile.since < showing.down and pile.until > showing.up + AT_ONCE for pile in piles)
            cost += costs.part_shown + costs.part_mucked * (rest and early)
            cost += costs.part_far * (abs(showing.cards[0].first.at - play.log.seats[seat]) > IN_FRONT)
            cost += costs.too_soon * (showing.down < self.showdown and not beside_rival)
        cost += costs.mucked_face_up * (_is_on_the_muck(showing.cards) and showing.began < self.showdown)
        all_in = beside_rival and self._game.may_fold and not play.board.cards
        if early and showing.down < self.showdown and not all_in:
            cost += costs.withdrawn
        elif early and not beside_rival:
            cost += costs.turned_down if len(showing.cards) >= self._game.hole else costs.withdrawn
        return cost

    def while_undecided(self, tabled: dict[int, Showing], unshown: int) -> float:
        """The cost of these hands being up while so many live ones are not."""
        if not tabled:
            return 0.0
        prices = (0.0, costs.exposed, costs.exposed_to_many)
        cost = sum(prices[min(2, self.played_on(seat, showing))] for seat, showing in tabled.items())
        due = self._play.end >= self.showdown
        whole = [showing for showing in tabled.values() if len(showing.cards) >= self._game.hole]
        if len(whole) < 2:
            fresh = 1 - share(max(showing.lain for showing in whole or tabled.values()), _A_PEEK)
            return cost + (
                costs.first_to_show * fresh * self._game.may_fold
                if due
                else costs.alone_too_soon * (not self._play.is_swept)
            )
        return cost + costs.waiting * len(tabled) * (bool(unshown) and not due)

    def before_a_win(self, showing: Showing, won: float) -> float:
        """The cost of the last live hand having been up before its rivals folded."""
        return costs.exposed_to_many * share(min(won, self.showdown) - showing.began, 1.5 * _A_PEEK)
