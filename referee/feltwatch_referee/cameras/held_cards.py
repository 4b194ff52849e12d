"""Reads the cards that a player holds up to their phone. It keeps neither the picture nor the cards."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from feltwatch_engine.cards import card_names
from feltwatch_referee.venue.low_priority import give_way
from feltwatch_vision.capture.phone import TooFrequent, decoded_jpeg
from feltwatch_vision.detection.held import held_cards
from feltwatch_vision.detection.models import ModelChoice
from feltwatch_vision.detection.reader import IndexReader


class HeldCardReader:
    """One thread for all the seats. It rests for as long as it has worked, so that the table's camera comes first."""

    def __init__(self, model: Callable[[], ModelChoice], folder: Path | None) -> None:
        self._model, self._folder = model, folder
        self._loaded: tuple[ModelChoice, IndexReader] | None = None
        self._worker = ThreadPoolExecutor(1, "seats", give_way)
        self._waiting, self._lock = set[int](), threading.Lock()
        self._rests_until = 0.0

    def _read(self, jpeg: bytes) -> list[str]:
        time.sleep(max(0.0, self._rests_until - time.monotonic()))
        if self._loaded is None or self._loaded[0] != self._model():
            self._loaded = (model := self._model(), model.load(self._folder))
        began = time.monotonic()
        try:
            return card_names(held_cards(self._loaded[1], decoded_jpeg(jpeg)))
        finally:
            self._rests_until = 2 * time.monotonic() - began

    def read(self, player: int, jpeg: Callable[[], bytes]) -> list[str]:
        """The cards that are surely in one picture. A player has one picture waiting at most."""
        with self._lock:
            if player in self._waiting:
                raise TooFrequent("the last picture is still being read")
            self._waiting.add(player)
        try:
            return self._worker.submit(self._read, jpeg()).result()
        finally:
            self._waiting.discard(player)
