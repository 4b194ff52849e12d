"""What one table's pages are sent."""

import time
from dataclasses import replace

from feltwatch_referee.storage.store import Search
from feltwatch_referee.table.table import Table
from feltwatch_referee.venue.settings import Branding
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views import ledger as ledgers
from feltwatch_referee.views.hand import HandView
from feltwatch_referee.views.history import HasClip, HistoryView, history_view
from feltwatch_referee.views.ledger import DealerLedger, NamedMovement, PublicLedger
from feltwatch_referee.views.odds import BackgroundOdds
from feltwatch_referee.views.player import PlayerView, player_view
from feltwatch_referee.views.public import PublicState, public_hand, public_table
from feltwatch_referee.views.rerun import rerun
from feltwatch_referee.views.season import PersonView, SeasonView, people_view, recap, season_view
from feltwatch_referee.views.standings import Snapshot, cash_box, high_hand, session_for_viewers, standings
from feltwatch_referee.views.state import DealerState, dealer_state, stored_view
from feltwatch_referee.views.tournament import public_tournament


class Snapshots:
    """Builds each page's view of the current revision. Those that many pages poll are built once."""

    def __init__(self, venue: Venue, table: Table, has_clip: HasClip) -> None:
        self.venue, self.table, self._has_clip = venue, table, has_clip
        self._changes = changes = venue.changes
        self._odds = BackgroundOdds(changes.publish)
        self._last_rerun: tuple[object, list[HandView]] = (None, [])
        changes.subscribe(self._forget)

    def close(self) -> None:
        self._odds.close()

    def _forget(self) -> None:
        self._dealer: DealerState | None = None
        self._public: PublicState | None = None
        self._public_ledger: PublicLedger | None = None

    def _snapshot(self, session: int | None = None) -> Snapshot:
        venue, session = self.venue, session or self.venue.books.session_id
        ledger, seq = venue.books.ledger(session), venue.store.last_seq()
        return Snapshot(
            revision=self._changes.revision,
            seq=seq,
            simulated=venue.books.row(session).simulated,
            session=session,
            tables=list(venue.books.session().tables),
            ledger=self._changes.shared(("standings", session), lambda: standings(venue, ledger)),
            stakes=ledger.session.tables.get(self.table.number, ledger.session).stakes,
            has_money=ledger.has_money,
            cash_box=cash_box(venue, ledger),
            high_hand=high_hand(venue, ledger),
        )

    def dealer(self) -> DealerState:
        if built := self._dealer:  # with no lock, so that no page waits for the camera
            return built
        with self._changes.lock:
            if self._dealer is None:
                live = self.table.live
                hand = replace(stored_view(self.venue, live), odds=self._odds.look_up(live.hand)) if live else None
                self._dealer = dealer_state(self._snapshot(), self.venue, self.table, hand)
            return self._dealer

    def public(self) -> PublicState:
        if built := self._public:
            return built
        with self._changes.lock:
            if self._public is None:
                table, shown = public_table(self.dealer()), session_for_viewers(self.venue, time.time())
                is_over, ledger = shown != table.session, self.venue.books.ledger(shown)
                if is_over and ledger.session.tournament:
                    table = replace(table, tournament=public_tournament(self.venue, ledger, ledger.session.tournament))
                self._public = PublicState(
                    **vars(table) | (vars(self._snapshot(shown)) if is_over else {}),
                    show=self._branding(),
                    rerun=[] if table.hand.id else self._rerun(shown),
                    recap=recap(self.venue, shown) if is_over else None,
                )
            return self._public

    def _branding(self) -> Branding:
        """The branding, with each person's picture listed under all of their player ids."""
        branding, people = self.venue.settings.branding.get(), self.venue.books.people
        portraits = {record: name for player, name in branding.portraits.items() for record in people.records(player)}
        return replace(branding, portraits=portraits)

    def _rerun(self, session: int) -> list[HandView]:
        record = self.venue.store.last_showdown(session, self.table.number)
        if self._last_rerun[0] != (known := (record, len(self.venue.books.people.changes))):
            stored = self.venue.hands.load(record["id"]) if record else None
            self._last_rerun = (known, rerun(public_hand(stored_view(self.venue, stored))) if stored else [])
        return self._last_rerun[1]

    def amending(self, hand: int) -> DealerState:
        """The dealer's screen for one stored hand, with its own session's standings."""
        with self._changes.lock:
            stored = self.venue.hands.load(hand)
            snapshot = self._snapshot(stored.row.session)
            return dealer_state(snapshot, self.venue, self.table, stored_view(self.venue, stored))

    def history(self, search: Search, every_session: bool = False) -> HistoryView:
        with self._changes.lock:
            search = replace(search, session=None if every_session else search.session or self.venue.books.session_id)
            return history_view(self._snapshot(search.session), self.venue, search, self._has_clip)

    def ledger(self, session: int | None = None) -> DealerLedger:
        with self._changes.lock:
            return ledgers.dealer_ledger(self._snapshot(session), self.venue)

    def movements(self, session: int) -> list[NamedMovement]:
        with self._changes.lock:
            return ledgers.movements(self.venue, session)

    def season(self, year: int | None = None) -> SeasonView:
        with self._changes.lock:
            return season_view(self._snapshot(), self.venue, year)

    def player(self, player: int, year: int | None = None) -> PlayerView:
        with self._changes.lock:
            return player_view(self._snapshot(), self.venue, player, year)

    def people(self) -> list[PersonView]:
        with self._changes.lock:
            return people_view(self.venue)

    def public_ledger(self) -> PublicLedger:
        if built := self._public_ledger:
            return built
        with self._changes.lock:
            if self._public_ledger is None:
                tonight = self._snapshot(session_for_viewers(self.venue, time.time()))
                self._public_ledger = ledgers.public_ledger(tonight, self.venue)
            return self._public_ledger
