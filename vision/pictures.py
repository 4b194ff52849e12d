"""Turns frames and cards into JPEGs for people to look at."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.joining import SeenCard


def frame_jpeg(picture: Picture, widest: int = 1600, quality: int = 72) -> bytes:
    if (scale := widest / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, None, scale, scale, cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def card_jpeg(picture: Picture, card: SeenCard) -> bytes:
    """The card upright and enlarged, with its clearest index ringed."""
    corner, size, anchor = card.corners[0], (280, 320), (100, 85)
    x, y = corner.down * corner.span / 44
    turn = np.array([[y, x], [-x, y]])
    matrix = np.column_stack([turn, corner.centre - turn @ anchor])
    upright = cv2.warpAffine(picture, matrix, size, None, cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    cv2.ellipse(upright, anchor, (40, 66), 0, 0, 360, (40, 190, 255), 2, cv2.LINE_AA)
    return cv2.imencode(".jpg", upright, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
