"""Says where one hand ends and the next begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median_high

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import LIKELY_COST, SURE, costs
from feltwatch_referee.following.first_rounds import DEAL_PAUSE, FirstRound, shuffled_at
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.measures import AT_REST, MOMENT, ramp
from feltwatch_referee.following.piles import pucks_at
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.positions import nearest_seat, off_middle
from feltwatch_referee.following.rows import tidy_rows
from feltwatch_referee.following.search import is_decided, is_misdeal
from feltwatch_referee.following.tracks import face_up
from feltwatch_vision.sightings import Sighting, Sightings

_CLEARED = 1.5  # seconds without the hand's cards, after which the table has surely been cleared
_ABANDONED = 30.0  # the same when nobody has won, since everyone may be holding their cards
_NEW_FLOP = 1.5  # seconds for which a new row must be seen, to end a hand whose sweep was missed
_SHORT_HAND = 12.0  # seconds from one deal to the next


@dataclass(frozen=True)
class Boundary:
    """Where a hand ends. Backs and chips after `backs_from`, and anything after `all_from`, belong to the next."""

    backs_from: float
    all_from: float = inf

    def includes(self, sighting: Sighting) -> bool:
        """Whether a sighting belongs to the hand that has ended."""
        is_face_up = sighting.kind in ("card", "faces")
        return sighting.since <= self.all_from and (is_face_up or sighting.since <= self.backs_from)


def second_flop(log: Sightings, constraints: Constraints) -> Boundary | None:
    """The end of the hand, if a tidy row of three new cards has taken the place of an earlier one."""
    cards = [seen for seen in face_up(log, constraints) if seen.sure and seen.whole]
    cards = [seen for seen in cards if seen.lain >= MOMENT / 2 and off_middle(seen.at, log) < 1]
    if len(cards) < 2 * FLOP or sum(not log.in_sight(seen) for seen in cards) < FLOP - 1:
        return None
    flops = [row.sightings for row in tidy_rows(cards) if len(row.cards) == FLOP]
    for new in (flop for flop in flops if all(seen.lain >= _NEW_FLOP for seen in flop)):
        for old in flops:
            ended, began = sorted(seen.until for seen in old)[1], max(seen.since for seen in new)
            earlier = {seen.guesses[0] for seen in log.seen if seen.kind == "card" and seen.since < ended}
            fresh = sum(seen.since > ended and seen.guesses[0] not in earlier for seen in new)
            stayed = {s.guesses[0] for s in cards if s.until > began + MOMENT} & {seen.guesses[0] for seen in old}
            if fresh >= FLOP - 1 and len(stayed) <= 1:
                return Boundary(ended, ended)
    return None


def _under_way_at(play: Play) -> float:
    return min([play.deal.round_end, *play.board.times])


def later_rounds(rounds: Sequence[FirstRound], play: Play) -> list[FirstRound]:
    return [deal for deal in rounds if deal.start > _under_way_at(play)]


def next_deal_cost(deal: FirstRound, play: Play, closed: float) -> float:
    """The cost of a later round being the next hand's deal. `closed` is when the dealer ended this hand."""
    this, start, paid_at = play.deal, deal.start, play.chips.paid_at
    kept = sum(any(p.since < start - DEAL_PAUSE < p.until for p in piles) for piles in this.backs.values())
    cost = costs.next_deal + deal.cost + costs.next_deal_hands_kept * ramp(kept - 1, 2)
    cost += costs.next_deal_soon * (1 - ramp(start - this.last_card_at, _SHORT_HAND)) * bool(this.first_round)
    if this.first_round and not play.board.cards:
        cost += costs.next_deal_no_muck * (1 - ramp(sum(p.since < start - DEAL_PAUSE for p in this.muck), 2))
    if not (play.constraints.game.may_fold or play.board.size_at(start) == RIVER):
        cost += costs.next_deal_before_river
    stayed = sum(card.first.since < start and card.last.until > deal.end + DEAL_PAUSE for card in play.board.cards)
    cost += costs.next_deal_over_board * ramp(stayed, FLOP) * (play.board.cleared_at > deal.end + DEAL_PAUSE)
    cost += costs.next_deal_chips_out * any(bet.time > this.round_end for bet in play.bets) * (paid_at > start)
    cost -= costs.next_deal_ended_bonus * (min(this.swept_at, paid_at, closed) < start + MOMENT)
    return cost - costs.next_deal_shuffled_bonus * (shuffled_at(play.log, deal) is not None)


def find_next_deal(rounds: Sequence[FirstRound], play: Play, closed: float) -> tuple[FirstRound, float] | None:
    """The next hand's first round, once that is over, and when that hand began, counting its shuffle and blinds."""
    for deal in later_rounds(rounds, play):
        if play.log.now > deal.end + MOMENT and next_deal_cost(deal, play, closed) < LIKELY_COST:
            ended = (time + DEAL_PAUSE for time in (play.chips.paid_at, play.deal.swept_at) if time < deal.start)
            shuffle = max([deal.start - _SHORT_HAND / 2, _under_way_at(play) + MOMENT, *ended])
            return deal, min(deal.start - 1e-3, inf if shuffled_at(play.log, deal) is None else shuffle)
    return None


def began_at_same_seat(deal: FirstRound, play: Play) -> bool | None:
    """Whether the next deal began with the same seat as this hand's, as after a misdeal. None if that is unclear.

    A puck that has moved on settles it. One that has not may only have been forgotten.
    """
    first, log = play.deal.first_card_at, play.log
    before, after = ({nearest_seat(at, log.seats) for at in pucks_at(t, log)} for t in (play.deal.round_end, deal.end))
    if before and after and before.isdisjoint(after):
        return False
    seats = [nearest_seat(hand.at, log.seats) for hand in deal.hands]
    seats = seats[1:] if seats[0] in seats[1:] else seats  # the first was the deck, in the dealer's hand
    began = [seat for seat, time in first.items() if time < min(first.values()) + AT_REST / 2]
    is_clear = len(began) == 1 and began[0] in seats and {*seats} <= first.keys() and len({*seats}) >= len(first) - 1
    return seats[0] == began[0] if is_clear else None


def _seconds_gone(sightings: Sequence[Sighting], log: Sightings) -> float:
    """For how long none of these has been in sight, and most of their places have been seen bare."""
    if not sightings:
        return inf
    return log.now - max(*(seen.until for seen in sightings), median_high(seen.end for seen in sightings))


def hand_over_cost(hypotheses: Sequence[Hypothesis], closed: float) -> float:
    """The cost of the hand's cards having been cleared away, against their not having been."""
    best = hypotheses[0]
    log, board, deal, chips = best.play.log, best.play.board, best.play.deal, best.play.chips
    shown = [card.last for hand in best.tabled.values() for card in hand.cards]
    if board.cards:
        still_up = any(log.now - seen.until < MOMENT for seen in (*shown, *(card.last for card in board.run_cards)))
        gone = _seconds_gone([card.last for card in board.cards], log)
        return costs.hand_over - costs.board_cleared_bonus * ramp(gone, _CLEARED) + costs.hands_still_up * still_up
    backs = [max(piles, key=lambda pile: pile.until) for piles in deal.backs.values() if deal.first_round]
    if not (shown or backs or closed < inf):
        return inf
    muck = sorted(deal.muck, key=lambda pile: pile.until)[-1:]
    gone = min(_seconds_gone(sightings, log) for sightings in (shown, backs, muck))
    # While the result is in doubt there is no hurry, and the next deal will tell more.
    is_sure = closed < inf or is_misdeal(hypotheses, SURE) or is_decided(hypotheses, is_over=True)
    has_ended = is_sure or bool(shown) or chips.paid_at < inf
    bonus = (costs.table_cleared_bonus * has_ended + costs.result_sure_bonus * is_sure) * ramp(gone, _CLEARED)
    cost = costs.hand_over + costs.chips_still_out * chips.pot_remaining
    cost += costs.pot_still_in_middle * chips.is_in_middle
    return cost - bonus - costs.abandoned_bonus * ramp(gone, _ABANDONED)


def is_cleared(hypotheses: Sequence[Hypothesis], closed: float) -> bool:
    """Whether the hand has been swept. It waits while an arm is over the pot, or new cards may prove to be a flop."""
    play, log = hypotheses[0].play, hypotheses[0].play.log
    new = (s for s in log.seen if s.kind == "card" and s.since > play.board.cleared_at and log.in_sight(s))
    is_photo = not play.chips.is_covered and all(seen.lain >= _NEW_FLOP for seen in new)
    return is_photo and (play.is_swept or not play.board.cards) and hand_over_cost(hypotheses, closed) < LIKELY_COST
