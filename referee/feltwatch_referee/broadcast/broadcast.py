"""What one table's overlay shows: its public state, held back by the stream's delay."""

import time
from dataclasses import dataclass, replace
from math import ceil

from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.delay import Clock, DelayLine
from feltwatch_referee.broadcast.face_up import face_up
from feltwatch_referee.broadcast.hole_cards import HoleCards, Missed
from feltwatch_referee.broadcast.overlay import OverlayState, without_money
from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_referee.broadcast.sample import sample_state, sample_with_a_clock
from feltwatch_referee.venue.settings import Branding, StreamOptions
from feltwatch_referee.views.public import PublicState
from feltwatch_referee.views.snapshots import Snapshots
from feltwatch_referee.views.tournament import running_late

LONGEST_DELAY = 900  # seconds, which outlasts all but the rarest hand


@dataclass(frozen=True)
class DelayReport:
    """How the delay is doing. After a start or a longer delay, the stream stands still for `waits` more seconds."""

    waits: int
    missed: list[Missed]


@dataclass(frozen=True)
class _Moment:
    """The public state at one time. `since_win` is the seconds since a hand was won, if no other has begun."""

    state: PublicState
    since_win: float | None


class Broadcast:
    """Passes each revision of the public state through the delay. Branding and hiding are never delayed."""

    def __init__(self, snapshots: Snapshots, feed: PictureFeed, clock: Clock = time.monotonic) -> None:
        self._snapshots, self._options = snapshots, snapshots.venue.settings.stream
        self._feed, self._clock, self._lock = feed, clock, snapshots.venue.changes.lock
        self._delay_line: DelayLine[_Moment] = DelayLine(clock)
        self.hole_cards = HoleCards(snapshots, clock)
        self._apply(self._options.get())
        last = snapshots.public().last_hand
        self._ended_hand = (last.id if last else None) or 0  # the id up to which hands are known to be over
        self._ended_at: float | None = None  # when that hand ended, if it was seen to
        self._built = OverlayState("")
        self._branding = (0, Branding())  # the revision at which it was set, and its value
        snapshots.venue.changes.subscribe(self._on_change)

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
        state, now = self._snapshots.public(), self._clock()
        if (options := self._options.get()) != self._applied:  # any table's page may have changed them
            self._apply(options)
        if state.show != self._branding[1]:
            self._branding = (state.revision, state.show)
        self._delay_line.put(_Moment(state, self._since_win(state, now)))

    def _since_win(self, state: PublicState, now: float) -> float | None:
        """An earlier hand is the last one again after a misdeal, or when a table is reopened. It is not shown again."""
        last = state.last_hand
        if state.hand.id:
            self._ended_hand, self._ended_at = state.hand.id - 1, None
        elif last and last.id and last.id > self._ended_hand:
            self._ended_hand, self._ended_at = last.id, now
        is_won = last and last.id == self._ended_hand and any(seat.share for seat in last.seats)
        return now - self._ended_at if is_won and self._ended_at is not None else None

    def _delayed(self, state: PublicState, holds_winner: bool, face_down: bool) -> OverlayState:
        hand = state.last_hand if holds_winner else state.hand
        hole_cards = self.hole_cards.on_air(hand.id) if hand and not face_down else {}
        revision = f"{state.revision}{'-held' * holds_winner}{'-money' * self._applied.money}-{len(hole_cards)}"
        revision += f"-{self._applied.delay}" * bool(state.tournament)
        if (built := self._built).revision == revision:
            return built
        shown = OverlayState(
            revision=revision,
            hand=face_up(hand, hole_cards) if hand and hole_cards else hand,
            simulated=state.simulated,
            ledger=state.ledger,
            stakes=state.stakes,
            has_money=state.has_money,
            rerun=() if holds_winner else state.rerun,
            final=state.recap is not None,
            tournament=running_late(state.tournament, self._applied.delay) if state.tournament else None,
        )
        self._built = built = shown if self._applied.money else without_money(shown)
        return built

    def state(self, hold: float, sample: bool = False, face_down: bool = False) -> OverlayState:
        """What to show now. A winner stays on screen for `hold` seconds after the hand is over.

        With `face_down` it has none of the cards that players gave from their phones.
        """
        if self._applied.hidden:
            return OverlayState("hidden")
        if sample:
            tournament = self._snapshots.public().tournament
            state = sample_with_a_clock() if tournament and tournament.status == "running" else sample_state()
        elif showing := self._delay_line.get():
            moment, age = showing
            holds_winner = moment.since_win is not None and moment.since_win + age < hold
            state = self._delayed(moment.state, holds_winner, face_down)
        else:
            state = OverlayState("blank")
        since, branding = self._branding
        branding = replace(branding, portraits={}) if sample else branding
        return replace(state, revision=f"{state.revision}-{since}", show=branding)

    def report(self) -> DelayReport:
        return DelayReport(ceil(self._delay_line.stands_still_for()), self.hole_cards.missed())
