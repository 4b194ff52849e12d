"""A program that makes the video in the folder that it is given. It prints how many frames it has done."""

import io
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import av
from PIL import Image, ImageOps

from feltwatch_referee.evidence.mp4 import CAMERA_RATE, write_mp4
from feltwatch_referee.sharing.shots import JOB, JOB_AS_JSON, PICTURES, RATE, SIZE, VIDEO, VideoJob

_SPEED = 2  # how many times as fast as life the footage plays, if there is enough of it
_UNCHECKED = CAMERA_RATE  # frames at a clip's end, in which a card may lie that the camera had not yet read
_FADE_IN = 8  # frames of the video
Frames = Iterator[tuple[Image.Image, int]]  # each with the number of times that it is shown


def _footage(clip: Path, frames: int) -> list[av.VideoFrame]:
    """Enough of a clip's end to fill so many frames of the video. None of it, if it is gone or damaged."""
    with suppress(OSError, av.FFmpegError), av.open(str(clip)) as video:
        return list(deque(video.decode(video=0), frames * _SPEED * CAMERA_RATE // RATE + _UNCHECKED))[:-_UNCHECKED]
    return []


def _over_footage(graphics: Image.Image, footage: list[av.VideoFrame], frames: int) -> Frames:
    """The footage fills the part of the graphics that is see-through."""
    black = Image.new("RGB", SIZE)
    black.paste(graphics, mask=graphics)
    window = ImageOps.invert(graphics.getchannel("A")).getbbox()
    if not (footage and window):
        yield black, frames
        return
    over = graphics.crop(window)
    for number, frame in enumerate(footage):
        under = frame.to_image(width=over.width, height=over.height, interpolation="AREA")  # type: ignore[no-untyped-call]
        since, until = (count * frames // len(footage) for count in (number, number + 1))
        if until < _FADE_IN:
            under = Image.blend(Image.new("RGB", over.size), under, until / _FADE_IN)
        under.paste(over, mask=over)
        black.paste(under, window)
        yield black, until - since


def _pictures(folder: Path, job: VideoJob) -> Frames:
    with (folder / PICTURES).open("rb") as file:
        for shot in job.shots:
            picture = Image.open(io.BytesIO(file.read(shot.size)), formats=("JPEG", "PNG"))
            if picture.size != SIZE:
                raise ValueError("a picture is not of the video's size")
            if shot.footage:
                footage = _footage(job.clips[shot.footage], shot.frames)
                yield from _over_footage(picture.convert("RGBA"), footage, shot.frames)
            else:
                yield picture, shot.frames


def _with_progress(pictures: Frames) -> Iterator[tuple[av.VideoFrame, int]]:
    done = 0
    for picture, repeats in pictures:
        yield av.VideoFrame.from_image(picture), repeats  # type: ignore[no-untyped-call]
        print(done := done + repeats, flush=True)


def encode(folder: Path) -> None:
    frames = _with_progress(_pictures(folder, JOB_AS_JSON.validate_json((folder / JOB).read_bytes())))
    # Some chat apps take a video with no sound track for a looping GIF. The top rate keeps it under their 10 MB.
    x264 = {"preset": "veryfast", "crf": "22", "maxrate": "800k", "bufsize": "3M"}
    write_mp4(str(folder / VIDEO), frames, SIZE, RATE, has_sound_track=True, **x264)


if __name__ == "__main__":
    encode(Path(sys.argv[1]))
