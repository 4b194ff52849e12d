"""What one seat's face-up cards come to: the hand that they make, with any swaps, or only a glimpse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from statistics import median_low

from feltwatch_engine.games import RIVER
from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import Board
from feltwatch_referee.story.pieces import AT_ONCE, ONE_CARD, Piece
from feltwatch_referee.story.said import Said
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

    cards: tuple[Piece, ...]
    began: float
    up: float
    down: float
    gone: bool
    lain: float
    odd: float
    regular: bool
    swaps: dict[Piece, Piece] = field(default_factory=dict)
    lifted: Piece | None = None


def _are_neighbours(*pair: tuple[Piece, Sighting]) -> bool:
    """Whether two cards lie in one hand. Those that never moved may have the gap of one that went between them."""
    unmoved = all(abs(stay.at - card.first.at) < _NUDGED for card, stay in pair)
    return abs(pair[0][1].at - pair[1][1].at) < (_ACROSS_A_GAP if unmoved else _IN_ONE_HAND)


def _together(cards: Mapping[Piece, list[Sighting]], start: float, end: float) -> list[Piece]:
    """The largest group of these cards that was in sight, side by side, for all that time."""
    groups: list[list[tuple[Piece, Sighting]]] = []
    for card in cards:
        for stay in (stay for stay in cards[card] if stay.since <= start and stay.until >= end):
            near = [group for group in groups if any(_are_neighbours((card, stay), other) for other in group)]
            groups = [group for group in groups if group not in near] + [[*(c for g in near for c in g), (card, stay)]]
            break
    return [card for card, _ in max(groups, key=len, default=[])]


def _looks(cards: Sequence[Piece], size: int, board: Board, until: float) -> list[tuple[float, list[Piece]]]:
    """Each time that at least so many of the cards were well seen together, off the board, and which."""
    clear = {card: [stay for stay in card.stays if board.distance(stay) > _OFF_THE_BOARD] for card in cards}
    stays = [stay for own in clear.values() for stay in own]
    times = sorted(
        {min(stay.until, until) for stay in stays} | {stay.since - 1e-3 for stay in stays if stay.since < until}
    )
    looks = ((time, _together(clear, time - _A_GOOD_LOOK, time)) for time in times)
    return [(time, seen) for time, seen in looks if len(seen) >= size]


def _after_swaps(
    first: list[Piece], later: list[Piece], board: Board, log: Sightings, said: Said
) -> tuple[list[Piece], dict[Piece, Piece], float, bool]:
    """A whole hand and the cards that came later: what it holds, its swaps, their cost, and if all is in order."""
    looks = _looks(first + later, len(first), board, min(log.now, board.broken))
    last_seen = {card: time for time, seen in looks for card in seen}
    final = looks[-1][1] if looks else first
    held, swaps, cost, regular, extras = list(first), {}, 0.0, True, []
    for card in later:
        joined = [time for time, seen in looks if card in seen]
        given = min((old for old in held if old not in final), key=lambda old: last_seen.get(old, 0), default=None)
        if given and joined and joined[-1] > last_seen.get(given, 0):
            allowed = board.size_at(card.first.since) in said.swaps
            held[held.index(given)], swaps[card] = card, given
            cost, regular = cost + (costs.SWAP if allowed else costs.ODD_SWAP), regular and allowed
        elif card in final or card.last.until >= min(log.now, board.broken) - AT_ONCE:
            extras.append(card)
        else:
            cost += min(card.stray, 2 * costs.SET_ASIDE if board.size_at(card.first.since) in said.swaps else inf)
    on_river = [card for card in extras if board.size_at(card.first.since) == RIVER]
    # A cut may be shown, to see how it would have done.
    if said.game.hands > 1 and (len(on_river) > 1 or RIVER not in said.swaps):
        extras, cost = [card for card in extras if card not in on_river], cost + costs.SET_ASIDE * len(on_river)
    under_way = len(extras) == 1 and board.size_at(extras[0].first.since) in said.swaps
    cost += costs.SWAP if under_way else costs.EXTRA_CARD * len(extras)
    return held + extras, swaps, cost, regular and not extras


def _parted(cards: Sequence[Piece], board: Board, log: Sightings) -> Piece | None:
    """The one card that has left the hand."""
    end = min(log.now, board.broken)
    firsts = [card.first.until for card in cards]
    if max(firsts) - min(firsts) < _LIFTED and all(
        len(card.stays) == 1 or min(firsts) > end - _LIFTED for card in cards
    ):
        return None
    if not (looks := _looks(cards, len(cards) - 1, board, end)):
        return None
    time, seen = looks[-1]
    missing = next((card for card in cards if card not in seen), None)
    parted = max((when for when, then in looks if missing in then), default=inf)
    moved = missing and (missing.last.until >= time or missing.last.end <= time or end == log.now)
    return missing if moved and time - parted >= _LIFTED else None


def _second_copy(cards: Sequence[Piece], others: Sequence[Piece]) -> Piece | None:
    """A card known to be elsewhere that lay in this hand, which is one short without it."""
    for other in (other for other in others if other.name and other not in cards):
        for stay in (s for s in other.stays if s.lain >= AT_ONCE and abs(s.at - other.first.at) > ONE_CARD):
            beside = (card.first for card in cards if abs(stay.at - card.first.at) < _IN_ONE_HAND)
            if any(abs(stay.since - first.since) < AT_ONCE for first in beside):
                return Piece([stay], other.name)
    return None


def _gathered(card: Piece, board: Board) -> float:
    """When it was swept up: the board was broken, or it was put on it."""
    return min([board.broken, *(stay.since for stay in card.stays[1:] if board.distance(stay) <= _OFF_THE_BOARD)])


def _spells(cards: Sequence[Piece], board: Board) -> dict[Piece, list[Sighting]]:
    """Each card's sightings since the hand last came face up. One that was hidden meanwhile was there all along."""
    own = {card: card.spell(_gathered(card, board)) for card in cards}
    up = median_low(spell[0].since for spell in own.values())
    return {
        card: [stay for stay in card.stays if stay.until > up + AT_ONCE and stay.since < spell[0].since] + spell
        for card, spell in own.items()
    }


def _kept(cards: list[Piece], board: Board, log: Sightings, said: Said) -> list[Piece]:
    """What is left of a hand that was tabled before its discard, once the rest has plainly left it."""
    looks = _looks(cards, said.game.hole, board, min(log.now, board.broken))
    last_seen = {card: time for time, seen in looks for card in seen}
    kept = [card for card in cards if last_seen.get(card, 0) > looks[-1][0] - _LIFTED] if looks else cards
    return kept if len(kept) >= said.game.hole else cards


def _was_read_in_play(card: Piece, board: Board) -> bool:
    """In the sweep a corner is often half covered, so one that is read only then settles no doubt."""
    return any(stay.sure and (stay.whole or stay.since < board.broken - AT_ONCE) for stay in card.stays)


def find_showing(cards: Sequence[Piece], others: Sequence[Piece], board: Board, log: Sightings, said: Said) -> Showing:
    hole, named = said.game.hole, [card for card in cards if card.name]
    if len(named) < len(cards):
        named = [card for card in named if _was_read_in_play(card, board)] or named
    if said.game.discards and board.cards:  # what was only looked at before the flop has since been cut
        named = [card for card in named if card.spell(_gathered(card, board))[-1].until > board.streets[0]] or named
    if may_discard := said.game.may_fold and hole < len(named) <= said.game.dealt:
        named = _kept(named, board, log, said)
    most = said.game.most_held(board.size_at(min(log.now, board.broken))) if may_discard else hole
    if len(named) == hole - 1 and (copy := _second_copy(named, others)):
        named.append(copy)
    doubts = sorted((card for card in cards if not card.name), key=lambda card: -card.lain)
    spells = _spells((*named, *doubts), board)
    came = {card: spell[0].since for card, spell in spells.items()}
    last = {card: max(spell, key=lambda stay: stay.until) for card, spell in spells.items()}
    times = sorted(came[card] for card in named)
    lying = [(time, [card for card in named if came[card] <= time < last[card].end]) for time in times]
    fullest = max(reversed(lying), key=lambda then: len(then[1]))[1] if named else []
    whole_at, whole = next(((time, then) for time, then in lying if len(then) >= hole), (inf, fullest))
    unread = doubts[: max(0, hole - len(whole))]
    later = sorted((card for card in named if came[card] >= whole_at + AT_ONCE), key=came.__getitem__)
    first = [card for card in named if card in whole or (came[card] > whole_at and card not in later)] + unread
    before = [card for card in named if card not in first and card not in later]
    later += [card for card in doubts if said.swaps and card.first.since > whole_at + AT_ONCE and card.stray > 1]
    held, swaps, cost, regular = _after_swaps(first, later, board, log, said) if later else (first, {}, 0.0, True)
    cost += costs.UNREAD_IN_HAND * len(unread) + costs.EXTRA_CARD * max(0, len(first) - most)
    spare = (card for card in doubts if card not in unread and card not in held)
    cost += sum(card.stray if card.first.whole else min(card.stray, costs.SET_ASIDE) for card in spare)
    parted = _parted(held, board, log) if said.game.swaps and len(held) == hole else None
    lifted = parted if board.size_at(min(log.now, board.broken)) in said.swaps else None
    cost += costs.PARTED * (parted is not None)
    cost += sum(card.stray for card in before)
    went = sorted((last[card] for card in held), key=lambda stay: stay.until)[len(held) // 2]
    if not said.game.swaps:
        cost += costs.PARTED * any(last[card].end < min(went.until, board.broken) - 2 * _LIFTED for card in held)
    return Showing(
        cards=tuple(held),
        began=min(came[card] for card in first),
        up=max(came[card] for card in first),
        down=went.until,
        gone=went.left is not None,
        lain=median_low(sum(stay.lain for stay in spells[card]) for card in first),
        odd=cost,
        regular=regular and hole <= len(held) <= most and all(card.name for card in held) and not lifted,
        swaps=swaps,
        lifted=lifted,
    )
