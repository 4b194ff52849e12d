"""An earlier moment at the table, as it is now known to have been."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.people import People
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.books.naming import seat_with
from feltwatch_referee.broadcast.scores import Scores, change_between, corrected_standings
from feltwatch_referee.broadcast.timeline import Timeline
from feltwatch_referee.storage.store import HandRow
from feltwatch_referee.table.table import Table
from feltwatch_referee.views.hand import HandView, dealer_hand
from feltwatch_referee.views.odds import OddsQuestion, odds_question
from feltwatch_referee.views.public import PublicState, public_hand
from feltwatch_referee.views.rerun import rerun
from feltwatch_referee.views.standings import Standing


@dataclass(frozen=True)
class Scene:
    """What is on air at one moment. Between hands, `hand` is the one to come.

    The hand that has just `ended` did so at the time `ended_at`. The odds of `question` are yet to be worked out.
    """

    hand: HandView
    ledger: Sequence[Standing]
    rerun: Sequence[HandView] = ()
    ended: HandView | None = None
    ended_at: float = -inf
    question: OddsQuestion | None = None


@dataclass
class _Followed:
    """A hand that is on air, or is waiting to be.

    `bookings` are what it did to the standings, by revision. A hand that turns out not to have been one is replaced by
    the table between hands, which is aired `instead`. `headline` is the result that viewers have been given.
    """

    row: HandRow
    timeline: Timeline
    stacks: dict[int, Estimate] = field(default_factory=dict)
    bookings: dict[int, Scores] = field(default_factory=dict)
    closed_at: float = -inf
    instead: PublicState | None = None
    headline: str = ""

    def air(self, revision: int, people: People) -> Hand:
        hand = self.timeline.air(revision)
        hand.seats = {
            n: seat_with(seat, seat.player, people) if seat.player else seat for n, seat in hand.seats.items()
        }
        hand.derived.clear()
        return hand

    def _stands(self, view: HandView) -> bool:
        """Whether nothing that has been learnt since puts the view's winner or leader in doubt."""
        latest = self.timeline.latest
        if view.headline == self.headline and not latest.closed:
            return True
        shares, ruling = {seat.number: seat.share for seat in view.seats if seat.share}, rule(latest)
        return shares == ruling.shares if shares else not ruling.problems

    def view(self, hand: Hand) -> HandView:
        view = dealer_hand(hand, self.row.number, self.row, self.stacks)
        if view.headline and not hand.closed and not self._stands(view):
            view = dealer_hand(hand, self.row.number, self.row, self.stacks, withholds_result=True)
        self.headline = view.headline
        return public_hand(view)


class Hindsight:
    """Follows each of a table's hands until it has been aired. `news` counts what has been learnt about them.

    It has a lock of its own, so that no viewer waits for the camera.
    """

    def __init__(self, table: Table, state: PublicState) -> None:
        self._table, self._lock = table, threading.Lock()
        self._hands: dict[int, _Followed] = {}
        self._before = self._between = state
        self._seq, self._people = state.seq, table.books.people
        self._newest = table.last.row.id if table.last else 0  # up to which a closed hand is an old one
        self._hand_aired_at = -inf  # when a hand was last on air in play
        self.news = 0

    def note(self, state: PublicState, now: float) -> None:
        """Takes each revision as it is made, under the venue's lock."""
        table, last = self._table, self._table.last
        with self._lock:
            changed = table.changes.store.hands_changed(self._seq)
            self._between = self._between if state.hand.id else state
            if last and last.row.id not in self._hands and (table.live or last.row.id > self._newest):
                self._hands[last.row.id] = _Followed(last.row, Timeline(state.revision, last.hand))
                self._newest = max(self._newest, last.row.id)
                changed.add(last.row.id)
            for id, followed in self._hands.items():
                may_be_gone = not (followed.timeline.latest.closed or (last and last.row.id == id))
                if followed.instead is None and (id in changed or (may_be_gone and self._is_discarded(id))):
                    self._update(followed, last, state, now)
            if changed or state.seq != self._seq or table.books.people is not self._people:
                for followed in self._hands.values():
                    followed.stacks = table.books.estimated_stacks(followed.timeline.latest, followed.row)
                self.news += 1
            self._before, self._seq, self._people = state, state.seq, table.books.people

    def _is_discarded(self, hand: int) -> bool:
        return self._table.changes.store.hand(hand).number < 0

    def _update(self, followed: _Followed, last: StoredHand | None, state: PublicState, now: float) -> None:
        id, timeline = followed.row.id, followed.timeline
        was_closed = timeline.latest.closed and timeline.began < state.revision
        if self._is_discarded(id):
            followed.instead = self._between
        else:
            timeline.add(state.revision, (last if last and last.row.id == id else self._table.hands.load(id)).hand)
        if timeline.latest.closed and not was_closed:
            followed.closed_at = now
        if (was_closed or timeline.latest.closed) and state.session == self._before.session:
            followed.bookings[state.revision] = change_between(self._before.ledger, state.ledger)
        self.news += 1

    def forget_before(self, state: PublicState) -> None:
        """Lets go of all that neither this moment nor a later one needs."""
        with self._lock:
            # The hand before the latest is needed too, in case the latest turns out to be false.
            needed = {*sorted(self._begun(state.revision))[-2:], state.hand.id, state.last_hand and state.last_hand.id}
            for id, followed in list(self._hands.items()):
                followed.timeline.forget_before(state.revision)
                gone_at = followed.instead.revision if followed.instead else 0
                if id not in needed and max(followed.timeline.changed, gone_at) < state.revision:
                    del self._hands[id]

    def _begun(self, revision: int) -> dict[int, _Followed]:
        return {id: hand for id, hand in self._hands.items() if hand.timeline.began <= revision and not hand.instead}

    def _followed(self, hand: HandView | None, revision: int) -> _Followed | None:
        followed = self._hands.get(hand.id or 0) if hand else None
        return followed if followed and followed.timeline.began <= revision else None

    def _without_false_hands(self, state: PublicState) -> PublicState:
        revision = state.revision
        while (hand := self._followed(state.last_hand or state.hand, revision)) and hand.instead:
            if hand.instead is state:
                break
            state = hand.instead
        return state

    def _named(self, hand: HandView) -> HandView:
        name = self._people.name
        return replace(hand, seats=[replace(s, name=name(s.player)) if s.player else s for s in hand.seats])

    def _standings(self, state: PublicState, aired: dict[int, Hand]) -> list[Standing]:
        """A hand counts from when it ends on air, and for what it is now known to be worth."""
        change = Scores()
        for id, followed in self._hands.items():
            has_ended = id in aired and aired[id].closed
            for revision, booking in followed.bookings.items():
                if has_ended and revision > state.revision:
                    change.update(booking)
                elif not has_ended and revision <= state.revision:
                    change.subtract(booking)
        return corrected_standings(state.ledger, change, self._people)

    def _rerun(self, state: PublicState, aired: dict[int, Hand]) -> Sequence[HandView]:
        """The last showdown as it is now known, which need not be the hand that was taken for it at the time."""
        for id in sorted(aired, reverse=True):
            if aired[id].closed and (view := self._hands[id].view(aired[id])).status == "ruled":
                return rerun(view) if self._hands[id].row.session == state.session else ()
        return () if state.rerun and state.rerun[0].id in self._hands else state.rerun

    def scene(self, state: PublicState, time: float) -> Scene:
        """What to air for a state of that time. No call is for an earlier one than the last."""
        with self._lock:
            revision, table = state.revision, self._without_false_hands(state)
            begun = self._begun(revision)
            aired = {id: followed.air(revision, self._people) for id, followed in begun.items()}
            ledger = self._standings(state, aired)
            id = table.hand.id or (table.last_hand and table.last_hand.id) or 0
            if id in aired and not aired[id].closed:
                self._hand_aired_at = time
                return Scene(begun[id].view(aired[id]), ledger, question=odds_question(aired[id]))
            if id not in aired:
                return Scene(self._named(table.hand), ledger, () if table.hand.id else self._rerun(table, aired))
            ended, coming = begun[id].view(aired[id]), self._named((self._between if table.hand.id else table).hand)
            ended_at = min(time, begun[id].closed_at)
            is_latest = ended_at >= self._hand_aired_at
            return Scene(coming, ledger, self._rerun(table, aired), ended if is_latest else None, ended_at)

    def live_scene(self, state: PublicState, time: float) -> Scene:
        """With no delay there is no hindsight, and the public views are aired as they are."""
        with self._lock:
            if state.hand.id:
                self._hand_aired_at = time
            followed = self._followed(state.last_hand, state.revision)
            if followed is None or followed.closed_at < self._hand_aired_at:
                return Scene(state.hand, state.ledger, state.rerun, None, followed.closed_at if followed else -inf)
            return Scene(state.hand, state.ledger, state.rerun, state.last_hand, followed.closed_at)
