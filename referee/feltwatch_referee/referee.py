"""The one door to the night: a single lock checks, appends and publishes for camera and dealer alike."""

import shutil
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

from feltwatch_engine.cards import Card
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.session import GameChosen, RulesChosen
from feltwatch_referee.actions.commands import carry_out, parse_command
from feltwatch_referee.actions.table import LONGEST_NAME, seat_player
from feltwatch_referee.evidence.keeper import PictureKeeper
from feltwatch_referee.evidence.steps import Evidence
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.records import was_corrected
from feltwatch_referee.storage import database
from feltwatch_referee.storage.store import Json, Origin, Search, Store
from feltwatch_referee.views import state as snapshot
from feltwatch_referee.views.ledger import ledger_view, tonights_ledger
from feltwatch_referee.views.odds import BackgroundOdds
from feltwatch_referee.watching.recorder import Recorder
from feltwatch_referee.watching.unfollowed import UNFOLLOWED, Unfollowed, explanation
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.layout.zones import BOARD_ZONE, Layout
from feltwatch_vision.tracking.tracker import Scan, ZoneState
from feltwatch_vision.types import Picture

Setting = Literal["model", "flipped", "stream", "keys", "controls", "table_look"]
_ROOM_FOR_PICTURES = 200_000_000  # bytes; below this, what is left of the disk is kept for results


class NotSaved(InputError):
    """The disk refused a change."""


def _host() -> Origin:
    return Origin("dealer", uuid.uuid4().hex)


class Referee:
    def __init__(self, folder: Path | None, simulated: bool = False, keeps_pictures: bool = True) -> None:
        self.folder, self.simulated = folder, simulated
        self.saves = 0
        with ExitStack() as opening:
            self._store = Store(opening.enter_context(database.writing(folder)))
            try:
                self._journal = Journal(self._store)
            except sqlite3.Error as error:
                raise InputError(f"cannot keep data in {folder}: {database.explain(error)}") from None
            self._opened = opening.pop_all()
        self._keeper = PictureKeeper(self._store, lambda: keeps_pictures and self._disk_has_room())
        self._lock = threading.RLock()
        self._recorder: Recorder | None = None
        self._status: Json = {"paused": False, "troubles": {}, "camera": {"state": "none", "text": "No camera"}}
        self._disregarded: list[Card] = []
        self._views: dict[str, Json] = {}
        self._listeners: list[Callable[[], None]] = []
        self._odds = BackgroundOdds(self._publish)
        # Starting from the clock keeps a page left open across a restart from taking new state for old.
        self.revision = time.time_ns() // 1_000_000

    def close(self) -> None:
        with self._lock:
            self._listeners = []
        self._odds.close()
        with self._lock:
            self._opened.close()

    def subscribe(self, listener: Callable[[], None]) -> None:
        """Calls `listener` now and after every change, with the lock held."""
        with self._lock:
            self._listeners.append(listener)
            listener()

    def _publish(self) -> None:
        with self._lock:
            self.revision += 1
            self._views = {}
            for listener in self._listeners:
                listener()

    @contextmanager
    def _change(self) -> Iterator[None]:
        with self._lock:
            try:
                with self._store.transaction():
                    yield
            except BaseException as error:
                self._journal.reload()
                if not isinstance(error, sqlite3.Error):
                    raise
                cause = database.explain(error)
                self.report_trouble("saving", f"Nothing is being saved: {cause}. What was saved before is kept.")
                raise NotSaved(f"that could not be saved, and nothing changed: {cause}") from None
            self.saves += 1
            self._set_trouble("saving", None)
            self._publish()

    def _disk_has_room(self) -> bool:
        """Asked within a change, which will publish the answer."""
        has_room = not self.folder or shutil.disk_usage(self.folder).free > _ROOM_FOR_PICTURES
        warning = "The disk is nearly full, so no pictures are being kept. Free some space, or run `feltwatch prune`."
        self._set_trouble("disk", None if has_room else warning)
        return has_room

    def _set_trouble(self, topic: str, text: str | None) -> None:
        self._status["troubles"] = {k: v for k, v in (self._status["troubles"] | {topic: text}).items() if v}

    def has_trouble(self, topic: str) -> bool:
        return topic in self._status["troubles"]

    def report_trouble(self, topic: str, text: str | None) -> None:
        """Something for the host to put right; None when it is over."""
        with self._lock:
            if self._status["troubles"].get(topic) != text:
                self._set_trouble(topic, text)
                self._publish()

    def act(self, data: object, device: str | None = None) -> None:
        """Carries out one request from the dealer. Repeating a request changes nothing."""
        command, journal = parse_command(data), self._journal
        with self._change():
            if self._store.claim_request(command.request):
                live, begun = journal.live, journal.hands_played
                carry_out(journal, command, device)
                if journal.last and (live or journal.hands_played > begun):
                    self._keeper.dealer_changed(live, journal.last)

    def observe(self, view: Scan, picture: Picture) -> None:
        with self._lock:
            if view.states and not self._status["paused"]:
                self._keeper.look((view, picture))
                recorder = self._recorder or Recorder(self._journal, self._keeper, self._change, self._disregarded)
                self._recorder = recorder
                with suppress(NotSaved):  # the host has been told, and the next frame tries again
                    recorder.see(view)
                if view.states[BOARD_ZONE] is ZoneState.EMPTY and not view.cards:
                    self._disregarded = []
                self._report_unfollowed()

    @property
    def unfollowed(self) -> Unfollowed | None:
        """Why the cards in sight make no hand."""
        return self._recorder.unfollowed.now if self._recorder else None

    def _report_unfollowed(self) -> None:
        found = self.unfollowed
        self.report_trouble(UNFOLLOWED, explanation(found.reason) if found and found.lasting else None)

    def restart_watching(self) -> None:
        """The next frame does not follow on from the last."""
        with self._lock:
            self._recorder = None
            self._keeper.look(None)
            self._report_unfollowed()

    def disregard(self, cards: list[Card]) -> None:
        """These cards were laid out to test the camera: they are no hand, even if one has been opened on them."""
        with self._change():
            if live := self._journal.live:
                self._journal.append(live, [ev.HandVoided()], _host())
            self._recorder, self._disregarded = None, cards

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._status["paused"] = paused
            self.restart_watching()
            self._publish()

    def report_camera(self, state: str, text: str) -> None:
        with self._lock:
            if state not in ("live", "playing"):
                self._keeper.look(None)
            if self._status["camera"] != {"state": state, "text": text}:
                self._status["camera"] = {"state": state, "text": text}
                self._publish()

    @property
    def layout(self) -> Layout | None:
        return self._journal.layout

    @property
    def playing(self) -> bool:
        return self._journal.live is not None

    @property
    def hands_begun(self) -> int:
        return self._journal.hands_played

    def table(self) -> ev.HandOpened:
        """The game, seats, button and rules that the next hand would begin with."""
        with self._lock:
            return self._journal.next_opening()

    def set_layout(self, layout: Layout, fill_seats: bool = False) -> None:
        """`fill_seats` gives an empty table a player for each zone, named after it."""
        with self._change():
            self._store.set_setting("layout", layout.to_json())
            self._journal.layout, self._recorder = layout, None
            if fill_seats and not self._journal.session.seated:
                for number, seat in enumerate(layout.seats, 1):
                    seat_player(self._journal, seat.name[:LONGEST_NAME], number, _host())

    def set_game(self, game: Game | None, rules: ev.HouseRules | None = None) -> None:
        """For the hands to come. Unlike the dealer's change, it allows more seats than the game can deal in."""
        with self._change():
            if game:
                self._journal.record(GameChosen(game.key), _host())
            if rules:
                self._journal.record(RulesChosen(rules), _host())

    def claim_for_demo(self) -> bool:
        """False if the folder is in real use: simulated hands must never reach a real ledger."""
        with self._change():
            if self._store.last_seq() == 0 and not self.layout and not self._store.setting("source"):
                self._store.set_setting("demo", True)
            return bool(self._store.setting("demo"))

    def remember_source(self, choice: SourceChoice | None) -> None:
        with self._change():
            self._store.set_setting("source", choice and {"choice": asdict(choice), "since": self._store.last_seq()})
            if self._journal.live is None:
                self._store.set_setting("table_look", None)

    def remembered_source(self) -> tuple[SourceChoice | None, float]:
        """The source, and how far into it the referee has got."""
        with self._lock:
            saved = self._store.setting("source")
            return (
                (SourceChoice(**saved["choice"]), self._store.last_frame_time(saved["since"])) if saved else (None, 0)
            )

    def setting(self, name: Setting) -> Any:
        with self._lock:
            return self._store.setting(name)

    def set_setting(self, name: Setting, value: object) -> None:
        with self._change():
            self._store.set_setting(name, value)

    def note_table_colours(self, look: list[int] | None) -> None:
        with suppress(NotSaved):
            self.set_setting("table_look", look)

    def end_of_film(self, seconds: float) -> list[str] | None:
        """Closes the hand in play, and gives the questions that were open on it. None if no hand was in play."""
        with self._change():
            if (live := self._journal.live) is None:
                return None
            questions = [problem.text for problem in find_problems(live.hand)]
            self._journal.append(live, [ev.HandClosed()], Origin("camera", uuid.uuid4().hex, seconds))
            return questions

    def _stamped(self, view: Json) -> Json:
        return {"revision": self.revision, "seq": self._store.last_seq(), "simulated": self.simulated, **view}

    def _shared(self, name: str, build: Callable[[], Json]) -> Json:
        """Built once a revision, however many pages ask."""
        with self._lock:
            if name not in self._views:
                self._views[name] = self._stamped(build())
            return self._views[name]

    def snapshot(self, for_dealer: bool) -> Json:
        def build() -> Json:
            view = (snapshot.dealer_view if for_dealer else snapshot.public_view)(self._journal, self._status)
            live = self._journal.live
            view["hand"]["odds"] = live and self._odds.look_up(live.hand)
            return view

        return self._shared("dealer" if for_dealer else "public", build)

    def hand_snapshot(self, hand: int) -> Json:
        with self._lock:
            return self._stamped(snapshot.amending_view(self._journal, self._status, hand))

    def finished_hands(self, session: int | None = None) -> list[Json]:
        with self._lock:
            return self._store.records(session or self._journal.session_id)

    def history(self, search: Search, every_session: bool = False) -> Json:
        with self._lock:
            session = None if every_session else search.session or self._journal.session_id
            return self._stamped(snapshot.history_view(self._journal, replace(search, session=session)))

    def ledger(self, session: int | None = None) -> Json:
        with self._lock:
            return self._stamped(ledger_view(self._journal, session))

    def public_ledger(self) -> Json:
        return self._shared("ledger", lambda: tonights_ledger(self._journal, time.time()))

    def stored_hands(self, session: int) -> list[tuple[StoredHand, Json]]:
        """Each finished hand, with its record as booked."""
        with self._lock:
            self._journal.books(session)  # refuses an unknown session
            return [(self._journal.load(record["id"]), record) for record in self._store.records(session)]

    def stored_hand(self, hand: int) -> tuple[StoredHand, Json]:
        with self._lock:
            stored = self._journal.load(hand)
            if record := self._store.record(hand):
                return stored, record
            raise InputError(f"hand {stored.row.number} is still being played")

    def evidence(self, hand: int) -> Evidence:
        with self._lock:
            stored, pictures = self._journal.load(hand), self._store.album.of_hand(hand)
            return Evidence(
                stored.row, self._store.log(hand), pictures, stored.hand.flagged, was_corrected(stored.entries)
            )

    def picture(self, picture: int) -> bytes | None:
        with self._lock:
            return self._store.album.jpeg(picture)
