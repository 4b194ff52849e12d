"""The overlay's view of the night: public, delayed, and never an old hand's."""

import time
from dataclasses import dataclass, replace

from feltwatch_engine.chips.stakes import Posts, Stakes
from feltwatch_engine.errors import InputError
from feltwatch_referee.referee import Referee
from feltwatch_referee.streaming.delay import Clock, DelayLine
from feltwatch_referee.streaming.picture import PictureFeed
from feltwatch_referee.wire.hand import BettingView, HandView, SeatChips
from feltwatch_referee.wire.state import OverlayState, PublicState, Standing, StreamOptions

LONGEST_DELAY = 120  # seconds; the delayed picture is held in memory


@dataclass(frozen=True)
class _Moment:
    """The public state at one time. `since_sweep` is None unless a hand was seen to be won and no other has begun."""

    state: PublicState
    since_sweep: float | None


def overlay_state(state: PublicState, holding: bool = False) -> OverlayState:
    """While `holding`, it still shows the hand that was just swept."""
    revision, hand = f"{state.revision}{'-held' * holding}", state.last_hand if holding else state.hand
    return OverlayState(revision, hand, False, state.simulated, state.ledger, state.stakes, state.has_money)


def _hand_without_money(hand: HandView) -> HandView:
    return replace(
        hand,
        seats=[
            replace(seat, chips=SeatChips(None, 0, all_in=seat.chips.all_in, to_act=seat.chips.to_act))
            for seat in hand.seats
        ],
        stakes=Stakes(hand.stakes.depth),
        posts=Posts(),
        betting=BettingView("", hand.betting.limit, 0, [], []) if hand.betting else None,
        split=[],
    )


def without_money(state: OverlayState) -> OverlayState:
    """The same with no amount anywhere. The standings go by points, or their order would say who is losing."""
    rows = [Standing(row.player, row.name, row.points, row.hands) for row in state.ledger]
    return replace(
        state,
        revision=f"{state.revision}-no-money",
        hand=_hand_without_money(state.hand) if state.hand else None,
        ledger=sorted(rows, key=lambda row: (-row.points, row.player)),
        stakes=Stakes(state.stakes.depth),
        has_money=False,
    )


class Broadcast:
    """Passes each revision of the public state through the delay."""

    def __init__(self, referee: Referee, feed: PictureFeed, clock: Clock = time.monotonic) -> None:
        self._snapshots, self._options = referee.snapshots, referee.settings.stream
        self._feed, self._clock = feed, clock
        self._line: DelayLine[_Moment] = DelayLine(clock)
        self._apply()
        last = referee.snapshots.public().last_hand
        self._swept: tuple[int | None, float | None] = (last.id if last else None, None)
        referee.changes.subscribe(self._note)

    def _apply(self) -> None:
        saved = self._options.get()
        self._line.delay, self._hidden = saved.delay, saved.hidden
        self._money = saved.money
        self._feed.set_delay(self._line.delay)

    def change(self, delay: float | None = None, hidden: bool | None = None, money: bool | None = None) -> None:
        if delay is not None and not 0 <= delay <= LONGEST_DELAY:
            raise InputError(f"the delay is 0 to {LONGEST_DELAY} seconds")
        saved = self._options.get()
        delay, hidden = saved.delay if delay is None else delay, saved.hidden if hidden is None else hidden
        self._options.set(StreamOptions(delay, hidden, saved.money if money is None else money))
        self._apply()

    def _note(self) -> None:
        state, now = self._snapshots.public(), self._clock()
        last = state.last_hand
        if (hand := last.id if last else None) != self._swept[0]:
            self._swept = (hand, now)
        won = last and any(seat.share for seat in last.seats)
        self._line.put(_Moment(state, now - self._swept[1] if won and self._swept[1] is not None else None))

    def state(self, hold: float) -> OverlayState:
        """What to show now. A winner stays `hold` seconds after the sweep. Hiding anything is never delayed."""
        if self._hidden or (showing := self._line.get()) is None:
            return OverlayState("blank")
        moment, age = showing
        state = overlay_state(moment.state, holding=moment.since_sweep is not None and moment.since_sweep + age < hold)
        return state if self._money else without_money(state)
