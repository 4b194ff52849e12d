"""The pages' door to the referee."""

import time
from collections.abc import Callable
from dataclasses import replace

from feltwatch_referee.changes import Changes
from feltwatch_referee.journal import Journal
from feltwatch_referee.status import Status
from feltwatch_referee.storage.store import Json, Search
from feltwatch_referee.views.ledger import ledger_view, tonights_ledger
from feltwatch_referee.views.odds import BackgroundOdds
from feltwatch_referee.views.state import amending_view, dealer_view, history_view, public_view


class Snapshots:
    """Builds each page's view of the current revision."""

    def __init__(self, changes: Changes, journal: Journal, status: Status, simulated: bool) -> None:
        self._changes, self._journal, self._status, self._simulated = changes, journal, status, simulated
        self._odds = BackgroundOdds(changes.publish)
        self._built: dict[str, Json] = {}
        changes.subscribe(self._built.clear)

    def close(self) -> None:
        self._odds.close()

    def _stamped(self, view: Json) -> Json:
        seq = self._journal.store.last_seq()
        return {"revision": self._changes.revision, "seq": seq, "simulated": self._simulated, **view}

    def _shared(self, name: str, build: Callable[[], Json]) -> Json:
        with self._changes.lock:
            if name not in self._built:
                self._built[name] = self._stamped(build())
            return self._built[name]

    def _told(self) -> Json:
        return {"paused": self._status.paused, "camera": self._status.camera, "troubles": self._status.troubles}

    def _with_odds(self, view: Json) -> Json:
        live = self._journal.live
        view["hand"]["odds"] = live and self._odds.look_up(live.hand)
        return view

    def dealer(self) -> Json:
        return self._shared("dealer", lambda: self._with_odds(dealer_view(self._journal, self._told())))

    def public(self) -> Json:
        return self._shared("public", lambda: self._with_odds(public_view(self._journal, self._told())))

    def amending(self, hand: int) -> Json:
        with self._changes.lock:
            return self._stamped(amending_view(self._journal, self._told(), hand))

    def history(self, search: Search, every_session: bool = False) -> Json:
        with self._changes.lock:
            session = None if every_session else search.session or self._journal.session_id
            return self._stamped(history_view(self._journal, replace(search, session=session)))

    def ledger(self, session: int | None = None) -> Json:
        with self._changes.lock:
            return self._stamped(ledger_view(self._journal, session))

    def public_ledger(self) -> Json:
        return self._shared("ledger", lambda: tonights_ledger(self._journal, time.time()))
