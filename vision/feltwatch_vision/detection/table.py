"""The table detector: one YOLO that sees the whole table, shrunk until a card is about thirty pixels wide."""

from collections.abc import Sequence
from statistics import quantiles

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import Pyramid
from feltwatch_vision.detection.network import shipped
from feltwatch_vision.detection.suppression import distinct_boxes, spanning_two
from feltwatch_vision.detection.tiles import nearest, overlap, packed
from feltwatch_vision.detections import KINDS, Detection, Kind
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array, Box

STRIDE = 32  # pixels; the network needs sides that are multiples of this
_BEST_WIDTH = 29.0  # pixels across a card: the middle of the range that the network was trained on
USUAL_CARDS_ACROSS = 20.0  # card widths, for a camera that takes in a whole table
MISSES_FOR_ODD_DECK = 2  # cards read where no face was detected, from which the detector is taken not to know this deck
MOST_STRETCH = 1.5  # of one side against the other, to correct a low camera's foreshortening
WORTH_SEARCHING = 0.15  # the score from which a face is searched for an index
_LARGEST_FAINT = 3.5  # card widths on a box's shorter side; a larger low-scoring one is usually a shirt
_CARDS_ACROSS = (2.2, 45.0)  # the fewest and the most card widths that a picture's long side is taken to have
# The least score that is kept, by kind. Low-scoring backs may continue a known pile, and faces may hold an index.
_LEAST_SCORES = np.array([0.15, 0.08, 0.15, 0.25, 0.3], np.float32)
_MOST_BACKS = 120  # the highest-scoring boxes, which are compared three at a time
_NMS_OVERLAP = 0.6  # the overlap at which OpenCV's non-maximum suppression drops a box
_WIDTHS = {"backs": 1.3, "faces": 1.3, "button": 0.8, "chips": 0.62}  # the side of a small one's box, in card widths
_SAMPLES = np.mgrid[0.15:0.85:5j, 0.15:0.85:5j].reshape(2, -1).T  # points in a box, as shares of its sides
_CHIPS_SHARE = 0.6  # of a low-scoring face's box that chips must cover, for it to be only chips
_FAN_INDICES = 5  # indices in one box that prove it to be faces; fewer may show from under backs
_ON_A_FACE = 0.6  # of a box that read cards must cover, for it to be those cards and not backs


def covered_by(found: Detection, cards: Sequence[SeenCard]) -> float:
    """The share of its box that lies on these cards."""
    if not cards:
        return 0.0
    points = cards[0].plane.flat(_SAMPLES * found.size + found.box[:2]) @ (1, 1j)
    gaps = np.abs(points[:, None] - np.array([card.centre for card in cards]) @ (1, 1j))
    return np.count_nonzero((gaps < [0.75 * card.width for card in cards]).any(axis=1)) / len(points)


def without_faces(boxes: Sequence[Detection], cards: Sequence[SeenCard]) -> list[Detection]:
    """The boxes, less any backs or button in which indices were read, as in a court or a black-faced card."""
    sure = [card for card in cards if card.sure]
    faces = [found for found in boxes if found.kind == "faces"]
    whole = [card for card in sure if card.whole]  # a back may lie on one that is not

    def is_a_face(found: Detection) -> bool:
        inside = [card for card in sure if overlap(found.box, card.corners[0].pictured[0].tolist() * 2)]
        if inside and any(face.confidence > found.confidence and face.is_nearly(found) for face in faces):
            return True
        is_a_fan = len(inside) >= _FAN_INDICES
        return is_a_fan or (any(card.whole for card in inside) and covered_by(found, whole) >= _ON_A_FACE)

    return [found for found in boxes if found.kind not in ("backs", "button") or not is_a_face(found)]


def worth_searching(
    boxes: Sequence[Detection], card_width: float, kinds: Sequence[Kind] = ("faces",)
) -> list[Detection]:
    """The boxes to search for indices: the sure ones, and others that are card-sized and not covered by chips."""
    chips = [found for found in boxes if found.kind == "chips" and found.sure]

    def may_be_a_card(faint: Detection) -> bool:
        is_chips = sum(map(faint.shared_with, chips)) > _CHIPS_SHARE * faint.area
        return faint.confidence >= WORTH_SEARCHING and min(faint.size) < _LARGEST_FAINT * card_width and not is_chips

    return [found for found in boxes if found.kind in kinds and (found.sure or may_be_a_card(found))]


def missed_faces(boxes: Sequence[Detection], cards: Sequence[SeenCard]) -> int:
    """How many of the cards that were surely read lie in none of the faces among these boxes."""
    faces = [found.box for found in boxes if found.kind == "faces"]
    spots = (card.pictured.tolist() * 2 for card in cards if card.sure)
    return sum(not any(overlap(box, spot) for box in faces) for spot in spots)


def apparent_width(boxes: Sequence[Detection]) -> float | None:
    """A card's width in pixels, estimated from the sure boxes. Piles are larger, so it takes the smaller boxes."""
    sizes = [found.area**0.5 / _WIDTHS[found.kind] for found in boxes if found.sure and found.kind in _WIDTHS]
    return quantiles(sizes, n=3, method="inclusive")[0] if len(sizes) > 1 else sizes[0] if sizes else None


def best_scale(size: tuple[int, int], card_width: float | None) -> float:
    """The scale at which the network best sees a picture whose cards are about so many pixels wide."""
    across = float(np.clip(max(size) / card_width, *_CARDS_ACROSS)) if card_width else USUAL_CARDS_ACROSS
    return across * _BEST_WIDTH / max(size)


def _widened(start: int, end: int, step: float, most: int) -> tuple[int, int]:
    length = min(most, round(np.ceil((end - start) / step) * step))
    start = max(0, min((start + end - length) // 2, most - length))
    return start, start + length


def in_whole_strides(tile: Box, scale: Array, size: tuple[int, int]) -> Box:
    """The tile, made larger so that it is shrunk without being stretched."""
    (left, right), (top, bottom) = (
        _widened(tile[axis], tile[axis + 2], STRIDE / float(scale[axis]), size[axis]) for axis in (0, 1)
    )
    return left, top, right, bottom


def _decoded(cells: Array, width: int | None) -> tuple[Array, Array, Array, Array]:
    """The boxes, kinds, scores and chips' colours. A mirrored picture comes with its `width`.

    `cells` has a column for each: a box's middle and size, and then a score for each class.
    """
    colours = cells[3 + len(KINDS) :]
    scores = np.vstack([cells[4 : 3 + len(KINDS)], np.minimum(colours.sum(axis=0), 1)])
    kinds, places = np.nonzero(scores >= _LEAST_SCORES[:, None])
    scores, (x, y, wide, tall) = scores[kinds, places], cells[:4, places]
    boxes = np.column_stack([(width - x if width else x) - wide / 2, y - tall / 2, wide, tall])
    first = np.array(cv2.dnn.NMSBoxesBatched(boxes.tolist(), scores.tolist(), kinds.tolist(), 0, _NMS_OVERLAP), np.intp)
    boxes[:, 2:] += boxes[:, :2]
    backs = first[kinds[first] == KINDS.index("backs")][:_MOST_BACKS]
    first = np.setdiff1d(first, backs[spanning_two(boxes[backs], scores[backs])])
    kept = first[distinct_boxes(boxes[first], kinds[first], scores[first])]
    colours = colours[:, places[kept]]
    return boxes[kept], kinds[kept], scores[kept], (colours / (colours.sum(axis=0) + 1e-9)).T


def find(
    pyramid: Pyramid, scale: float | Array, tiles: Sequence[Box] | None = None, mirrored: bool = False
) -> list[Detection]:
    """Every detection in the tiles, or in the whole picture, even low-scoring ones.

    The picture is shrunk by about `scale`, which may differ across and down. A `mirrored` pass gives a second opinion.
    """
    network, sources = shipped("table"), np.array(tiles or [(0, 0, *pyramid.size)])
    sizes = np.maximum(np.round((sources[:, 2:] - sources[:, :2]) * scale / STRIDE), 1).astype(int) * STRIDE
    sheet, places = packed([pyramid.shrunk(*tile) for tile in zip(sources.tolist(), sizes.tolist(), strict=True)])
    ((cells,),) = network.run([cv2.flip(sheet, 1) if mirrored else sheet], network.input_from)
    boxes, kinds, scores, colours = _decoded(cells, sheet.shape[1] if mirrored else None)
    own_tiles = nearest((boxes[:, :2] + boxes[:, 2:]) / 2, places)
    shares = ((boxes.reshape(-1, 2, 2) - np.array(places)[own_tiles, None, :2]) / sizes[own_tiles, None]).clip(0, 1)
    boxes = sources[own_tiles, None, :2] + shares * (sources[:, 2:] - sources[:, :2])[own_tiles, None]
    rows = zip(kinds.tolist(), boxes.reshape(-1, 4).tolist(), scores.tolist(), colours.tolist(), strict=True)
    return [
        Detection(KINDS[kind], tuple(box), score, tuple(colour) if KINDS[kind] == "chips" else ())
        for kind, box, score, colour in rows
        if box[2] > box[0] and box[3] > box[1]
    ]
