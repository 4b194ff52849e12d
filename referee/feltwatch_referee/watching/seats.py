"""Finds what has changed at one seat: its hand turning up, a flashed card, a swap, and cut cards shown afterwards."""

from math import inf

from feltwatch_engine.games import RIVER
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.events import Seat
from feltwatch_engine.hand.state import Slot
from feltwatch_referee.watching.matching import SAME_SPOT, Matching
from feltwatch_vision.layout.arrangement import apart, clusters, in_reading_order
from feltwatch_vision.tracking.tracker import TableCard, ZoneState

_EXTRA = 0.6  # seconds that a card must lie beside a whole hand to be added to it
_PART_SHOWN = 0.6  # seconds for part of a hand, whose rest may be under the fingers
_DOUBT = 1.0  # seconds for a card that cannot be read, since it may yet be
_HEAP = 2.5  # seconds for more cards than any hand has, which are likelier a sweep
_SWAPPED_OUT = 0.5  # seconds that a card must be gone, with another in its place, to be swapped
_FLASHED = 1.5  # seconds that part of a hand must be gone again to have been a peek
_FOLDED = 2.5  # seconds that a whole hand must be gone to be in doubt, and not just picked up to be read
_LIFTED = 1.5  # seconds that one card must be gone to be lifted, and not just covered
_SAME_TABLING = 1.0  # seconds within which cards were turned up together
_LARGEST_HAND = 6  # cards: Big O's five, and one over
_OVERLAPPING = 5.0  # spans between the middles of cards in one fan


class SeatChanges:
    """One seat in one scan, with the `new` cards that it claims. `follow` adds its events to the matching."""

    def __init__(self, matching: Matching, seat: Seat, new: list[TableCard]) -> None:
        self._matching, self._seat, self._hand = matching, seat, matching.hand
        self._hole = matching.hand.game.hole
        self._held = sorted(matching.hand.held(seat.place), key=lambda slot: slot.id)
        self._strangers = in_reading_order([card for card in new if card.sure])
        self._doubts = [card for card in new if not card.sure and matching.lain(card) >= _DOUBT]
        self._missing = self._find_missing()

    def _find_missing(self) -> list[Slot]:
        """Cards out of sight, gone elsewhere, or pushed well away from the rest."""
        matching = self._matching
        present = [matching.seen[slot.id] for slot in self._held if matching.at_home(slot)]
        groups = clusters(present)
        together = max(groups, key=len) if groups and max(map(len, groups)) >= self._hole else present
        return [s for s in self._held if s.id in matching.memory.homes and matching.seen.get(s.id) not in together]

    def _still_for(self, seconds: float) -> bool:
        return self._matching.scan.still_for[self._seat.number] >= seconds

    def follow(self, board_in_sight: bool) -> None:
        unread = [slot for slot in self._held if slot.card is None]
        if len(self._held) - len(unread) < self._hole:
            self._fill(unread)
            if board_in_sight:
                self._forget_flashed()
        elif unread and not self._hand.swaps_open:
            self._retract(unread)
        elif self._strangers:
            self._add_to_whole_hand()
        elif len(self._held) > self._hole:
            self._finish_swap()
        else:
            self._reopen_swap()
            self._notice_lifting()
            if board_in_sight:
                self._notice_a_shown_fold()

    def _retract(self, slots: list[Slot]) -> None:
        self._matching.events += [ev.CardRemoved(slot.id) for slot in slots if not slot.by_dealer]

    def _fill(self, unread: list[Slot]) -> None:
        matching, place = self._matching, self._seat.place
        count = len(self._held) + len(self._strangers)
        if count > _LARGEST_HAND and self._strangers and matching.lain(*self._strangers) < _HEAP:
            return
        if count < self._hole and self._strangers and matching.lain(*self._strangers) < _PART_SHOWN:
            return  # the rest may still be under the player's fingers
        for card in self._strangers:
            matching.place(card, place)
        # A doubt only holds a place open: it gives way to a card that can be read.
        self._retract(sorted(unread, key=lambda slot: slot.id in matching.seen)[: max(0, count - self._hole)])
        if count < self._hole and (count or len(self._doubts) >= 2) and not matching.typed_but_unseen(place):
            for card in sorted(self._doubts, key=lambda card: -card.confidence)[: self._hole - count]:
                matching.place(card, place)
        if count == self._hole - 1 and not self._doubts:
            self._take_second_copy()

    def _take_second_copy(self) -> None:
        """Completes a hand that is one short with a card known to be elsewhere, so the duplicate is asked about."""
        matching = self._matching
        for slot in self._hand.slots.values():
            card = matching.seen.get(slot.id)
            foreign = slot.place != self._seat.place and not matching.at_home(slot)
            if card and card.sure and foreign and card.zone == self._seat.number and matching.lain(card) >= _DOUBT:
                matching.place(card, self._seat.place)
                return

    def _forget_flashed(self) -> None:
        """Removes part of a hand that showed and went again before any showdown, which was a peek."""
        rivals = [seat for seat in self._hand.contenders() if seat != self._seat]
        before_showdown = self._hand.street < RIVER or not rivals
        gone = all(self._matching.away_for(slot) >= _FLASHED for slot in self._held)
        if before_showdown and gone and not self._strangers and len(self._held) < self._hole:
            self._retract(self._held)

    def _notice_a_shown_fold(self) -> None:
        """Raises a question about a whole hand that has gone while the others play on, or was never on the felt."""
        matching, hand = self._matching, self._hand
        rivals = [seat for seat in hand.contenders() if seat != self._seat]
        bare = matching.scan.states[self._seat.number] is ZoneState.EMPTY
        gone = all(not slot.by_dealer and matching.away_for(slot) >= _FOLDED for slot in self._held)
        homes = [matching.memory.homes.get(slot.id) for slot in self._held]
        never_lay = all(home and home.id in matching.scan.raised for home in homes)  # as later cards have shown
        if never_lay or (hand.game.may_fold and bare and gone and (hand.street < RIVER or not rivals)):
            matching.ask(
                ev.QuestionRaised("shown-fold", tuple(str(slot.card) for slot in self._held), self._seat.number)
            )

    def _came_later(self, since: float) -> bool:
        arrived = self._matching.memory.arrived
        return since > max(arrived.get(slot.id, 0.0) for slot in self._held[: self._hole]) + _SAME_TABLING

    def _add_to_whole_hand(self) -> None:
        matching, extras = self._matching, self._held[self._hole :]
        incoming = len(self._strangers) + len(extras)
        trading = len(self._missing) == incoming <= 2
        if matching.typed_but_unseen(self._seat.place) and not self._hand.swaps_open:
            return
        after_showdown = self._hand.game.discards and self._hand.street == RIVER
        if after_showdown and self._came_later(min(card.since for card in self._strangers)):
            if incoming >= 2 and not trading:
                matching.memory.showing_cuts.add(self._seat.number)
                self._retract(
                    [s for s in extras if s.street == RIVER and self._came_later(matching.memory.arrived.get(s.id, 0))]
                )
            if self._seat.number in matching.memory.showing_cuts or not (trading or self._hand.swaps_open):
                return
        in_sight = len(self._held) - len(self._missing) >= max(1, self._hole - 2)
        fits = len(self._held) + len(self._strangers) <= _LARGEST_HAND + 1
        if in_sight and fits and matching.lain(*self._strangers) >= _EXTRA:
            for card in self._strangers:
                matching.place(card, self._seat.place)

    def _finish_swap(self) -> None:
        matching, extras = self._matching, self._held[self._hole :]
        late = all(self._came_later(matching.memory.arrived.get(slot.id, 0.0)) for slot in extras)
        if len(self._missing) != len(extras) or not (late or self._hand.swaps_open) or not self._still_for(0.25):
            return
        away = min(_LIFTED if matching.at_home(slot) else matching.away_for(slot) for slot in self._missing)
        if self._missing == extras:
            if self._hand.game.swaps and late and away >= _LIFTED:
                self._retract(extras)
        elif away >= _SWAPPED_OUT and not any(slot in extras for slot in self._missing):
            matching.events += [ev.CardSwapped(old.id, new.id) for old, new in zip(self._missing, extras, strict=True)]

    def _reopen_swap(self) -> None:
        """Takes back a swap whose old card was only hidden: it is back, unmoved or while another has left."""
        matching = self._matching
        for swap in self._hand.swaps_by(self._seat, self._hand.street):
            card, home = matching.seen.get(swap.given.id), matching.memory.homes.get(swap.given.id)
            rest = [matching.seen[slot.id] for slot in self._held if matching.at_home(slot)]
            if not card or swap.taken.by_dealer or not rest:
                continue
            moved = apart(card, home) if home else inf
            in_the_fan = moved < SAME_SPOT or any(apart(card, other) < _OVERLAPPING for other in rest)
            left = [s for s in self._missing if s.id in matching.seen or matching.away_for(s) >= _LIFTED]
            unmoved = moved < 1 and len(clusters([*rest, card])) == 1
            if unmoved or (in_the_fan and len(left) == 1 and self._still_for(0.25)):
                self._retract([swap.taken])

    def _notice_lifting(self) -> None:
        matching = self._matching
        matching.events += [
            ev.CardLifted(slot.id, False) for slot in self._held if slot.lifted and matching.at_home(slot)
        ]
        if len(self._missing) != 1 or not self._hand.swaps_open or self._hand.swaps_by(self._seat, self._hand.street):
            return
        gone = self._missing[0]
        if self._doubts and gone.id not in matching.seen and not gone.lifted:
            return  # probably the same card, read less well
        if self._doubts:
            matching.place(self._doubts[0], self._seat.place)
        elif not (gone.lifted or gone.by_dealer) and matching.away_for(gone) >= _LIFTED and self._still_for(1):
            matching.events.append(ev.CardLifted(gone.id, True))
