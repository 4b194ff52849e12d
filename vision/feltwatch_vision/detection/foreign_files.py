"""Opens a user's own Ultralytics model, and works out which card each of its classes is."""

import ast
import re
import subprocess
import sys
import tempfile
import unicodedata
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from feltwatch_engine.cards import DECK, RANKS, SUIT_NAMES, Card, parse_card
from feltwatch_engine.errors import InputError
from feltwatch_vision.detection.network import Network, as_input
from feltwatch_vision.types import Array, Picture

_RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_LETTERS = dict(zip(_RANK_WORDS, RANKS, strict=True)) | {word: suit for suit, word in SUIT_NAMES.items()}
_WORD = re.compile(f"({'|'.join(_LETTERS)})(?:(?<=club)s|(?<=diamond)s|(?<=heart)s|(?<=spade)s)?")
_LARGEST_FILE = 1_000_000_000  # bytes: several times the largest YOLO


class ForeignNetwork(Network):
    """A network from Ultralytics' export, which names its classes in its metadata and may take 16-bit floats."""

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._session.get_modelmeta().custom_metadata_map)

    def input_from(self, picture: Picture) -> Array:
        is_half = self._session.get_inputs()[0].type == "tensor(float16)"
        return as_input(picture).astype(np.float16 if is_half else np.float32)


@dataclass(frozen=True)
class ForeignModel:
    """A user's model. `cards` has each class's card, or None for one such as a joker."""

    network: ForeignNetwork
    cards: list[Card | None]
    size: tuple[int, int]  # height and width of its input


def card_for_class(name: str) -> Card | None:
    """The card that a class names: `10H`, `Th`, `H10`, `ten of hearts`, `10_of_hearts` or `hearts-ten`."""
    bare = re.sub(r"of|[\s_.-]", "", unicodedata.normalize("NFC", name).lower())
    short = _WORD.sub(lambda word: _LETTERS[word[1]], bare)
    for text in (short, short[1:] + short[:1]):
        try:
            return parse_card(text)
        except InputError:
            continue
    return None


def _exported(path: Path) -> bytes:
    """A .pt file as ONNX.

    It is exported in another process, since Ultralytics prints, patches Pillow and changes thread counts.
    """
    if find_spec("ultralytics") is None:
        raise InputError(f'{path}: a .pt file needs the train extra (pip install ".[train]"); an .onnx export does not')
    with tempfile.TemporaryDirectory(prefix="feltwatch-model-") as scratch:
        (Path(scratch) / "model.pt").write_bytes(path.read_bytes())
        command = [sys.executable, "-m", "feltwatch_vision.training.convert", scratch]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            cause = (done.stderr.strip().splitlines() or ["no reason given"])[-1][:200]
            raise InputError(f"{path}: not an Ultralytics model that can be loaded safely ({cause})")
        return (Path(scratch) / "model.onnx").read_bytes()


def open_model(path: Path) -> ForeignModel:
    if path.suffix.lower() not in (".pt", ".onnx"):
        raise InputError(f"{path}: a model is an Ultralytics .pt or .onnx file")
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"{path}: over {_LARGEST_FILE // 10**9} GB")
        onnx = _exported(path) if path.suffix.lower() == ".pt" else path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    try:
        network = ForeignNetwork(onnx)
    except ValueError as error:
        raise InputError(
            f"{path}: damaged, or ONNX Runtime cannot load it ({' '.join(str(error).split())[-160:]})"
        ) from None
    try:
        metadata = network.metadata
        names, (height, width) = (ast.literal_eval(metadata[key]) for key in ("names", "imgsz"))
        cards, size = [card_for_class(str(names[n])) for n in range(len(names))], (int(height), int(width))
    except (LookupError, ValueError, SyntaxError, TypeError):
        raise InputError(f"{path}: damaged, or not an ONNX export from Ultralytics with its class names") from None
    if metadata.get("task", "detect") != "detect":
        raise InputError(f"{path}: a {metadata['task']} model, and only a detection model can be used")
    if missing := [card for card in DECK if card not in cards]:
        raise InputError(f"{path}: its classes name {52 - len(missing)} of the 52 cards, and none is {missing[0]}")
    return ForeignModel(network, cards, size)
