"""The night as stored: checks events, appends them, and books each closed hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from feltwatch_engine import session as table
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game, find_game, to_store
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.blinds import blinds_after
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.replay import check_events, replay_hand, standing
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Seat, round_the_table
from feltwatch_engine.people import People, PeopleEvent
from feltwatch_engine.session import Session, SessionEvent
from feltwatch_engine.validation import validated
from feltwatch_referee.books.amendments import changes, place_chips, stacks_can_take
from feltwatch_referee.books.bookkeeper import Bookkeeper
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.naming import as_named_now
from feltwatch_referee.books.summaries import summarise
from feltwatch_referee.storage.lines import chips_in, ledger_lines
from feltwatch_referee.storage.records import hand_record, was_corrected
from feltwatch_referee.storage.store import HandRow, Origin, Store
from feltwatch_referee.table.clock import SteadyClock
from feltwatch_referee.table.seating import SEATING, Seating, is_stand_in
from feltwatch_vision.layout.zones import parse_layout


@dataclass(frozen=True)
class StoredHand:
    """A hand's row, its log, and the state that the log makes, all under the players' present names.

    `renamed` has a sentence for each who then had another.
    """

    row: HandRow
    entries: list[Entry]
    hand: Hand
    renamed: list[str]

    @property
    def is_only_dealt(self) -> bool:
        """Whether the camera saw cards dealt, and nothing more that still stands has happened or been said."""
        untouched = all(entry.author != "dealer" for entry in standing(self.entries))
        held = {number: slot for number, slot in self.hand.slots.items() if slot.fate == "held"}
        return untouched and not self.hand.seen_folds and replace(self.hand, deal_seen=(), slots=held).is_blank


class Journal:
    """The open session and its last hand, kept in step with the store.

    Changes are made inside a store transaction; after one that fails, call `reload`.
    """

    def __init__(self, store: Store, simulated: bool = False) -> None:
        self.store, self.simulated, self.now = store, simulated, SteadyClock()
        self._keep_the_demo_apart()
        self.keeper = Bookkeeper(store)
        self.reload()
        with store.transaction():
            self.discard_if_blank()
            for hand in store.unsummarised():
                played = self.load(hand).hand
                store.put_summary(hand, summarise(played, rule(played)))

    def _keep_the_demo_apart(self) -> None:
        """The demo runs only where nothing real has, and a real night after it begins at an empty table."""
        sessions = self.store.sessions()
        if self.simulated and not all(session.simulated for session in sessions):
            raise InputError("that folder holds a real table's data: give the demo a folder of its own")
        if not sessions or sessions[0].simulated != self.simulated:
            with self.store.transaction():
                self.store.start_session(self.simulated)
                for name in ("layout", "seating", "table_colours") if sessions else ():
                    self.store.set_setting(name, None)

    def reload(self) -> None:
        self.keeper.reload()
        self.session_id = self.keeper.sessions[0].id
        if learnt := self.store.setting("seating"):
            self.seating = validated(SEATING, learnt, stored=True)
        else:  # formats 1 and 2 have only the zones that were drawn
            drawn = self.store.setting("layout")
            self.seating = Seating.drawn(parse_layout(drawn), None) if drawn else Seating()
        self._load_last()

    def set_seating(self, seating: Seating) -> None:
        self.store.set_setting("seating", SEATING.dump_python(seating, mode="json"))
        self.seating = seating

    def _load_last(self) -> None:
        row = self.store.last_hand(self.session_id)
        self.last: StoredHand | None = self.load(row.id) if row else None

    @property
    def session(self) -> Session:
        return self.keeper.state(self.session_id)

    @property
    def people(self) -> People:
        return self.keeper.people

    def books(self, session: int | None = None) -> Books:
        return self.keeper.books(session or self.session_id)

    def stacks(self, seats: Iterable[Seat]) -> dict[int, int]:
        if self.session.stakes.depth != "actions":
            return {}
        return {seat.number: self.books().stack(seat.player) for seat in seats if seat.player}

    def load(self, hand: int) -> StoredHand:
        if (row := self.store.hand(hand)).number < 0:
            raise InputError("that hand was taken back")
        entries, renamed = as_named_now(self.store.entries(hand), self.people)
        return StoredHand(row, entries, replay_hand(entries), renamed)

    @property
    def live(self) -> StoredHand | None:
        return self.last if self.last and not self.last.hand.closed else None

    @property
    def hands_begun(self) -> int:
        return self.last.row.number if self.last else 0

    def seats(self) -> tuple[Seat, ...]:
        """Every seat that has a place or a player, and any between them."""
        seating, dealt_in = self.seating, self.session.dealt_in
        seated = self.session.seated | {n: place.stand_in for n, place in seating.places.items() if place.stand_in}
        count = max((*seated, *seating.places), default=0)
        labels, bearings = {n: seating.label(n) for n in range(1, count + 1)}, seating.bearings(count)
        names = labels | {n: self.people.name(player) for n, player in seated.items()}
        return tuple(Seat(n, labels[n], seated.get(n), names[n], n in dealt_in, bearings.get(n)) for n in labels)

    def next_opening(self) -> ev.HandOpened:
        last = self.last.hand if self.last else None
        session, seats = self.session, self.seats()
        stacks, stakes, coming = self.stacks(seats), session.stakes, session.next_game(self.hands_begun, last)
        playing = [seat for seat in session.dealt_in if stacks.get(seat) and coming.game.limits] or session.dealt_in
        order = [seat.number for seat in round_the_table(seats)]
        blinds = blinds_after(last, seats) if last and stakes.missed_blinds and stakes.depth == "actions" else None
        button, choices = (
            session.next_button(order, playing, self.hands_begun, last, blinds),
            map(to_store, coming.choices),
        )
        return ev.HandOpened(
            to_store(coming.game), seats, button, session.rules, stakes, stacks, blinds, coming.stint, tuple(choices)
        )

    @property
    def next_game(self) -> Game:
        return self.session.next_game(self.hands_begun, self.last.hand if self.last else None).game

    def find_game(self, name: str) -> Game:
        return find_game(name, self.session.house_games)

    def choose_game(self, game: Game, origin: Origin) -> None:
        """In a rotation the choice is for the hand being played, so it stands even if that hand is dealt again."""
        self.record(table.GameChosen(to_store(game), self.hands_begun - bool(self.live)), origin)

    def record(self, event: SessionEvent, origin: Origin, session: int | None = None) -> None:
        self.keeper.note_event(session or self.session_id, event)
        self.store.append(session or self.session_id, None, event, origin)
        if isinstance(event, PeopleEvent):
            self.keeper.reload_people()
            self._load_last()

    def begin_hand(self, origin: Origin) -> StoredHand:
        opening = self.next_opening()
        row = self.store.add_hand(self.session_id)
        self.store.append(self.session_id, row.id, opening, origin)
        self.last = self.load(row.id)
        return self.last

    def discard_if_blank(self) -> None:
        """A hand in which nothing has happened does not exist: it holds no seats, no number and no button."""
        if (live := self.live) and live.hand.is_blank:
            self.discard(live)

    def discard(self, live: StoredHand) -> None:
        self._place_chips(live.row, None, {}, Origin.fresh("referee"))
        self.store.discard_hand(live.row.id)
        self._load_last()

    def append(self, stored: StoredHand, events: list[ev.HandEvent], origin: Origin) -> StoredHand:
        added = [Entry(event, origin.author, origin.request) for event in events]
        check_events(stored.entries, added)
        row, entries = stored.row, stored.entries + added
        for event in events:
            self.store.append(row.session, row.id, event, origin)
        changed = replace(stored, entries=entries, hand=replay_hand(entries))
        is_last = self.last is not None and self.last.row.id == row.id
        if not changed.hand.closed and not is_last:
            return self.append(replace(changed, hand=stored.hand), [ev.HandClosed()], replace(origin, author="referee"))
        if (changed.hand.closed or stored.hand.closed) and not all(isinstance(e, ev.HandFlagged) for e in events):
            self._book(stored.hand, changed, origin)
        players = [seat.player for seat in changed.hand.seats.values() if seat.player and seat.dealt_in]
        self.store.index_hand(row.id, changed.hand.flagged, was_corrected(entries), players)
        if is_last:
            self.last = changed
        return changed

    def undoable(self, stored: StoredHand) -> ev.Entry | None:
        """The dealer's latest change that stands. An earlier hand cannot go back to being played."""
        is_last = self.last is not None and self.last.row.id == stored.row.id
        own = [entry for entry in standing(stored.entries) if entry.author == "dealer"]
        staying = ev.HandFlagged if is_last else ev.HandFlagged | ev.HandClosed
        return next((entry for entry in reversed(own) if not isinstance(entry.event, staying)), None)

    def follow_table(self, chips: ev.ChipsSet, origin: Origin) -> None:
        """Passes a change of stakes or stacks on to the hand being played."""
        if self.live and chips != ev.ChipsSet(self.live.hand.stakes, self.live.hand.stacks):
            self.append(self.live, [chips], replace(origin, author="referee"))

    def stacks_are_free(self, row: HandRow) -> bool:
        """Whether a change to this hand's chips could reach the stacks: its night is open, and no later bet is in."""
        live = self.live
        busy = live and live.row.id != row.id and (live.hand.bets or live.hand.pots)
        return row.session == self.session_id and not busy

    def _place_chips(
        self, row: HandRow, booked: dict[int, int] | None, due: dict[int, int] | None, origin: Origin
    ) -> None:
        """Says where a hand's chips lie, if it had moved any. Call it while the books still hold what was `booked`."""
        earlier = self.keeper.state(row.session).stayed.get(row.id)
        if (pushed := earlier.pushed if earlier else booked) is not None:
            placed = place_chips(self.books(row.session), row, pushed, due, self.stacks_are_free(row))
            if placed != earlier and (earlier or placed.pushed is not None):
                self.record(placed, replace(origin, author="referee"), row.session)

    def _book(self, before: Hand, stored: StoredHand, origin: Origin) -> None:
        hand, row, seq, earlier = stored.hand, stored.row, self.store.last_seq(), self.store.lines(stored.row.id)
        ruling = rule(hand)
        lines = ledger_lines(hand, ruling) if hand.closed else []
        booked = chips_in(earlier) or ({} if before.void and before.moves_stacks else None)
        # A hand that goes back to being played gives its chips back, as a void one does, unless they are counted.
        returned = hand.void or (
            not hand.closed and stacks_can_take(self.books(row.session), row, changes(booked or {}, {}))
        )
        self._place_chips(row, booked, chips_in(lines) or ({} if returned else None), origin)
        summary = summarise(hand, ruling)
        if hand.closed:
            self.store.book(row.id, seq, hand_record(hand, ruling), lines)
            self.store.put_summary(row.id, summary)
        else:
            self.store.unbook(row.id)
        if before.closed:
            self.keeper.note_amendment(row)
        else:
            self.keeper.note_booking(row, lines, summary)

    def start_next_session(self, origin: Origin) -> None:
        """The table and the house's habits carry over, but not a stand-in. Results start from nothing."""
        ended, seating = self.session, self.seating
        for seat, place in seating.places.items():
            if place.stand_in:  # it is asked about again
                self.set_seating(self.seating.with_place(seat, replace(place, stand_in=None, sure_at=0)))
        learnt = (player for seat, player in ended.seated.items() if seat in seating.places and not seating.labels)
        unnamed = {player for player in learnt if is_stand_in(self.people.name(player))}
        self.store.start_session(self.simulated)
        self.reload()
        carried: list[SessionEvent] = [
            *([table.HouseGamesSet(ended.house_games)] if ended.house_games else []),
            table.GameChosen(to_store(ended.game)),
            *([table.RotationChosen(ended.rotation)] if ended.rotation else []),
            table.RulesChosen(ended.rules),
            table.StakesChosen(ended.stakes),
            table.BankerChosen(ended.banker),
            table.RoundingChosen(ended.rounding),
            table.ColoursValued(ended.colours),
            *(table.PlayerSeated(player, seat) for seat, player in ended.seated.items() if player not in unnamed),
            *(table.PlayerSatOut(player, True) for player in sorted(ended.sitting_out - unnamed)),
        ]
        for event in carried:
            self.record(event, replace(origin, author="referee"))
