"""Writes video, as H.264 in an MP4, since every phone and messenger plays that."""

from collections.abc import Iterable
from fractions import Fraction

import av
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace

CAMERA_RATE = 8  # frames a second, as many as are read from a camera
_BT_709 = 1  # H.264's number for the colours of HD video
_SAMPLE_RATE = 48_000  # a second


class _Silence:
    """A sound track with nothing on it."""

    def __init__(self, video: OutputContainer) -> None:
        self._video, self._samples = video, 0
        self._stream = video.add_stream("aac", _SAMPLE_RATE, layout="mono")

    def add(self, seconds: Fraction) -> None:
        sound = av.AudioFrame("fltp", "mono", round(seconds * _SAMPLE_RATE))
        sound.planes[0].update(bytes(sound.planes[0].buffer_size))
        sound.sample_rate, sound.pts = _SAMPLE_RATE, self._samples
        self._samples += sound.samples
        self._video.mux(self._stream.encode(sound))

    def end(self) -> None:
        self._video.mux(self._stream.encode())


def write_mp4(
    path: str,
    frames: Iterable[tuple[av.VideoFrame, int]],
    size: tuple[int, int],
    rate: int = CAMERA_RATE,
    comment: str = "",
    has_sound_track: bool = False,
    **x264: str,
) -> None:
    """Each frame comes with the number of times to write it, and is scaled to `size`. A sound track is silent."""
    with av.open(path, "w", "mp4", options={"movflags": "faststart"}) as video:
        video.metadata["comment"] = comment
        stream = video.add_stream("libx264", rate, {"threads": "1", **x264})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = size
        # Without these, a player guesses the colours, and phones and browsers guess differently.
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT_709
        codec.color_range = ColorRange.MPEG
        silence = _Silence(video) if has_sound_track else None
        for given, repeats in frames:
            frame = given.reformat(*size, "yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG)
            for _ in range(repeats):
                frame.pts = None
                video.mux(stream.encode(frame))
                if silence:
                    silence.add(Fraction(1, rate))
        video.mux(stream.encode())
        if silence:
            silence.end()
