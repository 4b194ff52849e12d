"""Turns frames and cards into JPEGs for people to look at."""

import cv2
import numpy as np

from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Picture

# Widths in pixels and JPEG qualities, tried in turn.
_STEPS_DOWN = ((1600, 72), (1280, 65), (960, 60), (800, 50), (640, 45), (480, 40))
_FEWEST_BYTES_A_PIXEL = 0.04  # that a JPEG of a table takes; steps that could not fit are not tried


def frame_jpeg(picture: Picture, widest: int = 1600, quality: int = 72) -> bytes:
    if (scale := widest / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def jpeg_within(picture: Picture, most_bytes: int) -> bytes | None:
    """The best JPEG of the picture that fits in so many bytes, if any does."""
    shape = picture.shape[0] / picture.shape[1]
    likely = (step for step in _STEPS_DOWN if _FEWEST_BYTES_A_PIXEL * shape * step[0] ** 2 <= most_bytes)
    return next((jpeg for step in likely if len(jpeg := frame_jpeg(picture, *step)) <= most_bytes), None)


def shrink_jpeg(jpeg: bytes, most_bytes: int) -> bytes:
    """One of the widest step is read at half its size, which is several times quicker than resizing it."""
    if len(jpeg) <= most_bytes:
        return jpeg
    picture = cv2.imdecode(packed := np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
    if picture is not None and 2 * picture.shape[1] < _STEPS_DOWN[0][0]:
        picture = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return (picture is not None and jpeg_within(picture, most_bytes)) or jpeg


def card_jpeg(picture: Picture, card: SeenCard, large: bool = True) -> bytes:
    """The card upright and enlarged, with its clearest index ringed."""
    corner, size, anchor = card.corners[0], (280, 320), (100, 85)
    x, y = corner.down * corner.span / 44
    turn = np.array([[y, x], [-x, y]])
    matrix = np.column_stack([turn, corner.centre - turn @ anchor])
    matrix = card.plane.inverse @ np.vstack([matrix, (0, 0, 1)])
    upright = cv2.warpPerspective(picture, matrix, size, None, cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    cv2.ellipse(upright, anchor, (40, 66), 0, 0, 360, (40, 190, 255), 2, cv2.LINE_AA)
    return frame_jpeg(upright, size[0], 88) if large else frame_jpeg(upright[:240, :210], 105, 80)
