"""The video that each showdown keeps."""

import time
from contextlib import closing

import av
import cv2
import numpy as np

from feltwatch_referee.evidence import clips, reels
from feltwatch_referee.evidence.pruning import prune
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.tracking.tracker import Scan
from tests.support import BOARD, HANDS, Night, wait_until


class Filming(Night):
    """Tapped-in hands, before a camera whose picture is as bright as the time in seconds."""

    now = 0

    def roll(self, seconds):
        keeper, moving = self.referee._keeper, np.ones((1, 1), bool)
        for self.now in range(self.now + 1, self.now + seconds + 1):  # noqa: B020
            picture = np.full((90, 160, 3), self.now, np.uint8)
            keeper.see((Scan(self.now, (160, 90), picture, moving, moving), picture))
            keeper.film(self.now, self.referee.table.live)
            self.referee.archive._reels.files(0, 0)  # which waits for the frame to be written

    def play(self, hands, arguing=1):
        self.tap_in("board", BOARD)
        self.roll(20)
        for seat, cards in hands.items():
            self.tap_in(seat, cards)
            self.roll(2)
        self.roll(4)
        self.referee.archive._clips._worker.submit(int).result()
        self.referee.intake.pause(False)  # which breaks the run of frames
        self.roll(arguing)
        self.do("book")
        self.roll(1)


def test_a_clip_runs_from_before_the_first_hand_to_after_the_last_however_long_the_hand(tmp_path, monkeypatch):
    frame = len(cv2.imencode(".jpg", np.zeros((90, 160, 3), np.uint8))[1])
    monkeypatch.setattr(reels, "_OPENING", 5 * frame)
    monkeypatch.setattr(reels, "_MOST_FOR_A_HAND", 20 * frame)
    night = Filming(tmp_path)
    with closing(night.referee.venue):
        night.play(HANDS, arguing=60)
        with closing(VideoFile(wait_until(lambda: night.referee.archive.clip(1)))) as video:
            times = [int(frame.picture.mean().round()) for frame in video.frames()]
        assert np.allclose([times[0], times[-1], len(times) / 8], [17, 27, 11], atol=2)
        with av.open(night.referee.archive.clip(1)) as clip:
            codec = clip.streams.video[0].codec_context
            assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        night.play({1: HANDS[1]})
        assert night.referee.archive.clip(2) is None


def test_the_oldest_go_once_the_budget_is_spent_and_pruning_spares_a_flagged_hands(tmp_path, monkeypatch):
    (tmp_path / "clips").mkdir()
    monkeypatch.setattr(clips, "MOST_BYTES", 150_000)
    for age in (1, 2):
        (tmp_path / "clips" / f"{round(time.time() - age) * 1000}-9{age}.mp4").write_bytes(bytes(100_000))
    (tmp_path / "clips" / "2024-holiday.mp4").write_bytes(bytes(100_000))
    (tmp_path / "clips" / "1.unfinished").write_bytes(b"left by a crash")
    night = Filming(tmp_path)
    with closing(night.referee.venue):
        night.play(HANDS)
        night.do("flag-hand", hand=1, on=True)

    def kept():
        return {clip.stem.split("-")[-1] for clip in (tmp_path / "clips").iterdir()}

    assert (kept(), list(tmp_path.glob("clips/*.unfinished"))) == ({"1", "91", "holiday"}, [])
    prune(tmp_path, 0)
    assert kept() == {"1", "holiday"}
