"""The API for counting the chips in a photo, or in the camera's picture. Neither is stored, and nothing is entered."""

import io
from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass

from flask import Blueprint, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import typed, uploaded_picture
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.routes.photos import photo_lock
from feltwatch_dashboard.services import camera
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.photos import decode_photo
from feltwatch_vision.detection.chips import count_stacks
from feltwatch_vision.drawing.jpegs import frame_jpeg
from feltwatch_vision.stacks import Count, Doubt, Run, Stack
from feltwatch_vision.types import Picture

blueprint = Blueprint("chips", __name__, url_prefix="/api/chips")
_WIDEST = 1400  # pixels across the picture that a page is sent
_NEW_COLOUR = 0.1  # how likely a colour with no value is, beside one that has a value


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


def likeliest_runs(stack: Stack, in_play: Collection[str]) -> tuple[Run, ...]:
    """It leans toward the colours in play. A stack that is plainly of another keeps it, so that its value is asked."""

    def weight(count: Count) -> float:
        return count.probability * (1 if all(run.colour in in_play for run in count.runs) else _NEW_COLOUR)

    return max(stack.counts, key=weight).runs


def _counted(picture: Picture, in_play: Collection[str] = ()) -> CountedPicture:
    stacks = count_stacks(picture)
    shown = [CountedStack(s.top, s.foot, s.diameter, s.roundness, likeliest_runs(s, in_play), s.doubt) for s in stacks]
    return CountedPicture(picture.shape[1], picture.shape[0], b64encode(frame_jpeg(picture, _WIDEST)).decode(), shown)


@blueprint.post("/photo")
@allow(Role.DEALER, "name", "colour")
@typed
def count_a_photo() -> CountedPicture:
    name, content = uploaded_picture()
    with photo_lock:
        return _counted(decode_photo(io.BytesIO(content), name), request.args.getlist("colour"))


@blueprint.get("/camera")
@allow(Role.DEALER)
@typed
def count_the_cameras_picture() -> CountedPicture:
    if (latest := camera().latest) is None:
        raise InputError("the table's camera shows no picture")
    with photo_lock:
        return _counted(latest.picture)
