"""A case: one file with a hand's video, its sightings and the dealer's correction. See docs/files.md."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, Literal

import av
import numpy as np
from pydantic import TypeAdapter, ValidationError

from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_BOARDS, RIVER, StoredGame, to_store
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import HouseRules, Seat
from feltwatch_engine.validation import first_error
from feltwatch_referee.evidence.mp4 import write_mp4
from feltwatch_referee.storage.records import HandRecord, hand_record
from feltwatch_vision.capture.frames import SAMPLE_EVERY, Frame
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.sightings import Log

_DETAILS, _VIDEO = "case.json", "video.mp4"
_MOST_BYTES = {_DETAILS: 2_000_000, _VIDEO: 2_000_000_000}  # unpacked; a long hand needs a tenth of that
_MOST_SIGHTINGS = 1000  # which is more than are ever kept for a hand
_OUT_OF_RANGE = 1e10  # pixels or seconds
_LONGEST_STILL = 6.0  # seconds of one frame; a longer pause between frames is cut to this
_LAST_STILL = 3.0  # seconds of the last frame, so that a replay has time to read it


@dataclass(frozen=True)
class CaseView:
    """What a hand's case would hold. `video` is in seconds, and 0 if the hand's frames are no longer kept."""

    video: int
    sightings: int
    corrected: bool


@dataclass(frozen=True)
class Case:
    """A hand without its players' names or its money.

    `camera` is the result that the camera alone gave, and `correction` the one that the dealer left it with.
    """

    format: Literal["feltwatch-case/1"]
    game: StoredGame
    rules: HouseRules
    seats: tuple[Seat, ...]
    button: int
    shared: int | None
    layout: Layout | None
    sightings: Log | None
    camera: HandRecord
    correction: HandRecord
    boards: int = 2  # if any are `shared`


_CASE = TypeAdapter(Case)


def _anonymous(seat: Seat) -> Seat:
    label = f"Seat {seat.number}"
    return replace(seat, label=label, name=label, player=seat.player and seat.number)


def _result(hand: Hand) -> HandRecord:
    folded = any(bet.action == "fold" for bet in hand.bets)
    seats = {number: _anonymous(seat) for number, seat in hand.seats.items()}
    dealt = hand.deal_seen or (tuple(n for n, seat in seats.items() if seat.dealt_in) if folded else ())
    without_money = replace(hand, stakes=Stakes(), stacks={}, bets=[], pots=None)
    bare = replace(without_money, seats=seats, choices=(), deal_seen=dealt, closed=True)
    return hand_record(bare, rule(bare))


def make_case(entries: Sequence[ev.Entry], sightings: Log | None, layout: Layout | None) -> Case:
    hand = replay_hand(entries)
    settings = (ev.HandOpened, ev.GameChanged, ev.RulesChanged, ev.BoardsChanged)
    filmed = replay_hand([entry for entry in entries if entry.author == "camera" or isinstance(entry.event, settings)])
    seats = tuple(map(_anonymous, filmed.seats.values()))
    table = (to_store(hand.chosen), hand.rules, seats, hand.button_due, hand.shared, layout, sightings)
    return Case("feltwatch-case/1", *table, _result(replace(filmed, unexplained=[])), _result(hand), hand.boards)


def _with_repeats(frames: Iterable[Frame]) -> Iterator[tuple[av.VideoFrame, int]]:
    """Each frame is repeated until the next, so that the video keeps the table's time."""
    for frame, following in pairwise(chain(frames, [None])):
        assert frame
        seconds = min(following.time - frame.time, _LONGEST_STILL) if following else _LAST_STILL
        yield av.VideoFrame.from_ndarray(frame.picture, "bgr24"), max(1, round(seconds / SAMPLE_EVERY))


def write_case(case: Case, frames: Iterable[Frame], target: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(target, "w") as archive:
        archive.writestr(_DETAILS, _CASE.dump_json(case, indent=1), zipfile.ZIP_DEFLATED)
        if first := next(frames := iter(frames), None):
            video, (height, width) = str(Path(scratch) / _VIDEO), first.picture.shape[:2]
            size = (width // 2 * 2, height // 2 * 2)  # H.264 takes no odd size
            write_mp4(video, _with_repeats(chain([first], frames)), size, preset="ultrafast")
            archive.write(video, _VIDEO)


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            # Unzipping and zipping again puts them in a folder.
            for member in (member for member in archive.infolist() if Path(member.filename).name in _MOST_BYTES):
                if member.file_size > _MOST_BYTES[name := Path(member.filename).name]:
                    raise InputError(f"{file}: its {name} is over {_MOST_BYTES[name] // 1_000_000} MB")
                with archive.open(member) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{file}: not a zip file that can be read ({error})") from None


def _faults(case: Case) -> Iterator[str]:
    """Faults that the types alone do not catch."""
    numbers = [seat.number for seat in case.seats]
    if numbers != list(range(1, len(numbers) + 1)) or len({seat.label for seat in case.seats}) < len(numbers):
        yield "its seats are not numbered from 1, each with a label of its own"
    if case.shared is not None and not (2 <= case.boards <= MOST_BOARDS and 0 <= case.shared < RIVER):
        yield "no hand has such boards"
    if case.sightings is None:
        return
    log, plane = case.sightings.pictured, np.reshape(case.sightings.to_table, (3, 3))
    places = [log.middle, *log.seats.values(), *(place for seen in log.seen for place in (seen.at, seen.extent))]
    places += [stack.at for stack in log.stacks]
    if not (np.abs([log.now, *places, *plane.flat]) < _OUT_OF_RANGE).all() or np.linalg.matrix_rank(plane) < len(plane):
        yield "a time or a place is out of range"
    if len({seen.id for seen in log.seen}) < len(log.seen):
        yield "two sightings have one id"
    for seen in log.seen:
        if not -_OUT_OF_RANGE < seen.since <= seen.until <= min(seen.end, _OUT_OF_RANGE) or not seen.end >= seen.until:
            yield f"the times of sighting {seen.id} are out of order"
        if not set(seen.guesses) <= set(card_names(DECK)):
            yield f"sighting {seen.id} names no card"


@contextmanager
def open_case(file: Path) -> Iterator[tuple[Case, Path | None]]:
    """The case, and its video as a file if it has one."""
    with tempfile.TemporaryDirectory() as scratch:
        _unpack(file, folder := Path(scratch))
        if not (folder / _DETAILS).exists():
            raise InputError(f'{file}: holds no {_DETAILS}, so it was not saved with "That was wrong"')
        try:
            case = _CASE.validate_json((folder / _DETAILS).read_bytes(), extra="forbid")
        except ValidationError as error:
            cause = first_error(error)
            raise InputError(f"{file}: its {_DETAILS} is damaged, or from a newer Feltwatch ({cause})") from None
        if case.sightings and len(case.sightings.pictured.seen) > _MOST_SIGHTINGS:
            raise InputError(f"{file}: holds over {_MOST_SIGHTINGS} sightings")
        if fault := next(_faults(case), None):
            raise InputError(f"{file}: its {_DETAILS} is damaged ({fault})")
        yield case, folder / _VIDEO if (folder / _VIDEO).exists() else None
