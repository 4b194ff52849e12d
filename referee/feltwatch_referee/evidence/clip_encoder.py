"""A program that makes an MP4 of the JPEGs on its input. Each follows a line with its frames and its size."""

import io
import sys
from typing import BinaryIO

import av
from av.video.reformatter import ColorRange, Colorspace
from PIL import Image, ImageOps

_RATE = 8  # frames a second, as many as a reel has
_SIZE = (1280, 720)  # pixels, in which every index can still be read
_BT_709 = 1  # H.264's number for the colours of HD video
_OPTIONS = {"preset": "veryfast", "crf": "25", "maxrate": "2M", "bufsize": "2M", "threads": "1"}


def encode(frames: BinaryIO, target: str) -> None:
    """H.264, since every phone and messenger plays it."""
    with av.open(target, "w", "mp4", options={"movflags": "faststart"}) as video:
        stream = video.add_stream("libx264", _RATE, _OPTIONS)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = _SIZE
        # Without these, a player guesses the colours, and phones and browsers guess differently.
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT_709
        codec.color_range = ColorRange.MPEG
        while line := frames.readline():
            repeats, size = map(int, line.split())
            picture = ImageOps.pad(Image.open(io.BytesIO(frames.read(size))), _SIZE, Image.Resampling.BILINEAR)
            frame = av.VideoFrame.from_image(picture)  # type: ignore[no-untyped-call]
            frame = frame.reformat(format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG)
            for _ in range(repeats):
                frame.pts = None
                video.mux(stream.encode(frame))
        video.mux(stream.encode())


if __name__ == "__main__":
    encode(sys.stdin.buffer, sys.argv[1])
