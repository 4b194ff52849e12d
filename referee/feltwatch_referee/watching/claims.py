"""Decides which seat each new face-up card belongs to."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from feltwatch_engine.cards import card_names
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import Seat
from feltwatch_referee.watching.matching import Matching
from feltwatch_vision.layout.arrangement import WITHIN_A_HAND, clusters, in_reading_order
from feltwatch_vision.layout.zones import BOARD_ZONE, distance_outside
from feltwatch_vision.tracking.tracker import TableCard

_TOSSED_WAIT = 1.0  # seconds that cards outside a zone must lie, since they may be sliding through
_TOSSED_REACH = 9.0  # spans from a seat's zone; farther off, a hand is not given to it unasked
_CLEARLY_NEARER = 0.6  # the distance to one seat over that to the next; any closer to 1 is asked about


@dataclass(frozen=True)
class Tossed:
    """A whole hand outside its zone, and the seat that it most likely came from."""

    cards: list[TableCard]
    seat: Seat
    certain: bool


def _zoned_seats(matching: Matching) -> list[Seat]:
    return [seat for seat in matching.hand.seats.values() if seat.number < len(matching.scan.polygons)]


def _gaps(matching: Matching, cards: list[TableCard]) -> dict[Seat, float]:
    """How far outside each seat's zone the cards lie, on the table."""
    middle, scan = np.mean([card.centre for card in cards], axis=0), matching.scan
    zones = {seat: scan.plane.flat(scan.polygons[seat.number]).astype(np.float32) for seat in _zoned_seats(matching)}
    return {seat: distance_outside(zone, middle) / cards[0].span for seat, zone in zones.items()}


def _clearly_nearer(gap: float, other: float) -> bool:
    return max(gap, 0) + 1 < _CLEARLY_NEARER * (other + 1)


def _toss(matching: Matching, cards: list[TableCard], zones: set[int]) -> Tossed | None:
    gaps = _gaps(matching, cards)
    playing = (seat for seat in gaps if seat.dealt_in and matching.hand.is_live(seat))
    free = sorted((seat for seat in playing if not matching.hand.held(seat.place)), key=gaps.__getitem__)
    if not free or min(gaps.values()) > _TOSSED_REACH or matching.lain(*cards) < _TOSSED_WAIT:
        return None
    nearest = gaps[free[0]]
    unrivalled = len(free) == 1 or _clearly_nearer(nearest, gaps[free[1]])
    trespassing = any(matching.hand.held(matching.hand.seat(zone).place) for zone in zones if zone != free[0].number)
    return Tossed(cards, free[0], unrivalled and nearest < _TOSSED_REACH and not trespassing)


def _is_stray(matching: Matching, cards: list[TableCard]) -> bool:
    """Whether a whole hand has settled out of every seat's reach, while a player has yet to show."""
    hand = matching.hand
    unshown = any(seat.dealt_in and hand.is_live(seat) and not hand.held(seat.place) for seat in hand.seats.values())
    return unshown and matching.lain(*cards) >= _TOSSED_WAIT


def _neighbouring_seat(matching: Matching, cards: list[TableCard]) -> int | None:
    """The seat whose hand these cards lie against, for a hand that straddles its zone's edge."""
    for seat in _zoned_seats(matching):
        held = matching.hand.held(seat.place)
        own = [matching.seen[slot.id] for slot in held if matching.at_home(slot)]
        has_room = len(held) < matching.hand.game.hole or matching.hand.swaps_open
        if own and has_room and len(clusters(own + cards)) == 1:
            return seat.number
    return None


def _short_seat(matching: Matching, cards: list[TableCard]) -> int | None:
    """The seat that these cards plainly lie nearest, if they are just what its part-shown hand lacks."""
    if not (gaps := _gaps(matching, cards)):
        return None
    seat, *others = sorted(gaps, key=gaps.__getitem__)
    held = matching.hand.held(seat.place)
    own = [matching.seen[slot.id] for slot in held if matching.at_home(slot)]
    completes = own and len(held) + len(cards) == matching.hand.game.hole and all(card.sure for card in cards)
    near = gaps[seat] < _TOSSED_REACH and len(clusters(own + cards, WITHIN_A_HAND)) == 1
    unrivalled = all(_clearly_nearer(gaps[seat], gaps[other]) for other in others)
    return seat.number if completes and near and unrivalled and matching.lain(*cards) >= _TOSSED_WAIT else None


def claim_cards(matching: Matching) -> tuple[dict[int, list[TableCard]], list[Tossed]]:
    """New cards by seat number, and whole hands that landed in no one's place."""
    claimed: dict[int, list[TableCard]] = defaultdict(list)
    tossed: list[Tossed] = []
    hand = matching.hand
    for group in clusters([card for card in matching.strangers + matching.doubts if card.zone != BOARD_ZONE]):
        zones = {card.zone for card in group if card.zone in hand.seats and card.zone}
        sure = [card for card in group if card.sure]
        only = next(iter(zones)) if len(zones) == 1 else None
        adrift = only is None or len(hand.held(hand.seat(only).place)) >= hand.game.hole
        if len(sure) == hand.game.hole and adrift:
            toss = _toss(matching, sure, zones)
            if toss and all(toss.seat != other.seat for other in tossed):
                tossed.append(toss)
            if not toss and only is None and _is_stray(matching, sure):
                names = card_names(card.card for card in in_reading_order(sure))
                matching.ask(ev.QuestionRaised("stray-hand", tuple(names)))
            if toss or only is None:
                continue
        nearby = None if zones else _neighbouring_seat(matching, group) or _short_seat(matching, group)
        for card in group:
            if seat := card.zone or only or nearby:
                claimed[seat].append(card)
    return claimed, [toss for toss in tossed if toss.seat.number not in claimed]
