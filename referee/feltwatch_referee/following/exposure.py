"""The costs of a seat's face-up cards having been tabled, and of their having only been flashed.

A flash is any exposure that does not put a hand in the showdown: a peek, an accident, or a hand shown in folding.
"""

from collections.abc import Sequence
from math import inf

from feltwatch_engine.games import RIVER
from feltwatch_referee.following.costs import OVERRULED, costs
from feltwatch_referee.following.measures import IN_FRONT, MOMENT, ramp
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.shown_hand import ShownHand
from feltwatch_referee.following.tracks import Track

BEFORE_THE_SWEEP = 2.0  # seconds; what left later than this left together with the board
_LONGEST_PEEK = 2.5  # seconds for which a lone hand may be up and yet be turned down again


def _is_on_the_muck(cards: Sequence[Track]) -> bool:
    return 2 * sum(card.on_muck for card in cards) > len(cards)


class Exposure:
    """Those costs, given one candidate for the board. Hands are expected to be face up from `showdown_at` on."""

    def __init__(self, play: Play) -> None:
        self._play, self._game, board = play, play.constraints.game, play.board
        last_street = RIVER if self._game.may_fold else self._game.last_discard
        due = next((time for time in board.streets if board.size_at(time) >= last_street), inf)
        always = self._game.dealt_face_up or (play.constraints.street >= last_street and due == inf)
        self.showdown_at = -inf if always else due

    def left_early(self, hand: ShownHand) -> bool:
        """Whether it was taken away before both the sweep and the payout."""
        end = min(self._play.end - (BEFORE_THE_SWEEP if self._play.is_swept else MOMENT / 2), self._play.chips.paid_at)
        return hand.has_left and hand.last_seen < end

    def opponents_face_down(self, seat: int, hand: ShownHand) -> int:
        """How many other hands were still face down when a street was dealt with this one lying face up."""
        street = next((t for t in self._play.board.streets if hand.first_up + MOMENT < t < hand.last_seen), None)
        if street is None or not self._game.may_fold:
            return 0
        others = (piles for other, piles in self._play.deal.backs.items() if other != seat)
        return sum(any(pile.since < street < pile.until for pile in piles) for piles in others)

    def flashed_cost(self, seat: int, hand: ShownHand, cards: Sequence[Track], others: Sequence[ShownHand]) -> float:
        """`cards` are all that were assigned to the seat, and `others` are the other seats' complete hands."""
        beside_other = any(min(hand.last_seen, o.last_seen) - max(hand.all_up, o.all_up) > MOMENT / 4 for o in others)
        at_showdown = min(hand.seconds_seen, hand.last_seen - max(hand.all_up, self.showdown_at))
        at_showdown = max(at_showdown, hand.seconds_seen if beside_other and self.showdown_at == inf else 0)
        most = costs.max_flash_gone if self.left_early(hand) else costs.max_flash
        cost = min(most, costs.flash_per_second * hand.seconds_seen)
        if _is_on_the_muck(cards):
            cost = min(cost, costs.unexplained_on_muck)
        elif at_showdown > 0 and self.opponents_face_down(seat, hand) < 2:
            alone = self.left_early(hand) and (not beside_other or len(hand.cards) < self._game.hole)
            most = costs.max_showdown_flash_gone if alone else costs.max_showdown_flash
            cost = max(cost, min(most, costs.showdown_flash_per_second * at_showdown))
            cost += costs.flash_beside_opponent * (beside_other and hand.is_valid and hand.last_seen > self.showdown_at)
        cost = cost * (1 if any(card.name for card in cards) else 0.5) + costs.flash * len(cards)
        # Only a complete hand is thrown in face up. Fewer cards, far from the seat, are no better than unexplained.
        if len(cards) != self._game.hole:
            far = (card for card in cards if abs(card.first.at - self._play.log.seats[seat]) > IN_FRONT)
            cost = max(cost, sum(card.unexplained_cost for card in far))
        return cost + OVERRULED * any(card.unexplained_cost >= OVERRULED for card in cards)

    def tabled_cost(self, seat: int, hand: ShownHand, others: Sequence[ShownHand]) -> float:
        cost, early, play = costs.tabled + hand.cost, self.left_early(hand), self._play
        beside_other = any(other.all_up < hand.last_seen and other.last_seen > hand.all_up for other in others)
        if len(hand.cards) < self._game.hole:
            piles = play.deal.backs.get(seat, ())
            rest_lay_down = any(pile.since < hand.last_seen and pile.until > hand.all_up + MOMENT for pile in piles)
            cost += costs.partial_hand + costs.partial_mucked * (rest_lay_down and early)
            cost += costs.partial_far * (abs(hand.cards[0].first.at - play.log.seats[seat]) > IN_FRONT)
            cost += costs.partial_too_soon * (hand.last_seen < self.showdown_at and not beside_other)
        cost += costs.mucked_face_up * (_is_on_the_muck(hand.cards) and hand.first_up < self.showdown_at)
        all_in = beside_other and self._game.may_fold and not play.board.cards
        if early and hand.last_seen < self.showdown_at and not all_in:
            cost += costs.withdrawn
        elif early and not beside_other:
            cost += costs.turned_down if len(hand.cards) >= self._game.hole else costs.withdrawn
        return cost

    def undecided_cost(self, tabled: dict[int, ShownHand], face_down: int) -> float:
        """The cost of these hands being face up before the hand is decided, while so many live ones are `face_down`."""
        if not tabled:
            return 0.0
        by_opponents = (0.0, costs.exposed_to_one, costs.exposed_to_many)
        cost = sum(by_opponents[min(2, self.opponents_face_down(seat, hand))] for seat, hand in tabled.items())
        is_showdown = self._play.end >= self.showdown_at
        if len(complete := [hand for hand in tabled.values() if len(hand.cards) >= self._game.hole]) > 1:
            return cost + costs.waiting_for_others * len(tabled) * (bool(face_down) and not is_showdown)
        if not is_showdown:
            return cost + costs.alone_before_river * (not self._play.is_swept)
        may_be_a_peek = 1 - ramp(max(hand.seconds_seen for hand in complete or tabled.values()), _LONGEST_PEEK)
        return cost + costs.first_to_show * may_be_a_peek * self._game.may_fold

    def up_before_win_cost(self, hand: ShownHand, won_at: float) -> float:
        """The cost of the last live hand having been face up before its opponents folded."""
        return costs.exposed_to_many * ramp(min(won_at, self.showdown_at) - hand.first_up, 1.5 * _LONGEST_PEEK)
