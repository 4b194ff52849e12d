"""Which model reads the cards: the shipped one, a taught deck, or a user's own YOLO."""

from dataclasses import dataclass
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_vision.detection.body import WithBodies
from feltwatch_vision.detection.decks import Decks
from feltwatch_vision.detection.reader import IndexReader, Reader


@dataclass(frozen=True)
class ModelChoice:
    """A taught deck's name, a model's file, or neither."""

    deck: str | None = None
    file: str | None = None

    def load(self, data: Path | None) -> IndexReader:
        """The reader that was chosen. Taught decks are looked for in the `data` folder."""
        if self.deck is not None and self.file is not None:
            raise InputError("give --deck or --model, not both")
        if self.file is not None:
            from feltwatch_vision.detection.foreign import ForeignReader  # not at the top: it is slow to import

            return ForeignReader(Path(self.file))
        if self.deck is not None and data:
            return Decks(data).reader(self.deck)
        return WithBodies(Reader())
