"""Measures how well the camera sees the cards, and says what to change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.detection.crops import CROP_SPAN, cut_crop
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.detections import Detections
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.readings import Index, SeenCard
from feltwatch_vision.types import Array, Picture

GOOD_HEIGHT = 24  # of an index, in camera pixels along its most foreshortened axis; more gains nothing
LEAST_HEIGHT = 12  # likewise; a smaller index cannot be read reliably
_INDEX_SPANS = 1.8  # an index's height, in spans
_MOST_BLUR = 0.085  # blur as a share of a span; the models were trained on up to about this much
_DIM = 90  # the paper's grey level, below which noise begins to hide the ink
_CLIPPED = 250  # the paper's grey level, from which the sensor is saturated
_PALEST_INK = 0.55  # the ink's brightness as a share of the paper's, above which it is glare
_FRACTIONS = {1 / 10: "a tenth", 1 / 5: "a fifth", 1 / 4: "a quarter", 1 / 3: "a third", 1 / 2: "half"}


@dataclass(frozen=True)
class Finding:
    """One measure of the picture, with advice if it is poor."""

    topic: str
    value: str
    advice: str | None = None


def index_heights(cards: Sequence[SeenCard], pixels: Array) -> Array:
    """How many camera pixels tall an index of this deck would be at each of these points in the picture."""
    plane, span = cards[0].plane, np.median([card.span for card in cards])
    return np.asarray(_INDEX_SPANS * span * plane.pixels_at(plane.flat(pixels))[..., 1])


def _side(offset: Array) -> str:
    """The side of the picture that an offset points to, in words."""
    across, down = np.round(offset / max(float(np.linalg.norm(offset)), 1e-9)).astype(int).tolist()
    return " ".join(filter(None, [("", "bottom", "top")[down], ("", "right", "left")[across]])) or "middle"


def _far_end(cards: Sequence[SeenCard], zones: Mapping[str, Array]) -> Finding:
    spots = np.array([zone.mean(axis=0) for zone in zones.values()] + [card.pictured for card in cards])
    heights = index_heights(cards, spots)
    value = f"{int(heights.min())} pixels, at the {_side(spots[heights.argmin()] - spots.mean(axis=0))}"
    if heights.min() >= LEAST_HEIGHT:
        return Finding("Far end", value)
    names = [name for name, height in zip(zones, heights, strict=False) if height < LEAST_HEIGHT]
    where = f"Too far to read surely: {', '.join(names)}." if names else "That end is too far to read surely."
    return Finding("Far end", value, f"{where} Raise the camera, or stand it nearer that end.")


def _size(height: float) -> Finding:
    value, closer = f"{height:.0f} pixels", 1 - height / GOOD_HEIGHT
    if round(height) >= GOOD_HEIGHT:
        return Finding("Index height", value)
    if closer > 0.55:
        return Finding("Index height", value, "Far too small: use a camera with more pixels, and jumbo cards.")
    words = _FRACTIONS[min(_FRACTIONS, key=lambda fraction: abs(fraction - closer))]
    advice = f"Aim for {GOOD_HEIGHT}: bring the camera closer by about {words}, or use jumbo cards."
    return Finding("Index height", value, advice)


def _blur(crop: Picture) -> float:
    """The width of the steepest edges, as the standard deviation of a blur, in spans."""
    values = crop.astype(np.float32)
    slope = np.hypot(*np.gradient(values))
    return float(np.ptp(np.percentile(values, (1, 90))) / max(np.percentile(slope, 98), 1e-3) / 2.5 / CROP_SPAN)


def _sharpness(blur: float) -> Finding:
    advice = "Soft: clean the lens, add light, or focus on the felt and lock it if the camera can."
    return Finding("Sharpness", f"blur is {blur / _INDEX_SPANS:.0%} of an index", advice if blur > _MOST_BLUR else None)


def _exposure(paper: float, ink: float) -> Finding:
    value = f"cards at {paper / 255:.0%} of white"
    if paper < _DIM:
        return Finding("Exposure", value, "Dim: add light, or raise the exposure.")
    washed = paper >= _CLIPPED and ink > 0.4
    advice = "The ink is washing out: lower the exposure, or if the camera cannot, use a paler cloth."
    return Finding("Exposure", value, advice if washed else None)


def _glare(inks: Sequence[float], unread: int) -> Finding:
    count = sum(ink > _PALEST_INK for ink in inks) + unread
    advice = "Move the lamp away from the camera, or bounce it off the ceiling."
    return Finding("Glare", f"on {count} of {len(inks) + unread} cards" if count else "none", advice if count else None)


def _index_crop(picture: Picture, index: Index) -> Picture:
    """An index in the green channel, where red ink is as dark as black."""
    return np.asarray(cut_crop(picture, index.pictured)[6:-6, 10:-10, 1])


def measure(picture: Picture, cards: Sequence[SeenCard], zones: Mapping[str, Array] | None = None) -> list[Finding]:
    """The findings on a picture and the cards read in it. `zones` are polygons in the picture, by name."""
    read = [card for card in cards if card.corners[0].legible]
    if not read:
        dark = np.percentile(picture[::8, ::8], 99.5) < _DIM
        focus = "If some are out, bring the camera closer and check the focus."
        advice = "The picture is dim: add light." if dark else focus
        return [Finding("Cards", "none read", f"Lay a few face up. {advice}")]
    crops = [_index_crop(picture, card.corners[0]) for card in read]
    levels = np.array([np.percentile(crop, (2, 90)) for crop in crops])
    inks, blur = levels[:, 0] / np.maximum(levels[:, 1], 1), float(np.median([_blur(crop) for crop in crops]))
    findings = [_size(float(np.median(index_heights(read, np.array([c.pictured for c in read]))))), _sharpness(blur)]
    findings.append(_exposure(float(np.median(levels[:, 1])), float(np.median(inks))))
    # Blur and overexposure fade every index too, and have been named already.
    faded = any(finding.advice for finding in findings[1:]) and np.median(inks) > _PALEST_INK
    findings.append(Finding("Glare", "cannot tell yet") if faded else _glare(inks.tolist(), len(cards) - len(read)))
    if read[0].plane is not OVERHEAD:
        findings.insert(1, _far_end(read, zones or {}))
    return findings


def is_mirrored(reader: IndexReader, picture: Picture) -> bool:
    """Whether clearly more cards can be read in the picture's mirror image. Some, such as A and 8, read in both."""
    as_is, flipped = (
        sum(len(card.corners) for card in join_cards(reader.read(view, 2)) if card.sure)
        for view in (picture, cv2.flip(picture, 1))
    )
    return flipped >= 1.25 * as_is + 2


def backs_finding(seen: Detections[SeenCard]) -> Finding:
    piles = len(seen.sure("backs"))
    advice = (
        "Lay a hand face down at each seat. If none is counted, folds will not be seen: hands are then followed from"
        " their face-up cards, and one that ends in folds is yours to award."
    )
    return Finding("Face-down cards", f"{piles} in sight" if piles else "None in sight", None if piles else advice)
