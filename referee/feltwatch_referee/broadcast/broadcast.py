"""The overlay's view of the night: public, delayed, and never an old hand's."""

import time
from dataclasses import dataclass, replace
from math import ceil

from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.delay import Clock, DelayLine
from feltwatch_referee.broadcast.face_up import face_up
from feltwatch_referee.broadcast.hole_cards import HoleCards, Missed
from feltwatch_referee.broadcast.overlay import OverlayState, without_money
from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_referee.broadcast.sample import sample_state
from feltwatch_referee.venue.settings import Branding, StreamOptions
from feltwatch_referee.views.public import PublicState
from feltwatch_referee.views.snapshots import Snapshots

LONGEST_DELAY = 900  # seconds, which outlasts all but the rarest hand


@dataclass(frozen=True)
class DelayReport:
    """How the delay is doing. The stream stands still for `waits` more seconds, after a start or a longer delay."""

    waits: int
    missed: list[Missed]


@dataclass(frozen=True)
class _Moment:
    """The public state at one time. `since_sweep` is None unless a hand was seen to be won and no other has begun."""

    state: PublicState
    since_sweep: float | None


class Broadcast:
    """Passes each revision of the public state through the delay. Branding and hiding are never delayed."""

    def __init__(self, snapshots: Snapshots, feed: PictureFeed, clock: Clock = time.monotonic) -> None:
        self._snapshots, self._options = snapshots, snapshots.venue.settings.stream
        self._feed, self._clock, self._lock = feed, clock, snapshots.venue.changes.lock
        self._line: DelayLine[_Moment] = DelayLine(clock)
        self.hole_cards = HoleCards(snapshots, clock)
        self._apply(self._options.get())
        last = snapshots.public().last_hand
        self._swept: tuple[int | None, float | None] = (last.id if last else None, None)
        self._built = OverlayState("")
        self._branding = (0, Branding())  # and the revision at which it was set
        snapshots.venue.changes.subscribe(self._note)

    def _apply(self, options: StreamOptions) -> None:
        self._line.delay, self._applied = options.delay, options
        self._feed.set_delay(self._line.delay)

    def change(self, delay: float | None = None, hidden: bool | None = None, money: bool | None = None) -> None:
        if delay is not None and not 0 <= delay <= LONGEST_DELAY:
            raise InputError(f"the delay is 0 to {LONGEST_DELAY} seconds")
        given = {"delay": delay, "hidden": hidden, "money": money}
        with self._lock:
            options = replace(self._options.get(), **{name: to for name, to in given.items() if to is not None})  # type: ignore[arg-type]
            self._options.set_at_once(options)

    def _note(self) -> None:
        state, now = self._snapshots.public(), self._clock()
        if self._options.get() != self._applied:  # at any table's page
            self._apply(self._options.get())
        last = state.last_hand
        if (hand := last.id if last else None) != self._swept[0]:
            self._swept = (hand, now)
        if state.show != self._branding[1]:
            self._branding = (state.revision, state.show)
        won = last and any(seat.share for seat in last.seats)
        self._line.put(_Moment(state, now - self._swept[1] if won and self._swept[1] is not None else None))

    def _delayed(self, moment: _Moment, holding: bool) -> OverlayState:
        state, hand = moment.state, moment.state.last_hand if holding else moment.state.hand
        hole_cards = self.hole_cards.on_air(hand.id) if hand else {}
        revision = f"{state.revision}{'-held' * holding}{'-money' * self._applied.money}-{len(hole_cards)}"
        if (built := self._built).revision == revision:
            return built
        shown = OverlayState(
            revision=revision,
            hand=face_up(hand, hole_cards) if hand and hole_cards else hand,
            simulated=state.simulated,
            ledger=state.ledger,
            stakes=state.stakes,
            has_money=state.has_money,
            rerun=() if holding else state.rerun,
            final=state.recap is not None,
        )
        self._built = built = shown if self._applied.money else without_money(shown)
        return built

    def state(self, hold: float, sample: bool = False) -> OverlayState:
        """What to show now. A winner stays `hold` seconds after the sweep."""
        if self._applied.hidden:
            return OverlayState("hidden")
        if sample:
            state = sample_state()
        elif showing := self._line.get():
            moment, age = showing
            state = self._delayed(moment, holding=moment.since_sweep is not None and moment.since_sweep + age < hold)
        else:
            state = OverlayState("blank")
        since, show = self._branding
        show = replace(show, portraits={}) if sample else show
        return replace(state, revision=f"{state.revision}-{since}", show=show)

    def report(self) -> DelayReport:
        return DelayReport(ceil(self._line.stands_still_for()), self.hole_cards.missed())
