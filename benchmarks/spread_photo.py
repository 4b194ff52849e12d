"""A simulated photo of cards laid out in rows, as `teach` and the deck check want them."""

from collections.abc import Sequence

import cv2
import numpy as np

from feltwatch_vision.simulation.sprites import card_outline, lay, placement
from feltwatch_vision.types import Colour, Picture


def spread_photo(faces: Sequence[Picture], columns: int, width: int, felt: Colour, seed: int) -> Picture:
    """The cards laid a little crookedly, and taken at a slight slant in uneven light.

    `width` is a card's, in pixels.
    """
    rng, rows = np.random.default_rng(seed), -(-len(faces) // columns)
    size, card = (round((columns * 1.2 + 1.4) * width), round((rows * 1.62 + 1) * width)), (width, round(1.4 * width))
    table = np.full((*size[::-1], 3), felt, np.uint8)
    for n, face in enumerate(faces):
        centre = (np.array([n % columns * 1.2 + 1.3, n // columns * 1.62 + 1.3]) + rng.normal(0, 0.015, 2)) * width
        sprite = cv2.resize(face, card, interpolation=cv2.INTER_AREA)
        lay(table, sprite, card_outline(*card), placement(card, centre, rng.normal(0, 1.5)))
    corners = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
    slanted = corners + np.array([(0.03, 0.02), (-0.035, 0), (0, -0.02), (0, 0)], np.float32) * corners[2]
    view = cv2.getPerspectiveTransform(corners, slanted)
    photo = cv2.warpPerspective(table, view, size, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.resize(rng.uniform(0.75, 1.05, (2, 3)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)
    lit = cv2.GaussianBlur(photo, (0, 0), 0.8) * light[..., None] + 2.5 * rng.standard_normal(photo.shape, np.float32)
    return np.asarray(lit.clip(0, 255), np.uint8)
