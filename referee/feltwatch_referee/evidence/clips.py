"""Keeps a short video of each showdown, cut from its reel."""

import logging
import os
import tempfile
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import av

from feltwatch_engine.hand.bets import yet_to_show
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.evidence.reels import Reels, hand_name, latest_first
from feltwatch_referee.storage.folder import CLIPS, make_private
from feltwatch_referee.storage.store import HandRow
from feltwatch_referee.venue.low_priority import start_aside
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.frames import SAMPLE_EVERY

MOST_BYTES = 1_000_000_000  # for all clips; the oldest go first
_BEFORE = 4.0  # seconds before the first hand is read
_AFTER = 3.0  # seconds after the last card is read
_LONGEST = 30.0  # seconds; a longer showdown loses its start
_CLIP_NAMES = "[0-9]" * 13 + "-[0-9]*.mp4"  # so that no video of the host's own is deleted
IN_SIGHT = "Cards in sight:"  # begins a clip's comment, which then names them
_log = logging.getLogger(__name__)


@dataclass
class _Showdown:
    """The showdown being filmed. It `began` when the first hand was tabled, and `changed` when the last card came."""

    row: HandRow
    began: float
    cards: frozenset[int] = frozenset()
    changed: float = 0.0
    is_contested: bool = False
    is_cut: bool = False


class Clips:
    """A clip is a convenience: one that cannot be made is simply missing."""

    def __init__(self, venue: Venue, table: int, reels: Reels) -> None:
        assert venue.folder
        self._venue, self._table, self._folder, self._reels = venue, table, venue.folder / CLIPS, reels
        self._worker = ThreadPoolExecutor(1, "clips")
        self._showdown: _Showdown | None = None
        self._last_seen: dict[str, float] = {}  # when each card was last face up in the picture

    def file(self, hand: int, opened: float) -> Path | None:
        path = self._folder / f"{hand_name(hand, opened)}.mp4"
        return path if path.exists() else None

    def see(self, time: float, stored: StoredHand | None, in_sight: Iterable[str]) -> None:
        """Takes each frame's time, the hand that is then on the table, and every card whose face is in the frame."""
        if time < max(self._last_seen.values(), default=time):  # another source has a clock of its own
            self._last_seen = {}
        self._last_seen |= dict.fromkeys(in_sight, time)
        if self._showdown and (stored is None or stored.row.id != self._showdown.row.id):
            self.finish()
            self._showdown = None
        if stored is None or not (self._showdown or stored.hand.contenders()):
            return
        hand, row = stored.hand, stored.row
        cards = frozenset(slot.id for slot in hand.slots.values() if slot.fate == "held")
        if self._showdown is None:  # after a restart, a clip that the hand already has is kept
            self._showdown = _Showdown(row, time, cards if self.file(row.id, row.opened) else frozenset())
        showdown = self._showdown
        if cards - showdown.cards:
            showdown.cards, showdown.changed, showdown.is_cut = cards, time, False
            showdown.is_contested = len(hand.contenders()) >= 2
        elif not showdown.is_cut and time >= showdown.changed + _AFTER and hand.run_out and not yet_to_show(hand):
            self._cut(showdown)  # now, since a long argument before the sweep would push it off the reel

    def finish(self) -> None:
        """Cuts what there is, since the hand is over or the camera has stopped."""
        if self._showdown and not self._showdown.is_cut:
            self._cut(self._showdown)

    def _cut(self, showdown: _Showdown) -> None:
        showdown.is_cut, end = True, showdown.changed + _AFTER
        if showdown.is_contested:
            start = max(showdown.began - _BEFORE, end - _LONGEST)
            in_sight = sorted(card for card, time in self._last_seen.items() if time >= start)
            self._worker.submit(self._make, showdown.row, start, end, " ".join([IN_SIGHT, *in_sight]))

    def _make(self, row: HandRow, start: float, end: float, comment: str) -> None:
        reel = self._reels.files(row.id, row.opened)
        times = [min(max(int(file.stem) / 1000, start), end) for file in reel]
        ticks = [round((time - start) / SAMPLE_EVERY) for time in (*times, end)]
        shown = [(file, to - since) for file, (since, to) in zip(reel, pairwise(ticks), strict=True) if to > since]
        unfinished = self._folder / f"{os.getpid()}-{self._table}.unfinished"  # an encoder can outlive a crash
        with suppress(OSError), tempfile.TemporaryFile(dir=self._folder.parent) as frames:
            for file, repeats in shown:
                jpeg = file.read_bytes()
                frames.write(b"%d %d\n%b" % (repeats, len(jpeg), jpeg))
            frames.seek(0)
            self._folder.mkdir(exist_ok=True)
            make_private(self._folder)
            if shown:
                program = "feltwatch_referee.evidence.clip_encoder"
                with start_aside(program, str(unfinished), comment, stdin=frames) as encoder:
                    if encoder.wait():
                        _log.warning("the video of hand %d could not be made", row.number)
                        return
                unfinished.replace(self._folder / f"{hand_name(row.id, row.opened)}.mp4")
                self._venue.changes.publish()
                self._tidy()

    def _tidy(self) -> None:
        """Deletes the clips beyond the budget, and any that a crash left unfinished."""
        with self._venue.changes.lock:
            kept, latest = 0, self._venue.store.last_hand_id()
        for clip in latest_first(self._folder.glob(_CLIP_NAMES), latest):
            if (kept := kept + clip.stat().st_size) > MOST_BYTES:
                clip.unlink(missing_ok=True)
        for left in self._folder.glob("*.unfinished"):
            if not left.name.startswith(f"{os.getpid()}-"):  # this process's may be another table's, still being made
                left.unlink(missing_ok=True)

    def close(self) -> None:
        self.finish()
        self._worker.shutdown()


def shows_only(clip: Path, cards: Collection[str]) -> bool:
    """Whether the camera read no card but these while it filmed a clip. False if the clip does not say."""
    try:
        with av.open(str(clip)) as video:
            _, says, in_sight = video.metadata.get("comment", "").partition(IN_SIGHT)
    except (OSError, av.FFmpegError):
        return False
    return bool(says) and all(card in cards for card in in_sight.split())


def prune_clips(data: Path, before: float, spared: Collection[int]) -> None:
    """Deletes the clips of hands opened before a time, but for those with these ids."""
    for clip in (data / CLIPS).glob(_CLIP_NAMES):
        opened, _, hand = clip.stem.partition("-")
        if hand.isdecimal() and int(opened) < before * 1000 and int(hand) not in spared:
            clip.unlink(missing_ok=True)
