"""Says where one hand ends and the next begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from feltwatch_engine.games import FLOP
from feltwatch_referee.following.dealing import lying_backs
from feltwatch_referee.story.boards import Board, off_middle
from feltwatch_referee.story.deal import Deal, seat_at
from feltwatch_referee.story.endings import Story
from feltwatch_referee.story.folds import absences
from feltwatch_referee.story.pieces import AT_ONCE, TOUCHING, Piece, face_up
from feltwatch_referee.story.rows import find_rows
from feltwatch_referee.story.said import Said
from feltwatch_vision.sightings import Sighting, Sightings

_CLEARED = 1.0  # seconds for which the table must be seen without the hand's cards
_ABANDONED = 30.0  # the same when nobody has won: everyone may be holding their cards
_A_FLOP = 1.5  # seconds for which a new row must lie, to end a hand whose sweep went unseen
_TIDY = 1.5  # the most that such a row's links may cost, each
_ONE_DEAL = 6.0  # seconds within which a deal reaches the second seat
_UNMOVED = 0.4  # card widths
_BETWEEN_DEALS = 4.0  # seconds of bare seats after which backs are a new deal, if nobody was seen to fold


@dataclass(frozen=True)
class Boundary:
    """The hand is over. Backs that came after `backs_from`, and anything after `all_from`, belong to the next."""

    backs_from: float
    all_from: float = inf

    def has_passed(self, sighting: Sighting) -> bool:
        return sighting.since <= (
            self.all_from if sighting.kind in ("card", "faces") else min(self.backs_from, self.all_from)
        )


def second_flop(log: Sightings, said: Said) -> Boundary | None:
    """Where a tidy row of new cards took the place of an earlier one."""
    stays = [stay for stay in face_up(log, said) if stay.sure and stay.whole]
    stays = [stay for stay in stays if stay.lain >= AT_ONCE / 2 and off_middle(stay.at, log) < 1]
    if len(stays) < 2 * FLOP or sum(not log.in_sight(stay) for stay in stays) < FLOP - 1:
        return None
    rows = [
        row
        for row in find_rows([Piece([stay], stay.guesses[0], stray=_TIDY) for stay in stays])
        if len(row.cards) == FLOP
    ]
    flops = [row.places for row in rows if all(link.cost < _TIDY for link in row.links)]
    for new in (flop for flop in flops if all(stay.lain >= _A_FLOP for stay in flop)):
        for old in flops:
            ended = sorted(stay.until for stay in old)[1]
            earlier = {stay.guesses[0] for stay in log.seen if stay.kind == "card" and stay.since < ended}
            fresh = [stay for stay in new if stay.since > ended]
            names, began = {stay.guesses[0] for stay in old}, max(stay.since for stay in new)
            stayed = {stay.guesses[0] for stay in stays if stay.until > began + AT_ONCE} & names
            if (
                len(fresh) >= FLOP - 1
                and len(stayed) <= 1
                and sum(stay.guesses[0] not in earlier for stay in fresh) >= 2
            ):
                return Boundary(ended, ended)
    return None


def _is_turned_down(pile: Sighting, log: Sightings) -> bool:
    return any(
        abs(card.at - pile.at) < TOUCHING and card.since < pile.since < card.until + _BETWEEN_DEALS / 2
        for card in log.seen
        if card.kind == "card" and card.lain > AT_ONCE
    )


def _lies_through(pile: Sighting, piles: Sequence[Sighting], time: float, log: Sightings) -> bool:
    """Whether backs lay at rest from well before what looks like a deal until well into it, as a hand's stub does."""
    start, end = time - _BETWEEN_DEALS, min(log.now, time + _ONE_DEAL / 2)
    same = (
        other for other in piles if abs(other.at - pile.at) < _UNMOVED and other.until > start and other.since < end
    )
    lain = sum(min(other.until, end) - max(other.since, start) for other in same)
    return pile.since < time < pile.until + AT_ONCE and lain > end - start - AT_ONCE


def second_deal(log: Sightings, deal: Deal, board: Board, closed: float) -> Boundary | None:
    """Where backs came to seats that had none, in a way that only a new deal explains.

    The dealer ended the hand at `closed`, which may be infinite.
    """
    broken = inf if sum(log.in_sight(card.last) for card in board.cards) >= FLOP - 1 else board.broken
    if deal.pot.is_in_the_middle and broken == inf and closed == inf:
        return None
    by_seat: dict[int, list[Sighting]] = {}
    for pile in lying_backs(log):
        if (seat := seat_at(pile.at, log)) and pile.on_cloth and pile not in deal.muck:
            by_seat.setdefault(seat, []).append(pile)
    arrivals = []  # when, at which seat, since when it had been bare, and whether its hand had gone to the muck
    for seat, piles in by_seat.items():
        firsts = [(piles[0], -inf)] if piles[0].since > min(broken, closed) else []
        returns = (gone for gone in absences(piles, log.now) if gone.bare < gone.back < inf)
        firsts += [(next(pile for pile in piles if pile.since == gone.back), gone.bare) for gone in returns]
        for pile, bare in firsts:
            if sum(later.lain for later in piles if later.since >= pile.since) >= AT_ONCE and not _is_turned_down(
                pile, log
            ):
                folded = any(abs(change.since - bare) < 2 * AT_ONCE for change in deal.muck)
                arrivals.append((pile.since, seat, bare, folded))
    cards = [card for card in log.seen if card.kind == "card" and card.counts and card.lain > AT_ONCE]
    stub = [pile for pile in deal.muck if deal.dealer and seat_at(pile.at, log) == deal.dealer]
    piles = [pile for pile in lying_backs(log) if pile.on_cloth and (pile in stub or pile not in deal.muck)]
    piles = [pile for pile in piles if pile.since > deal.start]
    for time, *_ in sorted(arrivals):
        round_ = {seat: (bare, folded) for since, seat, bare, folded in arrivals if time <= since < time + _ONE_DEAL}
        holding = any(pile.since < time and pile.until > time for seat in deal.backs for pile in deal.backs[seat])
        reached = len(round_.keys() - {deal.dealer})  # the deck comes and goes all through a hand
        if len(round_) < 2 or 2 * reached < len(deal.backs.keys() - {deal.dealer}):
            continue
        if any(_lies_through(pile, piles, time, log) for pile in piles):
            continue
        if broken < time + AT_ONCE:
            over = sum(card.since < broken < card.until + AT_ONCE and card.end < log.now for card in cards) >= FLOP - 1
        elif deal.muck:
            over = not holding and any(folded for _, folded in round_.values())
        else:
            over = not (holding or cards) and all(time - bare > _BETWEEN_DEALS for bare, _ in round_.values())
        if over or (closed < time and not holding):
            return Boundary(time - 1e-3, time - 1e-3)
    return None


def _gone_for(stays: Sequence[Sighting], log: Sightings) -> float:
    """Seconds for which none of these has been in sight, and most of their places have been seen without them."""
    if not stays:
        return inf
    return log.now - max(max(stay.until for stay in stays), sorted(stay.end for stay in stays)[len(stays) // 2])


def swept(story: Story, deal: Deal, log: Sightings, closed: float) -> Boundary | None:
    """Whether the hand's cards have been cleared away."""
    board, shown = story.board, [card for showing in story.tabled.values() for card in showing.cards]
    backs = [max(piles, key=lambda pile: pile.until) for piles in deal.backs.values()]
    if board.cards:
        lying = any(log.now - card.last.until < _CLEARED for card in (*shown, *board.later_cards))
        # Cards that have just come may be the next flop, which must not be taken for what is left of this hand.
        new = (s for s in log.seen if s.kind == "card" and s.since > board.broken and log.in_sight(s))
        lying |= any(stay.lain < _A_FLOP for stay in new)
        over = not lying and _gone_for([card.last for card in board.cards], log) >= _CLEARED
    else:
        muck = sorted(deal.muck, key=lambda pile: pile.until)[-1:]
        settled = closed < inf or bool(shown) or deal.gathered < inf
        gone = min(_gone_for(stays, log) for stays in ([card.last for card in shown], backs, muck))
        over = gone >= (_CLEARED if settled else _ABANDONED) and (bool(shown or backs) or closed < inf)
    return Boundary(min(deal.gathered, log.now)) if over and not deal.pot.hidden else None
