"""What one seat's face-up cards come to: the hand that they make, with any swaps, or only a glimpse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from statistics import median_low

from feltwatch_engine.games import RIVER
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.geometry import AT_ONCE, SWEEP_LEADS
from feltwatch_referee.following.tracks import ONE_CARD, Track
from feltwatch_vision.sightings import Sighting, Sightings

_IN_ONE_HAND = 1.5  # card widths between neighbours in a hand
_ACROSS_A_GAP = 2.5  # the same, with room for another between them
_NUDGED = 0.4  # card widths by which a card may shift and still be in its place
_OFF_THE_BOARD = 1.0  # card widths from a board card
_A_GOOD_LOOK = 0.45  # seconds for which a hand must be seen as it is
_LIFTED = 1.5  # seconds for which one card must be gone from the rest, not to be under a finger


@dataclass(frozen=True)
class Showing:
    """A seat's hand, if it was tabled. `swaps` has the card given up for each that was taken.

    It `began` to come up, was all `up`, and was last seen at `down`. It has `gone` if its place was seen bare.
    `odd` is the cost of its swaps, doubts and extra cards. It is `regular` if the rules can judge it as it is.
    """

    cards: tuple[Track, ...]
    began: float
    up: float
    down: float
    gone: bool
    lain: float
    odd: float
    regular: bool
    swaps: dict[Track, Track] = field(default_factory=dict)
    lifted: Track | None = None


def _are_neighbours(*pair: tuple[Track, Sighting]) -> bool:
    """Whether two cards lie in one hand. Those that never moved may have the gap of one that went between them."""
    unmoved = all(abs(seen.at - card.first.at) < _NUDGED for card, seen in pair)
    return abs(pair[0][1].at - pair[1][1].at) < (_ACROSS_A_GAP if unmoved else _IN_ONE_HAND)


def _together(cards: Mapping[Track, list[Sighting]], start: float, end: float) -> list[Track]:
    """The largest group of these cards that was in sight, side by side, for all that time."""
    groups: list[list[tuple[Track, Sighting]]] = []
    for card in cards:
        for seen in (seen for seen in cards[card] if seen.since <= start and seen.until >= end):
            near = [group for group in groups if any(_are_neighbours((card, seen), other) for other in group)]
            groups = [group for group in groups if group not in near] + [[*(c for g in near for c in g), (card, seen)]]
            break
    return [card for card, _ in max(groups, key=len, default=[])]


def _looks(cards: Sequence[Track], size: int, board: Board, until: float) -> list[tuple[float, list[Track]]]:
    """Each time that at least so many of the cards were well seen together, off the board, and which."""
    clear = {card: [seen for seen in card.sightings if board.distance(seen) > _OFF_THE_BOARD] for card in cards}
    sightings = [seen for own in clear.values() for seen in own]
    times = sorted(
        {min(seen.until, until) for seen in sightings} | {seen.since - 1e-3 for seen in sightings if seen.since < until}
    )
    looks = ((time, _together(clear, time - _A_GOOD_LOOK, time)) for time in times)
    return [(time, group) for time, group in looks if len(group) >= size]


def _after_swaps(
    first: list[Track], later: list[Track], board: Board, log: Sightings, constraints: Constraints
) -> tuple[list[Track], dict[Track, Track], float, bool]:
    """A whole hand and the cards that came later: what it holds, its swaps, their cost, and if all is in order."""
    looks = _looks(first + later, len(first), board, min(log.now, board.broken))
    last_seen = {card: time for time, group in looks for card in group}
    final = looks[-1][1] if looks else first
    held, swaps, cost, regular, extras = list(first), {}, 0.0, True, []
    for card in later:
        joined = [time for time, group in looks if card in group]
        given = min((old for old in held if old not in final), key=lambda old: last_seen.get(old, 0), default=None)
        if given and joined and joined[-1] > last_seen.get(given, 0):
            allowed = board.size_at(card.first.since) in constraints.swaps
            held[held.index(given)], swaps[card] = card, given
            cost, regular = cost + (costs.swap if allowed else costs.odd_swap), regular and allowed
        elif card in final or card.last.until >= min(log.now, board.broken) - AT_ONCE:
            extras.append(card)
        else:
            cost += min(
                card.stray, 2 * costs.set_aside if board.size_at(card.first.since) in constraints.swaps else inf
            )
    on_river = [card for card in extras if board.size_at(card.first.since) == RIVER]
    # A cut may be shown, to see how it would have done.
    if constraints.game.hands > 1 and (len(on_river) > 1 or RIVER not in constraints.swaps):
        extras, cost = [card for card in extras if card not in on_river], cost + costs.set_aside * len(on_river)
    under_way = len(extras) == 1 and board.size_at(extras[0].first.since) in constraints.swaps
    cost += costs.swap if under_way and board.broken == inf else costs.extra_card * len(extras)
    return held + extras, swaps, cost, regular and not extras


def _parted(cards: Sequence[Track], board: Board, log: Sightings) -> Track | None:
    """The one card that has left the hand, before the sweep began."""
    end = min(log.now, board.broken - SWEEP_LEADS)
    firsts = [card.first.until for card in cards]
    if max(firsts) - min(firsts) < _LIFTED and all(
        len(card.sightings) == 1 or min(firsts) > end - _LIFTED for card in cards
    ):
        return None
    if not (looks := _looks(cards, len(cards) - 1, board, end)):
        return None
    time, group = looks[-1]
    missing = next((card for card in cards if card not in group), None)
    parted = max((when for when, then in looks if missing in then), default=inf)
    moved = missing and (missing.last.until >= time or missing.last.end <= time or end == log.now)
    return missing if moved and time - parted >= _LIFTED else None


def _second_copy(cards: Sequence[Track], others: Sequence[Track]) -> Track | None:
    """A card known to be elsewhere that lay in this hand, which is one short without it."""
    for other in (other for other in others if other.name and other not in cards):
        for seen in (s for s in other.sightings if s.lain >= AT_ONCE and abs(s.at - other.first.at) > ONE_CARD):
            beside = (card.first for card in cards if abs(seen.at - card.first.at) < _IN_ONE_HAND)
            if any(abs(seen.since - first.since) < AT_ONCE for first in beside):
                return Track([seen], other.name)
    return None


def _gathered(card: Track, board: Board) -> float:
    """When it was swept up: the board was broken, or it was put on it."""
    return min([board.broken, *(seen.since for seen in card.sightings[1:] if board.distance(seen) <= _OFF_THE_BOARD)])


def _spells(cards: Sequence[Track], board: Board) -> dict[Track, list[Sighting]]:
    """Each card's sightings since the hand last came face up. One that was hidden meanwhile was there all along."""
    own = {card: card.spell(_gathered(card, board)) for card in cards}
    up = median_low(spell[0].since for spell in own.values())
    return {
        card: [seen for seen in card.sightings if seen.until > up + AT_ONCE and seen.since < spell[0].since] + spell
        for card, spell in own.items()
    }


def _kept(cards: list[Track], board: Board, log: Sightings, constraints: Constraints) -> list[Track]:
    """What is left of a hand that was tabled before its discard, once the rest has plainly left it."""
    looks = _looks(cards, constraints.game.hole, board, min(log.now, board.broken))
    last_seen = {card: time for time, group in looks for card in group}
    kept = [card for card in cards if last_seen.get(card, 0) > looks[-1][0] - _LIFTED] if looks else cards
    return kept if len(kept) >= constraints.game.hole else cards


def _was_read_in_play(card: Track, board: Board) -> bool:
    """In the sweep a corner is often half covered, so one that is read only then settles no doubt."""
    return any(seen.sure and (seen.whole or seen.since < board.broken - AT_ONCE) for seen in card.sightings)


def find_showing(
    cards: Sequence[Track], others: Sequence[Track], board: Board, log: Sightings, constraints: Constraints
) -> Showing:
    hole, named = constraints.game.hole, [card for card in cards if card.name]
    if len(named) < len(cards):
        named = [card for card in named if _was_read_in_play(card, board)] or named
    if constraints.game.discards and board.cards:  # what was only looked at before the flop has since been cut
        named = [card for card in named if card.spell(_gathered(card, board))[-1].until > board.streets[0]] or named
    if may_discard := constraints.game.may_fold and hole < len(named) <= constraints.game.dealt:
        named = _kept(named, board, log, constraints)
    most = constraints.game.most_held(board.size_at(min(log.now, board.broken))) if may_discard else hole
    if len(named) == hole - 1 and (copy := _second_copy(named, others)):
        named.append(copy)
    doubts = sorted((card for card in cards if not card.name), key=lambda card: -card.lain)
    spells = _spells((*named, *doubts), board)
    came = {card: spell[0].since for card, spell in spells.items()}
    last = {card: max(spell, key=lambda seen: seen.until) for card, spell in spells.items()}
    times = sorted(came[card] for card in named)
    lying = [(time, [card for card in named if came[card] <= time < last[card].end]) for time in times]
    fullest = max(reversed(lying), key=lambda then: len(then[1]))[1] if named else []
    whole_at, whole = next(((time, then) for time, then in lying if len(then) >= hole), (inf, fullest))
    unread = doubts[: max(0, hole - len(whole))]
    later = sorted((card for card in named if came[card] >= whole_at + AT_ONCE), key=came.__getitem__)
    first = [card for card in named if card in whole or (came[card] > whole_at and card not in later)] + unread
    before = [card for card in named if card not in first and card not in later]
    later += [card for card in doubts if constraints.swaps and card.first.since > whole_at + AT_ONCE and card.stray > 1]
    held, swaps, cost, regular = (
        _after_swaps(first, later, board, log, constraints) if later else (first, {}, 0.0, True)
    )
    cost += costs.unread_in_hand * len(unread) + costs.extra_card * max(0, len(first) - most)
    spare = (card for card in doubts if card not in unread and card not in held)
    cost += sum(card.stray if card.first.whole else min(card.stray, costs.set_aside) for card in spare)
    parted = _parted(held, board, log) if constraints.game.swaps and len(held) == hole else None
    lifted = parted if board.size_at(min(log.now, board.broken)) in constraints.swaps else None
    cost += costs.parted * (parted is not None)
    cost += sum(card.stray for card in before)
    cost += costs.nothing_read * (len(held) < hole and not named)
    went = sorted((last[card] for card in held), key=lambda seen: seen.until)[len(held) // 2]
    if not constraints.game.swaps:
        cost += costs.parted * any(last[card].end < min(went.until, board.broken) - 2 * _LIFTED for card in held)
    return Showing(
        cards=tuple(held),
        began=min(came[card] for card in first),
        up=max(came[card] for card in first),
        down=went.until,
        gone=went.left is not None,
        lain=median_low(sum(seen.lain for seen in spells[card]) for card in first),
        odd=cost,
        regular=regular and hole <= len(held) <= most and all(card.name for card in held) and not lifted,
        swaps=swaps,
        lifted=lifted,
    )
