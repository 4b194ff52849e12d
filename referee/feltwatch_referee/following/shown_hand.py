"""Works out what hand one seat's face-up cards make, allowing for swaps, discards and cards that cannot be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median_low

from feltwatch_engine.games import RIVER, Game
from feltwatch_referee.following.boards import Board
from feltwatch_referee.following.constraints import Constraints
from feltwatch_referee.following.costs import costs
from feltwatch_referee.following.measures import MOMENT, SWEEP_LEAD
from feltwatch_referee.following.tracks import SAME_CARD, Track
from feltwatch_vision.sightings import Sighting, Sightings

_IN_ONE_HAND = 1.5  # card widths between neighbours in a hand
_ACROSS_A_GAP = 2.5  # the same, with room for another card between them
_NUDGED = 0.4  # card widths by which a card may shift and still be in its place
_OFF_THE_BOARD = 1.0  # card widths from a board card
_CLEAR_VIEW = 0.45  # seconds for which a hand must be in sight, unchanged, to count as seen
_LIFTED = 1.5  # seconds for which one card must be missing from the rest, not to be only under a finger


@dataclass(frozen=True)
class ShownHand:
    """The hand that a seat's face-up cards make, whether it was tabled or only flashed."""

    cards: tuple[Track, ...]
    first_up: float  # when its first card came face up
    all_up: float
    last_seen: float
    has_left: bool  # whether its place has been seen bare
    seconds_seen: float
    cost: float  # of its swaps, its unread cards and its extra cards
    is_valid: bool  # whether the rules can judge it as it is
    swaps: dict[Track, Track]  # for each card that was taken, the one that was given up
    lifted: Track | None  # a card that has been given up for a swap, with none in its place yet


def _are_neighbours(*pair: tuple[Track, Sighting]) -> bool:
    """Whether two cards lie in one hand. Between two that never moved, there may be the gap that a third has left."""
    unmoved = all(abs(seen.at - card.first.at) < _NUDGED for card, seen in pair)
    return abs(pair[0][1].at - pair[1][1].at) < (_ACROSS_A_GAP if unmoved else _IN_ONE_HAND)


def _largest_group(cards: Mapping[Track, list[Sighting]], start: float, end: float) -> list[Track]:
    """The largest group of these cards that was in sight, side by side, for all that time."""
    groups: list[list[tuple[Track, Sighting]]] = []
    for card in cards:
        if seen := next((seen for seen in cards[card] if seen.since <= start and seen.until >= end), None):
            near = [group for group in groups if any(_are_neighbours((card, seen), other) for other in group)]
            groups = [group for group in groups if group not in near] + [[*(c for g in near for c in g), (card, seen)]]
    return [card for card, _ in max(groups, key=len, default=[])]


def _clear_views(cards: Sequence[Track], size: int, board: Board, until: float) -> list[tuple[float, list[Track]]]:
    """Each time that at least `size` of the cards were clearly seen together, off the board, and which they were."""
    off_board = {card: [seen for seen in card.sightings if board.distance(seen) > _OFF_THE_BOARD] for card in cards}
    sightings = [seen for own in off_board.values() for seen in own]
    times = {min(seen.until, until) for seen in sightings} | {s.since - 1e-3 for s in sightings if s.since < until}
    views = ((time, _largest_group(off_board, time - _CLEAR_VIEW, time)) for time in sorted(times))
    return [(time, group) for time, group in views if len(group) >= size]


def _after_swaps(
    first: list[Track], later: list[Track], board: Board, end: float, constraints: Constraints
) -> tuple[list[Track], dict[Track, Track], float, bool]:
    """Applies the cards that came `later` to a whole hand. Gives its cards, swaps and cost, and whether it is valid."""
    views = _clear_views(first + later, len(first), board, end) if later else []
    last_seen = {card: time for time, group in views for card in group}
    final = views[-1][1] if views else first
    held, swaps, cost, is_valid, extras = list(first), {}, 0.0, True, []
    for card in later:
        may_swap = board.size_at(card.first.since) in constraints.swaps
        given = min((old for old in held if old not in final), key=lambda old: last_seen.get(old, 0), default=None)
        if given and last_seen.get(card, -inf) > last_seen.get(given, 0):
            held[held.index(given)], swaps[card] = card, given
            cost, is_valid = cost + (costs.swap if may_swap else costs.irregular_swap), is_valid and may_swap
        elif card in final or card.last.until >= end - MOMENT:
            extras.append(card)
        else:
            cost += min(card.unexplained_cost, 2 * costs.set_aside if may_swap else inf)
    on_river = [card for card in extras if board.size_at(card.first.since) == RIVER]
    # A hand that was discarded may be shown, to see how it would have done.
    if constraints.game.hands > 1 and (len(on_river) > 1 or RIVER not in constraints.swaps):
        extras, cost = [card for card in extras if card not in on_river], cost + costs.set_aside * len(on_river)
    is_swapping = len(extras) == 1 and board.size_at(extras[0].first.since) in constraints.swaps
    cost += costs.swap if is_swapping and board.cleared_at == inf else costs.extra_card * len(extras)
    return held + extras, swaps, cost, is_valid and not extras


def _removed_card(cards: Sequence[Track], board: Board, log: Sightings) -> Track | None:
    """The one card that left the hand before the sweep began, if there is one."""
    end, untils = min(log.now, board.cleared_at - SWEEP_LEAD), [card.first.until for card in cards]
    were_untouched = min(untils) > end - _LIFTED or all(len(card.sightings) == 1 for card in cards)
    if were_untouched and max(untils) - min(untils) < _LIFTED:
        return None
    if not (views := _clear_views(cards, len(cards) - 1, board, end)):
        return None
    time, group = views[-1]
    missing = next((card for card in cards if card not in group), None)
    last_with_the_rest = max((when for when, then in views if missing in then), default=inf)
    moved = missing and (missing.last.until >= time or missing.last.end <= time or end == log.now)
    return missing if moved and time - last_with_the_rest >= _LIFTED else None


def _duplicate(cards: Sequence[Track], others: Sequence[Track]) -> Track | None:
    """A card that is tracked elsewhere, but was also seen to come up in this hand, which is one short without it."""
    for other in (other for other in others if other.name and other not in cards):
        for seen in (s for s in other.sightings if s.lain >= MOMENT and abs(s.at - other.first.at) > SAME_CARD):
            beside = (card.first for card in cards if abs(seen.at - card.first.at) < _IN_ONE_HAND)
            if any(abs(seen.since - first.since) < MOMENT for first in beside):
                return Track([seen], other.name)
    return None


def _last_exposure(card: Track, board: Board) -> list[Sighting]:
    """Its sightings since it last came face up, before the board was cleared or the card was swept onto it."""
    on_board = (seen.since for seen in card.sightings[1:] if board.distance(seen) <= _OFF_THE_BOARD)
    return card.last_exposure(min([board.cleared_at, *on_board]))


def _exposures(cards: Sequence[Track], board: Board) -> dict[Track, list[Sighting]]:
    """Each card's sightings since the hand last came face up. A card that was hidden meanwhile was there all along."""
    own = {card: _last_exposure(card, board) for card in cards}
    up = median_low(exposure[0].since for exposure in own.values()) + MOMENT
    return {c: [s for s in c.sightings if s.until > up and s.since < own[c][0].since] + own[c] for c in own}


def _named_cards(cards: Sequence[Track], board: Board, game: Game) -> list[Track]:
    """The cards that were read, without any that were read too late to be trusted, or have since been discarded."""
    named = [card for card in cards if card.name]
    if len(named) < len(cards):  # in the sweep a corner is often half covered, so it cannot settle an unsure card
        before = board.cleared_at - MOMENT
        named = [c for c in named if any(s.sure and (s.whole or s.since < before) for s in c.sightings)] or named
    if game.discards and board.cards:  # what was only looked at before the flop has since been discarded
        named = [card for card in named if _last_exposure(card, board)[-1].until > board.streets[0]] or named
    return named


def _after_discard(cards: list[Track], board: Board, end: float, hole: int) -> list[Track]:
    """What remains of a hand that was tabled before its discard, once the rest has clearly left it."""
    views = _clear_views(cards, hole, board, end)
    last_seen = {card: time for time, group in views for card in group}
    kept = [card for card in cards if last_seen.get(card, 0) > views[-1][0] - _LIFTED] if views else cards
    return kept if len(kept) >= hole else cards


def find_shown_hand(
    cards: Sequence[Track], others: Sequence[Track], board: Board, log: Sightings, constraints: Constraints
) -> ShownHand:
    game, hole, end = constraints.game, constraints.game.hole, min(log.now, board.cleared_at)
    named, most = _named_cards(cards, board, game), hole
    if game.may_fold and hole < len(named) <= game.dealt:
        named, most = _after_discard(named, board, end, hole), game.most_held(board.size_at(end))
    if len(named) == hole - 1 and (duplicate := _duplicate(named, others)):
        named.append(duplicate)
    unsure = sorted((card for card in cards if not card.name), key=lambda card: -card.seconds_seen)
    exposures = _exposures((*named, *unsure), board)
    came = {card: exposure[0].since for card, exposure in exposures.items()}
    last = {card: max(exposure, key=lambda seen: seen.until) for card, exposure in exposures.items()}
    # The hand is the first set of enough cards that lay there together, or else the largest such set.
    lying = [(time, [c for c in named if came[c] <= time < last[c].end]) for time in sorted(came[c] for c in named)]
    fullest = max((then for _, then in reversed(lying)), key=len, default=[])
    whole_at, whole = next(((time, then) for time, then in lying if len(then) >= hole), (inf, fullest))
    unread = unsure[: max(0, hole - len(whole))]
    later = sorted((card for card in named if came[card] >= whole_at + MOMENT), key=came.__getitem__)
    first = [card for card in named if card in whole or (came[card] > whole_at and card not in later)] + unread
    earlier = [card for card in named if card not in first and card not in later]
    later += [c for c in unsure if constraints.swaps and c.first.since > whole_at + MOMENT and c.unexplained_cost > 1]
    held, swaps, cost, is_valid = _after_swaps(first, later, board, end, constraints)
    cost += costs.unread_hole_card * len(unread) + costs.extra_card * max(0, len(first) - most)
    spare = (card for card in unsure if card not in unread and card not in held)
    cost += sum(min(card.unexplained_cost, inf if card.first.whole else costs.set_aside) for card in spare)
    removed = _removed_card(held, board, log) if game.swaps and len(held) == hole else None
    lifted = removed if board.size_at(end) in constraints.swaps else None
    cost += costs.card_removed * (removed is not None)
    cost += sum(card.unexplained_cost for card in earlier)
    cost += costs.nothing_read * (len(held) < hole and not named)
    final = sorted((last[card] for card in held), key=lambda seen: seen.until)[len(held) // 2]
    if not game.swaps:
        cost += costs.card_removed * any(last[c].end < min(final.until, board.cleared_at) - 2 * _LIFTED for c in held)
    return ShownHand(
        cards=tuple(held),
        first_up=min(came[card] for card in first),
        all_up=max(came[card] for card in first),
        last_seen=final.until,
        has_left=final.left is not None,
        seconds_seen=median_low(sum(seen.lain for seen in exposures[card]) for card in first),
        cost=cost,
        is_valid=is_valid and hole <= len(held) <= most and all(card.name for card in held) and not lifted,
        swaps=swaps,
        lifted=lifted,
    )
