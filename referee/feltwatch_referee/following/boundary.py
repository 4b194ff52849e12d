"""Says where one hand ends and the next begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_engine.games import FLOP, RIVER
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import SURE, costs
from feltwatch_referee.following.geometry import AT_ONCE, LYING, nearest_seat, off_middle, pucks_at, share
from feltwatch_referee.following.hypothesis import Hypothesis
from feltwatch_referee.following.play import Play
from feltwatch_referee.following.rounds import DEAL_PAUSE, Round, shuffled_at
from feltwatch_referee.following.rows import find_rows
from feltwatch_referee.following.search import has_sure_winners, probabilities, result_costs
from feltwatch_referee.following.tracks import Track, face_up
from feltwatch_vision.sightings import Sighting, Sightings

_CLEARED = 1.5  # seconds without the hand's cards, by which the table is plainly clear
_ABANDONED = 30.0  # the same when nobody has won: everyone may be holding their cards
_A_FLOP = 1.5  # seconds for which a new row must lie, to end a hand whose sweep went unseen
_TIDY = 1.5  # the most that such a row's links may cost, each
_A_SHORT_HAND = 12.0  # seconds from one deal to the next


@dataclass(frozen=True)
class Boundary:
    """The hand is over. Backs that came after `backs_from`, and anything after `all_from`, belong to the next."""

    backs_from: float
    all_from: float = inf

    def has_passed(self, sighting: Sighting) -> bool:
        return sighting.since <= (
            self.all_from if sighting.kind in ("card", "faces") else min(self.backs_from, self.all_from)
        )


def second_flop(log: Sightings, constraints: Constraints) -> Boundary | None:
    """Where a tidy row of new cards took the place of an earlier one."""
    sightings = [seen for seen in face_up(log, constraints) if seen.sure and seen.whole]
    sightings = [seen for seen in sightings if seen.lain >= AT_ONCE / 2 and off_middle(seen.at, log) < 1]
    if len(sightings) < 2 * FLOP or sum(not log.in_sight(seen) for seen in sightings) < FLOP - 1:
        return None
    rows = [
        row
        for row in find_rows([Track([seen], seen.guesses[0], stray=_TIDY) for seen in sightings])
        if len(row.cards) == FLOP
    ]
    flops = [row.places for row in rows if all(link.cost < _TIDY for link in row.links)]
    for new in (flop for flop in flops if all(seen.lain >= _A_FLOP for seen in flop)):
        for old in flops:
            ended = sorted(seen.until for seen in old)[1]
            earlier = {seen.guesses[0] for seen in log.seen if seen.kind == "card" and seen.since < ended}
            fresh = [seen for seen in new if seen.since > ended]
            names, began = {seen.guesses[0] for seen in old}, max(seen.since for seen in new)
            stayed = {seen.guesses[0] for seen in sightings if seen.until > began + AT_ONCE} & names
            if (
                len(fresh) >= FLOP - 1
                and len(stayed) <= 1
                and sum(seen.guesses[0] not in earlier for seen in fresh) >= 2
            ):
                return Boundary(ended, ended)
    return None


def next_deal_cost(deal: Round, play: Play, closed: float) -> float:
    """Of a later round being the next hand's deal. The dealer ended this hand at `closed`, which may be infinite."""
    first, start = play.deal, deal.start
    kept = [any(p.since < start - DEAL_PAUSE < p.until for p in piles) for piles in first.backs.values()]
    cost = costs.next_deal + deal.cost + costs.next_deal_hands_kept * share(sum(kept) - 1, 2)
    cost += costs.next_deal_soon * (1 - share(start - first.dealt_at, _A_SHORT_HAND)) * bool(first.round)
    if first.round and not play.board.cards:
        cost += costs.next_deal_no_muck * (1 - share(sum(p.since < start - DEAL_PAUSE for p in first.muck), 2))
    if not (play.constraints.game.may_fold or play.board.size_at(start) == RIVER):
        cost += costs.next_deal_before_the_river
    stayed = sum(card.first.since < start and card.last.until > deal.end + DEAL_PAUSE for card in play.board.cards)
    cost += costs.next_deal_over_the_board * share(stayed, FLOP) * (play.board.broken > deal.end + DEAL_PAUSE)
    cost += costs.next_deal_chips_out * any(bet.time > first.end for bet in play.bets) * (play.chips.paid_at > start)
    cost -= costs.next_deal_when_settled * (min(first.gathered, play.chips.paid_at, closed) < start + AT_ONCE)
    return cost - costs.next_deal_shuffled * (shuffled_at(play.log, deal) is not None)


def next_hand_starts(deal: Round, play: Play) -> float:
    """The shuffle and the blinds belong to the hand that is dealt after them."""
    if shuffled_at(play.log, deal) is None:
        return deal.start - 1e-3
    settled = (time + DEAL_PAUSE for time in (play.chips.paid_at, play.deal.gathered) if time < deal.start)
    return min(
        deal.start - 1e-3,
        max([deal.start - _A_SHORT_HAND / 2, min([play.deal.end, *play.board.times]) + AT_ONCE, *settled]),
    )


def begins_alike(deal: Round, play: Play) -> bool | None:
    """Whether the next deal began with the same seat as this hand's. None unless that is plain.

    A puck that has moved on settles it. One that has not may only have been forgotten.
    """
    first, log = play.deal.first, play.log
    before, after = ({nearest_seat(at, log.seats) for at in pucks_at(end, log)} for end in (play.deal.end, deal.end))
    if before and after and before.isdisjoint(after):
        return False
    seats = [nearest_seat(hand.at, log.seats) for hand in deal.hands]
    seats = seats[1:] if seats[0] in seats[1:] else seats  # the deck, in the dealer's hand
    began = [seat for seat, time in first.items() if time < min(first.values()) + LYING / 2]
    is_plain = len(began) == 1 and began[0] in seats and {*seats} <= first.keys() and len({*seats}) >= len(first) - 1
    return seats[0] == began[0] if is_plain else None


def later_rounds(rounds: Sequence[Round], play: Play) -> list[Round]:
    return [deal for deal in rounds if deal.start > min([play.deal.end, *play.board.times])]


def _gone_for(sightings: Sequence[Sighting], log: Sightings) -> float:
    """Seconds for which none of these has been in sight, and most of their places have been seen without them."""
    if not sightings:
        return inf
    return log.now - max(
        max(seen.until for seen in sightings), sorted(seen.end for seen in sightings)[len(sightings) // 2]
    )


def over_cost(hypotheses: Sequence[Hypothesis], closed: float) -> float:
    """Of the hand's cards having been cleared away, over that of their not having been."""
    best = hypotheses[0]
    log, board, deal, chips = best.play.log, best.play.board, best.play.deal, best.play.chips
    shown = [card.last for showing in best.tabled.values() for card in showing.cards]
    if board.cards:
        lying = any(log.now - seen.until < AT_ONCE for seen in (*shown, *(card.last for card in board.later_cards)))
        gone = _gone_for([card.last for card in board.cards], log)
        return costs.over - costs.board_cleared * share(gone, _CLEARED) + costs.hands_still_up * lying
    backs = [max(piles, key=lambda pile: pile.until) for piles in deal.backs.values() if deal.round]
    if not (shown or backs or closed < inf):
        return inf
    muck = sorted(deal.muck, key=lambda pile: pile.until)[-1:]
    gone = min(_gone_for(sightings, log) for sightings in (shown, backs, muck))
    # While the result is in doubt there is no hurry, and the next deal will tell more.
    is_a_misdeal = probabilities(result_costs(hypotheses)).get("misdeal", 0) >= SURE
    is_settled = closed < inf or is_a_misdeal or has_sure_winners(hypotheses, is_over=True)
    has_ended = is_settled or bool(shown) or chips.paid_at < inf
    saved = (costs.table_cleared * has_ended + costs.table_cleared_when_settled * is_settled) * share(gone, _CLEARED)
    return (
        costs.over
        + costs.pot_still_there * chips.lying
        + costs.pot_in_the_middle * chips.in_the_middle
        - saved
        - costs.abandoned * share(gone, _ABANDONED)
    )


def is_still_changing(play: Play) -> bool:
    """Whether a hand may be drawing the pot in, or cards that have just come may be the next flop."""
    new = (s for s in play.log.seen if s.kind == "card" and s.since > play.board.broken and play.log.in_sight(s))
    return play.chips.hidden or any(seen.lain < _A_FLOP for seen in new)
