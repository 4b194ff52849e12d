"""The night as stored: checks events, appends them, and books each closed hand."""

from dataclasses import dataclass
from functools import reduce

from engine import events as ev
from engine.errors import InputError
from engine.events import Entry, Seat
from engine.hand import Hand, check, fold
from engine.ruling import rule
from engine.session import GameChosen, PlayerSatOut, PlayerSeated, RulesChosen, Session, SessionEvent
from referee.records import hand_record
from referee.store import HandRow, Origin, Store
from vision.layout import Layout, parse_layout


@dataclass(frozen=True)
class StoredHand:
    row: HandRow
    entries: list[Entry]
    hand: Hand


class Journal:
    """Changes are made inside a store transaction; after one that fails, call `reload`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        if not store.sessions():
            with store.transaction():
                store.start_session()
        self.reload()

    def reload(self) -> None:
        self.session_id: int = self.store.sessions()[0]["id"]
        self.session: Session = reduce(Session.after, self.store.session_events(self.session_id), Session())
        self.names = self.store.players()
        layout = self.store.setting("layout")
        self.layout: Layout | None = parse_layout(layout) if layout else None
        row = self.store.last_hand(self.session_id)
        self.last: StoredHand | None = self.load(row.id) if row else None

    def load(self, hand: int) -> StoredHand:
        row, entries = self.store.hand(hand), self.store.entries(hand)
        return StoredHand(row, entries, fold(entries))

    @property
    def live(self) -> StoredHand | None:
        return self.last if self.last and not self.last.hand.closed else None

    @property
    def hands_played(self) -> int:
        return self.last.row.number if self.last else 0

    def seats(self) -> tuple[Seat, ...]:
        """Every seat that has a zone or a player, and any between them."""
        labels = [seat.name for seat in self.layout.seats] if self.layout else []
        while len(labels) < max(self.session.seated, default=0):
            label = f"Seat {len(labels) + 1}"
            labels.append(f"{label} (no zone)" if label in labels else label)
        seated, dealt_in = self.session.seated, self.session.dealt_in
        return tuple(
            Seat(n, label, seated.get(n), self.names[seated[n]] if n in seated else label, n in dealt_in)
            for n, label in enumerate(labels, 1)
        )

    def next_opening(self) -> ev.HandOpened:
        last = self.last.hand if self.last else None
        button = self.session.next_button(self.hands_played, last.button if last else None, bool(last and last.void))
        return ev.HandOpened(self.session.game.key, self.seats(), button, self.session.rules)

    def record(self, event: SessionEvent, origin: Origin) -> None:
        self.session = self.session.after(event)
        self.store.append(self.session_id, None, event, origin)

    def open_hand(self, origin: Origin) -> StoredHand:
        opening = self.next_opening()
        row = self.store.add_hand(self.session_id)
        self.store.append(self.session_id, row.id, opening, origin)
        self.last = self.load(row.id)
        return self.last

    def append(self, stored: StoredHand, events: list[ev.HandEvent], origin: Origin) -> StoredHand:
        added = [Entry(event, origin.author, origin.request) for event in events]
        check(stored.entries, added)
        row, entries = stored.row, stored.entries + added
        for event in events:
            self.store.append(row.session, row.id, event, origin)
        changed = StoredHand(row, entries, fold(entries))
        is_last = self.last is not None and self.last.row.id == row.id
        if not changed.hand.closed and not is_last:
            return self.append(changed, [ev.HandClosed()], Origin(origin.author, f"{origin.request}+"))
        self._book(changed)
        if is_last:
            self.last = changed
        return changed

    def _book(self, stored: StoredHand) -> None:
        hand = stored.hand
        if not hand.closed:
            self.store.unbook(stored.row.id)
            return
        ruling = rule(hand)
        points = {}
        for number, amount in ruling.points.items():
            seat = hand.seat(number)
            if seat.player is None:
                raise InputError(f"nobody sits in {seat.label}")
            points[seat.player] = amount
        self.store.book(stored.row.id, self.store.last_seq(), hand_record(hand, ruling), points)

    def start_next_session(self, origin: Origin) -> None:
        """The table carries over; the ledger starts from nothing."""
        if self.live:
            raise InputError(f"hand {self.live.row.number} is still being played: book it or void it first")
        if waiting := [str(record["number"]) for record in self.store.records(self.session_id, "needs-review")]:
            raise InputError(f"settle the hands that need review first: {', '.join(waiting)}")
        ended = self.session
        self.store.start_session()
        self.reload()
        self.record(GameChosen(ended.game.key), origin)
        self.record(RulesChosen(ended.rules), origin)
        for seat, player in ended.seated.items():
            self.record(PlayerSeated(player, seat), origin)
        for player in sorted(ended.sitting_out):
            self.record(PlayerSatOut(player, True), origin)
