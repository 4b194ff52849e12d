"""The pages' door to the referee."""

import time
from dataclasses import replace

from feltwatch_referee.exchange.ohh_export import why_no_ohh
from feltwatch_referee.exchange.phh_export import why_no_phh
from feltwatch_referee.storage.store import Search
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.venue.changes import Changes
from feltwatch_referee.venue.settings import Settings, Show
from feltwatch_referee.venue.status import Status
from feltwatch_referee.views.hand import DealerHand, HandView
from feltwatch_referee.views.history import HasClip, HistoryView, history_view
from feltwatch_referee.views.ledger import (
    DealerLedger,
    MovementView,
    PublicLedger,
    dealer_ledger,
    movements,
    public_ledger,
)
from feltwatch_referee.views.odds import BackgroundOdds
from feltwatch_referee.views.public import PublicState, public_hand, public_table
from feltwatch_referee.views.rerun import rerun
from feltwatch_referee.views.season import PersonView, SeasonView, people_view, recap, season_view
from feltwatch_referee.views.standings import Snapshot, cash_box, session_for_viewers, standings
from feltwatch_referee.views.state import DealerState, dealer_state, stored_view


class Snapshots:
    """Builds each page's view of the current revision. Those that many pages poll are built once."""

    def __init__(
        self, changes: Changes, journal: Journal, status: Status, settings: Settings, has_clip: HasClip
    ) -> None:
        self._has_clip = has_clip
        self._changes, self._journal, self._status, self._settings = changes, journal, status, settings
        self._odds = BackgroundOdds(changes.publish)
        self._last_rerun: tuple[object, list[HandView]] = (None, [])
        changes.subscribe(self._forget)
        self.people()  # sums every night now, so that no page waits for that

    def close(self) -> None:
        self._odds.close()

    def _forget(self) -> None:
        self._dealer: DealerState | None = None
        self._public: PublicState | None = None
        self._public_ledger: PublicLedger | None = None

    def _snapshot(self, session: int | None = None) -> Snapshot:
        journal, session = self._journal, session or self._journal.session_id
        books, seq = journal.books(session), journal.store.last_seq()
        return Snapshot(
            revision=self._changes.revision,
            seq=seq,
            simulated=journal.keeper.row(session).simulated,
            session=session,
            ledger=standings(journal, books),
            stakes=books.session.stakes,
            has_money=books.has_money,
            cash_box=cash_box(journal, books),
        )

    def _showing(self, hand: DealerHand | None, session: int | None = None) -> DealerState:
        return dealer_state(self._snapshot(session), self._journal, self._status, self._settings.stream.get(), hand)

    def dealer(self) -> DealerState:
        if built := self._dealer:  # with no lock, so that no page waits for the camera
            return built
        with self._changes.lock:
            if self._dealer is None:
                live = self._journal.live
                hand = replace(stored_view(self._journal, live), odds=self._odds.look_up(live.hand)) if live else None
                self._dealer = self._showing(hand)
            return self._dealer

    def public(self) -> PublicState:
        if built := self._public:
            return built
        with self._changes.lock:
            if self._public is None:
                table, shown = public_table(self.dealer()), session_for_viewers(self._journal, time.time())
                is_over = shown != table.session
                self._public = PublicState(
                    **vars(table) | (vars(self._snapshot(shown)) if is_over else {}),
                    show=self._show(),
                    rerun=[] if table.hand.id else self._rerun(shown),
                    recap=recap(self._journal, shown) if is_over else None,
                )
            return self._public

    def _show(self) -> Show:
        """A person's picture goes with each of their records."""
        show, people = self._settings.show.get(), self._journal.people
        portraits = {record: name for player, name in show.portraits.items() for record in people.records(player)}
        return replace(show, portraits=portraits)

    def _rerun(self, session: int) -> list[HandView]:
        record = self._journal.store.last_showdown(session)
        if self._last_rerun[0] != (known := (record, len(self._journal.people.changes))):
            stored = self._journal.load(record["id"]) if record else None
            self._last_rerun = (known, rerun(public_hand(stored_view(self._journal, stored))) if stored else [])
        return self._last_rerun[1]

    def amending(self, hand: int) -> DealerState:
        """The dealer's screen for one stored hand, with its own session's standings."""
        with self._changes.lock:
            stored = self._journal.load(hand)
            state = self._showing(stored_view(self._journal, stored), stored.row.session)
            booked = (stored.hand, state.hand.status)
            return replace(state, no_phh=why_no_phh(*booked), no_ohh=why_no_ohh(*booked))

    def history(self, search: Search, every_session: bool = False) -> HistoryView:
        with self._changes.lock:
            search = replace(search, session=None if every_session else search.session or self._journal.session_id)
            return history_view(self._snapshot(search.session), self._journal, search, self._has_clip)

    def ledger(self, session: int | None = None) -> DealerLedger:
        with self._changes.lock:
            return dealer_ledger(self._snapshot(session), self._journal)

    def movements(self, session: int) -> list[MovementView]:
        with self._changes.lock:
            return movements(self._journal, session)

    def season(self, year: int | None = None) -> SeasonView:
        with self._changes.lock:
            return season_view(self._snapshot(), self._journal, year)

    def people(self) -> list[PersonView]:
        with self._changes.lock:
            return people_view(self._journal)

    def public_ledger(self) -> PublicLedger:
        if built := self._public_ledger:
            return built
        with self._changes.lock:
            if self._public_ledger is None:
                tonight = self._snapshot(session_for_viewers(self._journal, time.time()))
                self._public_ledger = public_ledger(tonight, self._journal)
            return self._public_ledger
