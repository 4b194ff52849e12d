"""What one table's overlay shows: its public state, held back by the stream's delay."""

import threading
import time
from dataclasses import dataclass, replace
from itertools import count
from math import ceil, inf

from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.delay import Clock, DelayLine
from feltwatch_referee.broadcast.face_up import face_up, odds_or_none
from feltwatch_referee.broadcast.hindsight import Hindsight, Scene
from feltwatch_referee.broadcast.hole_cards import HoleCards, Missed
from feltwatch_referee.broadcast.overlay import OverlayState, without_money
from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_referee.broadcast.places import places_in
from feltwatch_referee.broadcast.sample import sample_state, sample_with_a_clock
from feltwatch_referee.venue.settings import Branding, StreamOptions
from feltwatch_referee.views.hand import HandView
from feltwatch_referee.views.public import PublicState
from feltwatch_referee.views.snapshots import Snapshots
from feltwatch_referee.views.tournament import running_late

LONGEST_DELAY = 900  # seconds, which outlasts all but the rarest hand
_BREAK_AFTER = 120  # seconds with no hand, which is longer than any shuffle


@dataclass(frozen=True)
class DelayReport:
    """How the delay is doing. After a start or a longer delay, the stream stands still for `waits` more seconds."""

    waits: int
    missed: list[Missed]


@dataclass(frozen=True)
class _Moment:
    """The public state from one time on. It `is_watched` if the camera could then have followed a hand."""

    state: PublicState
    time: float
    is_watched: bool


class Broadcast:
    """Passes each revision of the public state through the delay, and airs it with hindsight.

    Branding, the look and hiding are never delayed. Each thing that is aired is built once, for all viewers.
    """

    def __init__(self, snapshots: Snapshots, feed: PictureFeed, clock: Clock = time.monotonic) -> None:
        self._snapshots, self._options = snapshots, snapshots.venue.settings.stream
        self._feed, self._clock, self._lock = feed, clock, snapshots.venue.changes.lock
        self._delay_line: DelayLine[_Moment] = DelayLine(clock)
        self.hole_cards = HoleCards(snapshots, clock)
        self._apply(self._options.get())
        self._building, self._builds = threading.Lock(), count()
        self._scene: tuple[object, Scene] | None = None  # with what it was built from
        self._built: dict[str, tuple[Scene, OverlayState]] = {}  # by what differs between viewers
        self._styling: tuple[int, Branding, dict[str, str]] = (0, Branding(), {})  # with the revision that set them
        with self._lock:
            self._hindsight = Hindsight(snapshots.table, snapshots.public())
            snapshots.venue.changes.subscribe(self._on_change)
        feed.hand_on_air = self._hand_on_air

    def _apply(self, options: StreamOptions) -> None:
        self._delay_line.delay, self._applied = options.delay, options
        self._feed.set_delay(self._delay_line.delay)

    def change(self, delay: float | None = None, hidden: bool | None = None, money: bool | None = None) -> None:
        if delay is not None and not 0 <= delay <= LONGEST_DELAY:
            raise InputError(f"the delay is 0 to {LONGEST_DELAY} seconds")
        given = {"delay": delay, "hidden": hidden, "money": money}
        with self._lock:
            options = replace(self._options.get(), **{name: to for name, to in given.items() if to is not None})  # type: ignore[arg-type]
            self._options.set_at_once(options)

    def _on_change(self) -> None:
        state, now, table = self._snapshots.public(), self._clock(), self._snapshots.table
        if (options := self._options.get()) != self._applied:  # any table's page may have changed them
            self._apply(options)
        look = self._snapshots.venue.settings.look.get()
        if (state.show, look) != self._styling[1:]:
            self._styling = (state.revision, state.show, look)
        self._feed.chosen, self._seating = look.get("picture"), table.seating
        is_watching = table.status.camera.state in ("live", "playing") and "unfollowed" not in table.status.troubles
        self._hindsight.note(state, now)
        self._delay_line.put(_Moment(state, now, is_watching and bool(table.last and table.last.hand.deal_seen)))
        with self._building:
            if showing := self._delay_line.get():
                self._hindsight.forget_before(showing[0].state)

    def _on_air(self) -> tuple[_Moment, Scene, float] | None:
        """The moment that is due, what is aired of it, and the seconds since the last hand ended."""
        with self._building:
            if (showing := self._delay_line.get()) is None:
                return None
            (moment, age), hindsight, is_delayed = showing, self._hindsight, self._applied.delay > 0
            source = (moment.state.revision, is_delayed and hindsight.news)
            if self._scene is None or self._scene[0] != source:
                build = hindsight.scene if is_delayed else hindsight.live_scene
                self._scene = (source, build(moment.state, moment.time))
            return moment, self._scene[1], moment.time + age - self._scene[1].ended_at

    def _hand_on_air(self) -> HandView | None:
        return on_air[1].hand if (on_air := self._on_air()) else None

    def _delayed(
        self, moment: _Moment, scene: Scene, held: HandView | None, on_a_break: bool, face_down: bool
    ) -> OverlayState:
        """Its revision changes only if what it shows does, so that no overlay is drawn again for nothing."""
        hand, state, options = held or scene.hand, moment.state, self._applied
        hole_cards = {} if face_down else self.hole_cards.on_air(hand.id)
        kind = f"{'-held' * bool(held)}{'-break' * on_a_break}{'-money' * options.money}-{len(hole_cards)}"
        kind += f"-{options.delay}" * bool(state.tournament) + "-pictured" * bool(self._feed.size)
        source, built = self._built.get(kind, (None, None))
        if built and source is scene:
            return built
        if scene.question and not held:
            hand = replace(hand, odds=odds_or_none(scene.question))
        shown = OverlayState(
            revision=built.revision if built else "",
            hand=face_up(hand, hole_cards) if hole_cards else hand,
            simulated=state.simulated,
            ledger=scene.ledger,
            stakes=state.stakes,
            has_money=state.has_money,
            rerun=() if held else scene.rerun,
            final=state.recap is not None,
            tournament=running_late(state.tournament, options.delay) if state.tournament else None,
            on_a_break=on_a_break,
            places=places_in(self._feed, self._seating),
        )
        shown = shown if options.money else without_money(shown)
        if shown != built:
            shown = replace(shown, revision=f"{state.revision}-{next(self._builds)}{kind}")
        self._built[kind] = (scene, shown)
        return shown

    def state(self, hold: float, sample: bool = False, face_down: bool = False) -> OverlayState:
        """What to show now. A winner stays on screen for `hold` seconds after the hand is over.

        With `face_down` it has none of the cards that players gave from their phones.
        """
        since, branding, look = self._styling
        if self._applied.hidden:
            return OverlayState(f"hidden-{since}", look=look)
        if sample:
            tournament = self._snapshots.public().tournament
            state = sample_with_a_clock() if tournament and tournament.status == "running" else sample_state()
        elif on_air := self._on_air():
            moment, scene, idle = on_air
            is_won = scene.ended and any(seat.share for seat in scene.ended.seats)
            held = scene.ended if is_won and idle < hold else None
            is_resting = moment.state.paused or (moment.is_watched and _BREAK_AFTER <= idle < inf)
            on_a_break = is_resting and not (held or scene.hand.id or moment.state.recap)
            state = self._delayed(moment, scene, held, on_a_break, face_down)
        else:
            state = OverlayState("blank")
        branding = replace(branding, portraits={}) if sample else branding
        return replace(state, revision=f"{state.revision}-{since}", show=branding, look=look)

    def report(self) -> DelayReport:
        return DelayReport(ceil(self._delay_line.stands_still_for()), self.hole_cards.missed())
