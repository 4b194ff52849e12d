"""Named decks: models taught one deck each, kept in the data folder. See docs/storage.md."""

import hashlib
import json
import shutil
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import is_name
from feltwatch_vision.detection.body import WithUnreadCards
from feltwatch_vision.detection.reader import IndexReader, Reader
from feltwatch_vision.readings import Index
from feltwatch_vision.types import Array, Picture

_FORMAT = 1  # of a taught deck: see docs/storage.md
_MODELS = ("detector.onnx", "reader.onnx")
_LONGEST_NAME = 40  # characters, which fit the Camera page's list


@dataclass(frozen=True)
class Cautious:
    """Wraps a reader, and softens its probabilities with a temperature, `caution`, so that it is sure less often."""

    reader: IndexReader
    caution: float
    is_for_ordinary_decks = False

    def read(
        self, picture: Picture, scales: int = 5, hints: Array | None = None, span: float | None = None
    ) -> list[Index]:
        return [with_caution(index, self.caution) for index in self.reader.read(picture, scales, hints, span)]


def with_caution(index: Index, caution: float) -> Index:
    flattened = index.probabilities ** (1 / caution)
    return replace(index, probabilities=flattened / flattened.sum())


@dataclass(frozen=True)
class DeckPhotos:
    """Photos of a whole deck, and the names of its cards in the order in which they lie."""

    files: list[Path]
    order: str


def _keep_photo(file: Path, folder: Path) -> str:
    """Copies a photo under a name made from its content, so that those of an earlier teaching are not overwritten."""
    content = file.read_bytes()
    name = hashlib.sha256(content).hexdigest()[:16] + file.suffix.lower()
    (folder / "photo.partial").write_bytes(content)
    (folder / "photo.partial").replace(folder / name)
    return name


@dataclass(frozen=True)
class Decks:
    """The taught decks in one data folder."""

    data: Path

    def _folder(self, name: str) -> Path:
        """A deck's folder. It is named by a digest, so that any name is a safe one on any system."""
        if not is_name(name) or len(name) > _LONGEST_NAME:
            raise InputError(f"a deck's name is 1 to {_LONGEST_NAME} printable characters")
        key = unicodedata.normalize("NFC", name.strip()).casefold()
        return self.data / "decks" / hashlib.sha256(key.encode()).hexdigest()[:16]

    def names(self) -> list[str]:
        found = []
        for record in self.data.glob("decks/*/deck.json"):
            try:
                found.append(str(json.loads(record.read_bytes())["name"]))
            except (OSError, ValueError, KeyError, TypeError):
                continue  # choosing it by name says what is wrong
        return sorted(set(found), key=str.casefold)

    def has(self, name: str) -> bool:
        return (self._folder(name) / "deck.json").exists()

    def make_folder(self) -> None:
        """Makes the decks' folder, so that a folder that cannot be written is reported before the training."""
        try:
            (self.data / "decks").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot keep decks in {self.data}: {error.strerror}") from None

    def photos(self, name: str) -> DeckPhotos:
        """The photos that a deck was taught from, so that it can be taught again."""
        folder = self._folder(name)
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads((folder / "deck.json").read_bytes())
            return DeckPhotos([folder / "photos" / Path(file).name for file in record["photos"]], str(record["order"]))
        raise InputError(f"no photos of a deck named {name!r} have been kept: give one or more")

    def keep(self, name: str, models: Path, scores: dict[str, int], photos: DeckPhotos, caution: float = 1) -> None:
        """Saves a taught deck. Its record goes last, so one that was half written is never offered."""
        folder = self._folder(name)
        record = {"format": _FORMAT, "name": name.strip(), "taught": time.time(), "caution": caution, **scores}
        try:
            (folder / "photos").mkdir(parents=True, exist_ok=True)
            kept = [_keep_photo(file, folder / "photos") for file in photos.files]
            for model in _MODELS:
                shutil.copy(models / model, folder / f"{model}.partial")
            for model in _MODELS:
                (folder / f"{model}.partial").replace(folder / model)
            (folder / "deck.json").write_text(json.dumps(record | {"photos": kept, "order": photos.order}))
            for older in (file for file in (folder / "photos").iterdir() if file.name not in kept):
                older.unlink()
        except OSError as error:
            raise InputError(f"cannot keep the deck in {folder}: {error.strerror}") from None

    def reader(self, name: str) -> IndexReader:
        folder = self._folder(name)
        if not self.has(name):
            raise InputError(f"no deck named {name!r} has been taught; there is {', '.join(self.names()) or 'none'}")
        try:
            if (record := json.loads((folder / "deck.json").read_bytes()))["format"] == _FORMAT:
                reader = Reader(*((folder / model).read_bytes() for model in _MODELS))
                return WithUnreadCards(Cautious(reader, max(1.0, record.get("caution", 1))))
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError(f"the deck {name!r} in {folder} is damaged: teach it again with --replace") from None
        raise InputError(f"the deck {name!r} was taught by a newer Feltwatch: upgrade to use it")
