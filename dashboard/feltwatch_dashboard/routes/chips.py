"""The API for counting the chips in a photo, or in the camera's picture. Neither is stored, and nothing is entered."""

import io
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from flask import Blueprint, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import typed, uploaded_picture
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.photos import photo_lock
from feltwatch_dashboard.services import camera
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.photos import decode_photo
from feltwatch_vision.detections import CHIP_COLOURS
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.stacks import Doubt, Run, Stack
from feltwatch_vision.types import Picture

blueprint = Blueprint("chips", __name__, url_prefix="/api/chips")
_WIDEST = 1400  # pixels across the picture that a page is sent


@dataclass(frozen=True)
class CountedStack:
    """A stack as `Stack` describes it, with only its likeliest count."""

    top: tuple[float, float]
    foot: tuple[float, float]
    diameter: float
    roundness: float
    runs: tuple[Run, ...]
    doubt: Doubt | None


@dataclass(frozen=True)
class CountedPicture:
    """The stacks are from left to right, in pixels of `width` by `height`. `jpeg` is in base 64, and may be smaller.

    The picture is sent back since a browser cannot show every kind of photo.
    """

    width: int
    height: int
    jpeg: str
    stacks: list[CountedStack]


def _stacks_in(picture: Picture, in_play: Sequence[str]) -> list[Stack]:
    """A doubtful stack is taken to be of the colours in play. One that is plainly of another keeps its colour."""
    from feltwatch_vision.detection.chips import count_stacks

    stacks = count_stacks(picture)
    odd = [stack for stack in stacks if stack.doubt and any(run.colour not in in_play for run in stack.runs)]
    if not (in_play and odd and (limited := count_stacks(picture, in_play))):
        return stacks
    return [min(limited, key=lambda other: dist(other.top, stack.top)) if stack in odd else stack for stack in stacks]


def _counted(picture: Picture, in_play: Sequence[str] = ()) -> CountedPicture:
    stacks = sorted(_stacks_in(picture, in_play), key=lambda stack: stack.foot)
    shown = [CountedStack(s.top, s.foot, s.diameter, s.roundness, s.runs, s.doubt) for s in stacks]
    return CountedPicture(picture.shape[1], picture.shape[0], b64encode(frame_jpeg(picture, _WIDEST)).decode(), shown)


@blueprint.post("/photo")
@allow(Role.DEALER, "name", "colour")
@typed
def count_a_photo() -> CountedPicture:
    name, content = uploaded_picture()
    in_play = [colour for colour in CHIP_COLOURS if colour in request.args.getlist("colour")]
    with photo_lock:
        return _counted(decode_photo(io.BytesIO(content), name), in_play)


@blueprint.get("/camera")
@allow(Role.DEALER)
@typed
def count_the_cameras_picture() -> CountedPicture:
    if (latest := camera().latest) is None:
        raise InputError("the table's camera shows no picture")
    with photo_lock:
        return _counted(latest.picture)
