"""Decides which pictures a hand keeps, and keeps their total under 2 MB."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import cv2

from feltwatch_engine.evaluation.reasons import BOARD_NAMES
from feltwatch_engine.games import FLOP, street_name
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.evidence.clips import Clips
from feltwatch_referee.evidence.reels import Reels
from feltwatch_referee.storage import codec
from feltwatch_referee.storage.pictures import PictureKind, Subject
from feltwatch_referee.storage.store import Store
from feltwatch_referee.table.seating import Seating
from feltwatch_vision.capture.thumbnails import cells_inside, thumbnail
from feltwatch_vision.drawing.jpegs import card_jpeg, jpeg_within
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.sightings import Log
from feltwatch_vision.tracking.motion import fast_quantile
from feltwatch_vision.tracking.tracker import Scan
from feltwatch_vision.types import Picture


@dataclass(frozen=True)
class _Budget:
    """The bytes that one hand may spend on some kinds of picture. Each gets a `part` of the rest, up to `largest`."""

    kinds: tuple[PictureKind, ...]
    total: int
    largest: int
    part: int


_LARGE_FRAME = 100_000  # bytes: enough to read every index on the table
_SHOWDOWN = 200_000  # bytes set aside for the frame that a dispute needs, which comes when the rest are spent
# Together with the showdown's, these come to under 2 MB.
_BUDGETS = (
    _Budget(("frame", "exposed"), 850_000, _LARGE_FRAME, 6),
    _Budget(("glance", "movement"), 560_000, 30_000, 12),
    _Budget(("card",), 340_000, 25_000, 8),
)
_AT_REST = 0.75  # seconds that a seat must be still, so that no arm is in the picture
_CHANGED_SHARE = 0.03  # of a seat's zone that must have changed: about one card
_CHANGED_BY = 40  # grey levels, which is more than a shadow
_STILL_EVERY = 5.0  # seconds between the frames of a reel while nothing moves
_MOVEMENTS_A_STREET = 8  # pictures, so that a fidgeting player cannot use them all


def _milestones(hand: Hand) -> dict[tuple[str, int | str], str]:
    """The captions of the moments worth a full picture that the hand has reached, by kind and subject."""
    first_own = max(FLOP, (hand.shared or 0) + 1)
    moments: dict[tuple[str, int | str], str]
    moments = {("street", size): street_name(size).capitalize() for size in range(FLOP, hand.street + 1)}
    for place, name in zip(hand.board_places[1:], BOARD_NAMES[1:], strict=False):
        moments |= {(place, n): f"{name}, {street_name(n)}" for n in range(first_own, len(hand.board(place)) + 1)}
    moments |= {("tabled", seat.number): f"{seat.name} shows" for seat in hand.contenders() if hand.is_tabled(seat)}
    moments |= {("swap", s.taken.id): f"{s.given.card or '?'} swapped for {s.taken.card or '?'}" for s in hand.swaps}
    return moments | {("question", p.kind): f"Question: {p.kind.replace('-', ' ')}" for p in find_problems(hand)}


class PictureKeeper:
    """Stores pictures as a hand changes, inside the caller's transaction, if the disk `has_room` for them."""

    def __init__(self, store: Store, has_room: Callable[[], bool], reels: Reels | None, clips: Clips | None) -> None:
        self._store, self._has_room, self._reels, self._clips = store, has_room, reels, clips
        self._filmed_at = float("-inf")
        self._latest: tuple[Scan, Picture] | None = None
        self._last_kept: Picture | None = None
        self._movements: Counter[tuple[int, int]] = Counter()  # by hand and street

    def see(self, latest: tuple[Scan, Picture] | None) -> None:
        """Takes the current scan and picture, or None when the camera has none."""
        self._latest = latest
        if self._clips and latest is None:
            self._clips.finish()

    def film(self, time: float, live: StoredHand | None) -> None:
        """Adds the current frame to the hand's reel, if it differs from the last."""
        is_due = self._latest and (self._latest[0].moving.any() or abs(time - self._filmed_at) >= _STILL_EVERY)
        if self._reels and self._latest and is_due:
            self._filmed_at = time
            if self._has_room():
                self._reels.add(self._latest[1], time, (live.row.id, live.row.opened) if live else None)
        if self._clips:
            faces = [*self._latest[0].cards, *self._latest[0].raised] if self._latest else []
            self._clips.see(time, live, [str(face.card) for face in faces])

    def _allowance(self, hand: int, kind: PictureKind) -> int:
        budget = next(budget for budget in _BUDGETS if kind in budget.kinds)
        spent = sum(kept.size for kept in self._store.pictures.of_hand(hand) if kept.kind in budget.kinds)
        return min(budget.largest, (budget.total - spent) // budget.part) if self._has_room() else 0

    def _keep_frame(self, hand: int, kind: PictureKind, caption: str) -> None:
        if self._latest:
            scan, picture = self._latest
            self._last_kept = thumbnail(picture)
            if jpeg := jpeg_within(picture, self._allowance(hand, kind)):
                self._store.pictures.add(Subject(hand, self._store.last_seq(), kind, caption, scan.time), jpeg)

    def keep_sightings(self, hand: int, log: Log) -> None:
        if self._has_room():
            subject = Subject(hand, self._store.last_seq(), "sightings", "Sightings", None)
            self._store.pictures.put(subject, codec.encode_log(log))

    def camera_changed(self, before: Hand, after: StoredHand, read: Mapping[int, SeenCard], log: Log) -> None:
        """Stores the pictures and sightings behind the camera's events. `read` has the cards just read, by slot."""
        hand, known = after.row.id, _milestones(before)
        self.keep_sightings(hand, log)
        if self._latest is None:
            return
        scan, picture = self._latest
        if after.hand.closed:
            self._keep_frame(hand, "glance", "The cards are cleared")
        elif new := {reached: caption for reached, caption in _milestones(after.hand).items() if reached not in known}:
            is_short_of_room = self._allowance(hand, "frame") < _LARGE_FRAME
            played = {slot.read_as for slot in after.hand.slots.values() if slot.is_in_play}
            exposed = bool(scan.raised) or any(card.sure and card.card not in played for card in scan.cards)
            self._keep_frame(hand, "exposed" if exposed else "frame", ", ".join(new.values()))
            if is_short_of_room and not exposed and self._has_room() and any(kind != "question" for kind, _ in new):
                subject = Subject(hand, self._store.last_seq(), "showdown", "The showdown", scan.time)
                if jpeg := jpeg_within(picture, _SHOWDOWN):
                    self._store.pictures.put(subject, jpeg)
        else:
            self._keep_frame(hand, "glance", "The table")
        for slot, card in read.items():
            name, room = str(card.card) if card.sure else "?", self._allowance(hand, "card")
            jpeg = card_jpeg(picture, card, large=not card.sure) if room else None
            subject = Subject(hand, self._store.last_seq(), "card", name, scan.time, slot, round(card.confidence, 4))
            self._store.pictures.add(subject, jpeg if jpeg and len(jpeg) <= room else None)

    def dealer_changed(self, before: StoredHand | None, after: StoredHand) -> None:
        """Stores a picture of the table when the dealer changes the hand. Bets get none, or they would use up all."""
        added = [entry.event for entry in after.entries[len(before.entries) if before else 0 :]]
        if any(e.action == "fold" if isinstance(e, ev.Acted) else not isinstance(e, ev.ChipsSet) for e in added):
            self._keep_frame(after.row.id, "glance", "The table")

    def movement(self, stored: StoredHand, seating: Seating) -> str | None:
        """Names a seat that has changed and come to rest, at a table whose backs the camera does not see."""
        has_enough = self._movements[stored.row.id, stored.hand.street] >= _MOVEMENTS_A_STREET
        if stored.hand.deal_seen or has_enough or not self._latest or self._last_kept is None:
            return None
        scan = self._latest[0]
        if scan.small.shape != self._last_kept.shape or scan.time - scan.changed_at.max() >= 2 * _AT_REST:
            return None
        zones = seating.zones(scan.size)
        for seat in (seat for seat in stored.hand.seats.values() if seat.dealt_in and seat.number in zones):
            cells = cells_inside(zones[seat.number], scan.small)
            # A few cells may always be moving: a flickering highlight, a chip being riffled at the edge.
            if cells.any() and _AT_REST <= scan.time - fast_quantile(scan.changed_at[cells], 0.98) < 2 * _AT_REST:
                changed = cv2.absdiff(scan.small, self._last_kept)[cells]
                if (changed.max(axis=1) > _CHANGED_BY).mean() > _CHANGED_SHARE:
                    return seat.name
        return None

    def keep_movement(self, stored: StoredHand, name: str) -> None:
        street = stored.row.id, stored.hand.street
        self._movements = Counter({street: self._movements[street] + 1})
        self._keep_frame(stored.row.id, "movement", f"Something moved in front of {name}")
