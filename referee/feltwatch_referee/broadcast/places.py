"""Where each seat lies in the stream's picture, so that a name can be written beside it."""

from dataclasses import dataclass

import numpy as np

from feltwatch_referee.broadcast.picture import PictureFeed
from feltwatch_referee.table.seating import Seating
from feltwatch_vision.drawing.flat_view import FLAT_SIZE
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.types import Array

_DECIMALS = 2  # so that a small change in the framing moves no name


@dataclass(frozen=True)
class SeatBox:
    """The box round a seat's cards, in fractions of the picture."""

    left: float
    top: float
    right: float
    bottom: float


def _place(corners: Array) -> SeatBox:
    return SeatBox(*np.concatenate([corners.min(axis=0), corners.max(axis=0)]).astype(float).round(_DECIMALS).tolist())


def places_in(feed: PictureFeed, seating: Seating) -> dict[str, dict[int, SeatBox]]:
    """By style of picture, and by seat."""
    if (size := feed.size) is None:
        return {}
    zones, framing = {seat: zone for seat, zone in seating.zones(size).items() if seat != BOARD_ZONE}, feed.framing
    seen = {seat: _place(zone / size) for seat, zone in zones.items()}
    flat = (
        seen if framing is OVERHEAD else {seat: _place(framing.flat(zone) / FLAT_SIZE) for seat, zone in zones.items()}
    )
    return {"clean": seen, "annotated": seen, "flat": flat}
