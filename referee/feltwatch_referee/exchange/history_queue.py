"""Audits hand histories in order: in this process while they are few, and then on several cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from multiprocessing.pool import AsyncResult, Pool
from typing import NamedTuple

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_referee.exchange.history_audit import AuditedHistory, audit_readings
from feltwatch_referee.exchange.history_files import Unread
from feltwatch_referee.exchange.ohh import ohh_readings
from feltwatch_referee.exchange.ohh_fields import read_fields
from feltwatch_referee.exchange.phh import parse_phh
from feltwatch_referee.exchange.poker_now import parse_logged_hand
from feltwatch_referee.exchange.poker_now_file import LoggedHand

_BATCH = 50  # hands that go to a worker together
_FEW = 1000  # hands that take less time to audit than starting the workers would
_MOST_WORKERS = 4  # the main process cannot read and print fast enough for more


class Outcome(NamedTuple):
    """The hand as it was audited, or why it could not be read."""

    file: str
    heading: str | None
    hand: AuditedHistory | str


def outcome_of(unread: Unread, game: Game | None = None) -> Outcome:
    file, heading, content = unread
    try:
        if isinstance(content, str):
            heading = str((fields := read_fields(content)).get("game_number") or heading)
            readings = ohh_readings(fields)
        else:
            readings = iter([parse_logged_hand(content) if isinstance(content, LoggedHand) else parse_phh(content)])
        history = next(readings)
        if game and game != history.game:
            raise InputError(f"the hand is {history.game.name}, not {game.name}: leave out --game")
        return Outcome(file, heading, audit_readings(history, readings))
    except InputError as error:
        return Outcome(file, heading, str(error))


def _outcomes(batch: Sequence[Unread], game: Game | None) -> list[Outcome]:
    return [outcome_of(unread, game) for unread in batch]


class HistoryQueue:
    """It holds a few batches of hands at most. If a `game` is given, a hand of any other game is refused."""

    def __init__(self, game: Game | None) -> None:
        self._game, self._batch, self.taken = game, list[Unread](), 0
        self._workers = min(os.cpu_count() or 1, _MOST_WORKERS)
        self._pool: Pool | None = None
        self._working: deque[AsyncResult[list[Outcome]]] = deque()

    def put(self, unread: Unread) -> list[Outcome]:
        """Takes a hand, and returns the outcomes of any earlier ones whose turn has come."""
        self._batch.append(unread)
        self.taken += 1
        if len(self._batch) < _BATCH:
            return []
        batch, self._batch = self._batch, []
        if self.taken <= _FEW or self._workers == 1:
            return _outcomes(batch, self._game)
        # Ctrl+C is for this process alone, which then ends the workers.
        self._pool = self._pool or multiprocessing.Pool(self._workers, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        self._working.append(self._pool.apply_async(_outcomes, (batch, self._game)))
        return self._working.popleft().get() if len(self._working) > 2 * self._workers else []

    def drain(self) -> Iterator[Outcome]:
        """The outcomes that `put` has not returned yet."""
        while self._working:
            yield from self._working.popleft().get()
        batch, self._batch = self._batch, []
        yield from _outcomes(batch, self._game)

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
