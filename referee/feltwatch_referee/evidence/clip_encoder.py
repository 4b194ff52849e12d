"""A program that makes an MP4 of the JPEGs on its input. A line before each gives its repeats and its size.

Its arguments are the file's path and its comment.
"""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

import av
from PIL import Image, ImageOps

from feltwatch_referee.evidence.mp4 import write_mp4

_SIZE = (1280, 720)  # pixels, in which every index can still be read


def _frames(jpegs: BinaryIO) -> Iterator[tuple[av.VideoFrame, int]]:
    while line := jpegs.readline():
        repeats, size = map(int, line.split())
        picture = ImageOps.pad(Image.open(io.BytesIO(jpegs.read(size))), _SIZE, Image.Resampling.BILINEAR)
        yield av.VideoFrame.from_image(picture), repeats  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    path, comment, frames = sys.argv[1], sys.argv[2], _frames(sys.stdin.buffer)
    write_mp4(path, frames, _SIZE, comment=comment, preset="veryfast", crf="25", maxrate="2M", bufsize="2M")
