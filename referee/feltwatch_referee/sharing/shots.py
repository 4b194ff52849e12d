"""The pictures that a page draws for the video of a night's highlights, as they reach the encoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

SIZE = (720, 1280)  # pixels: upright, and as large as chat apps keep a video
RATE = 24  # frames a second
PICTURES, JOB, VIDEO = "pictures", "job.json", "highlights.mp4"  # in the folder that a video is made in


@dataclass(frozen=True)
class Shot:
    """A JPEG or a PNG of `size` bytes, which is shown for so many `frames`.

    The clip of the hand whose id is in `footage` plays under it, where it is see-through.
    """

    frames: Annotated[int, Field(gt=0)]
    size: Annotated[int, Field(gt=0)]
    footage: Annotated[int, Field(gt=0, lt=2**62)] | None = None


@dataclass(frozen=True)
class VideoJob:
    """The shots in order, and the clips that they name."""

    shots: list[Shot]
    clips: dict[int, Path]


JOB_AS_JSON = TypeAdapter(VideoJob)
