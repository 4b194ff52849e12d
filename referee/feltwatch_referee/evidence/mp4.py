"""Writes video, as H.264 in an MP4, since every phone and messenger plays that."""

from collections.abc import Iterable

import av
from av.video.reformatter import ColorRange, Colorspace

_RATE = 8  # frames a second, as many as are read from a camera
_BT_709 = 1  # H.264's number for the colours of HD video


def write_mp4(path: str, frames: Iterable[tuple[av.VideoFrame, int]], size: tuple[int, int], **x264: str) -> None:
    """Each frame comes with the number of times to write it, and is scaled to `size`."""
    with av.open(path, "w", "mp4", options={"movflags": "faststart"}) as video:
        stream = video.add_stream("libx264", _RATE, {"threads": "1", **x264})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = size
        # Without these, a player guesses the colours, and phones and browsers guess differently.
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT_709
        codec.color_range = ColorRange.MPEG
        for given, repeats in frames:
            frame = given.reformat(*size, "yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG)
            for _ in range(repeats):
                frame.pts = None
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
