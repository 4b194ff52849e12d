"""Composes the face of a card from a deck's style, and says where its indices lie."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from feltwatch_engine.cards import ACE, RANKS, SUITS, Card
from feltwatch_vision.drawing.glyphs import pip_glyph, rank_glyph
from feltwatch_vision.letters import ENGLISH, LETTERS, Language
from feltwatch_vision.types import Array, Colour, Mask, Picture, Point

_SIDES = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_SIDES, (-1.0, 0.0), (1.0, 0.0)]
_EIGHT = [*_SIDES, *((x, y / 3) for x, y in _SIDES)]
_PIP_PLACES: dict[int, list[tuple[float, float]]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _SIDES,
    5: [*_SIDES, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -0.67), (0, 0.67)],
}
_LETTER_WIDTHS = {"J": 0.88, "Q": 1.1, "1": 0.9, "Kn": 1.5, "W": 1.3}  # against a digit's
_RED: Colour = (45, 35, 200)  # BGR
_BLACK: Colour = (28, 25, 25)  # BGR


@dataclass(frozen=True)
class DeckStyle:
    """How a deck is printed. Lengths are fractions of the card's width."""

    ranks: Mapping[str, Mask]
    index_pips: Mapping[str, Mask]
    body_pips: Mapping[str, Mask]
    inks: Mapping[str, Colour] = field(default_factory=lambda: {"c": _BLACK, "s": _BLACK, "d": _RED, "h": _RED})
    paper: Colour = (238, 243, 245)
    aspect: float = 1.4
    rank_size: tuple[float, float] = (0.115, 0.18)
    ten_stretch: float = 1.25
    suit_size: tuple[float, float] = (0.11, 0.13)
    margin: tuple[float, float] = (0.04, 0.065)
    gap: float = 0.03
    body_gap: float = 0.035
    body_pip_width: float = 0.19
    four_corners: bool = False
    framed: bool = False
    wide_courts: bool = False  # the figure fills the card, and its frame goes around the indices, as in France
    language: Language = ENGLISH


@dataclass(frozen=True)
class Face:
    """A drawn card. `indices` is corners x (rank, suit) x (centre x, centre y, width, height), in pixels."""

    picture: Picture
    indices: Array


@cache
def house_style() -> DeckStyle:
    """The deck of the demo and the tests."""
    pips = {suit: pip_glyph(suit) for suit in SUITS}
    return DeckStyle({rank: rank_glyph(rank) for rank in LETTERS}, pips, pips)


def stamp(picture: Picture, mask: Mask, box: Array | tuple[float, ...], ink: Colour, inverted: bool = False) -> None:
    """Print `mask` into a box (centre x, centre y, width, height), clipped to the picture."""
    width, height = max(2, round(box[2])), max(2, round(box[3]))
    left, top = round(box[0] - width / 2), round(box[1] - height / 2)
    cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    cover = (cover[::-1, ::-1] if inverted else cover)[max(0, -top) :, max(0, -left) :]
    area = picture[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
    alpha = cover[: area.shape[0], : area.shape[1], None] * np.float32(1 / 255)
    area[:] = area + alpha * (np.array(ink, np.float32) - area)


def _plain_court(card: Card, ink: Colour) -> Picture:
    """A crowned, double-headed figure of flat shapes."""
    half = np.full((130, 160, 3), 255, np.uint8)
    gold, blue = (50, 180, 235), (150, 80, 40)
    cv2.ellipse(half, (88, 135), (66, 62), 0, 180, 360, ink, -1, cv2.LINE_AA)
    for n in range(card.rank - 8):
        cv2.line(half, (52 + 14 * n, 130), (74 + 8 * n, 82), blue if n % 2 else gold, 6, cv2.LINE_AA)
    cv2.ellipse(half, (92, 56), (24, 28), 0, 0, 360, blue, -1, cv2.LINE_AA)
    cv2.ellipse(half, (88, 56), (18, 24), 0, 0, 360, (195, 220, 250), -1, cv2.LINE_AA)
    crown = np.array([(68, 38), (62, 10), (78, 24), (89, 6), (100, 24), (116, 10), (110, 38)])
    cv2.fillPoly(half, [crown], gold, cv2.LINE_AA)
    for eye in (81, 94):
        cv2.circle(half, (eye, 53), 2, _BLACK, -1, cv2.LINE_AA)
    return np.vstack([half, half[::-1, ::-1]])


def _print_figure(area: Picture, card: Card, style: DeckStyle, art: Picture | None) -> None:
    figure = _plain_court(card, style.inks[card.suit]) if art is None else art
    area[:] = cv2.multiply(cv2.resize(figure, area.shape[1::-1], interpolation=cv2.INTER_AREA), area, scale=1 / 255)


def _draw_body(picture: Picture, card: Card, style: DeckStyle, inset: float, art: Picture | None) -> None:
    height, width = picture.shape[:2]
    ink, pip = style.inks[card.suit], style.body_pips[card.suit]
    left, top = round(inset), round(min(inset * 0.9, height * 0.2) if style.framed else height * 0.09)
    pip_width = min(style.body_pip_width * width, (width - 2 * inset) * 0.36)
    pip_size = (pip_width, pip_width * 1.2)
    court = 10 < card.rank < ACE
    if art is not None or court:
        _print_figure(picture[top : height - top, left : width - left], card, style, art)
    if court:
        x, y = left + pip_width * 0.62, top + pip_width * 0.75
        for spot, inverted in (((x, y), False), ((width - x, height - y), True)):
            stamp(picture, pip, (*spot, pip_width * 1.25, pip_width * 1.45), style.paper, inverted)
            stamp(picture, pip, (*spot, *pip_size), ink, inverted)
    elif card.rank == ACE and art is None:
        grown = 2.2 if card.suit == "s" else 1.3
        stamp(picture, pip, (width / 2, height / 2, pip_size[0] * grown, pip_size[1] * grown), ink)
    elif card.rank != ACE:
        reach_x, reach_y = width / 2 - inset - pip_width / 2, height / 2 - top - pip_size[1] * 0.6
        for x, y in _PIP_PLACES[card.rank]:
            stamp(picture, pip, (width / 2 + x * reach_x, height / 2 + y * reach_y, *pip_size), ink, y > 0)
    if court or style.framed:
        cv2.rectangle(picture, (left, top), (width - left, height - top), (110, 70, 50), max(1, width // 160))


def _draw_wide_court(picture: Picture, card: Card, style: DeckStyle, corner: Point, art: Picture | None) -> None:
    """`corner` is the width and height that the figure leaves bare for each index."""
    height, width = picture.shape[:2]
    left, top = (max(1, round(0.5 * margin * width)) for margin in style.margin)
    _print_figure(picture[top:-top, left:-left], card, style, art)
    for x, y in ((0, 0), (width, height), (0, height), (width, 0))[: 4 if style.four_corners else 2]:
        reach = (round(1.3 * corner[0]), round(1.3 * corner[1]))
        cv2.ellipse(picture, (x, y), reach, 0, 0, 360, style.paper, -1, cv2.LINE_AA)
    cv2.rectangle(picture, (left, top), (width - left, height - top), (90, 60, 50), max(1, width // 160))


def draw_face(card: Card, style: DeckStyle, width: int, art: Picture | None = None) -> Face:
    """Draws one card. `art` fills the body of a court card or an ace."""
    height = round(width * style.aspect)
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), style.paper, -1)
    letter = style.language.letter(RANKS[card.rank - 2])
    rank_w, rank_h = (length * width for length in style.rank_size)
    suit_w, suit_h = (length * width for length in style.suit_size)
    column = max(rank_w, suit_w)
    x, top = style.margin[0] * width + column / 2, style.margin[1] * width
    rank_w *= style.ten_stretch if letter == "T" else _LETTER_WIDTHS.get(letter, 1 if letter.isdigit() else 1.08)
    if letter == "1":  # a bare stroke in one typeface, and as wide as a J in another
        rank_w *= min(1, 1.45 * style.ranks[letter].shape[1] / style.ranks[letter].shape[0])
    rank_box = (max(x, rank_w / 2 + width * 0.015), top + rank_h / 2, rank_w, rank_h)
    suit_box = (x, top + rank_h + style.gap * width + suit_h / 2, suit_w, suit_h)
    inset = min(x + column / 2 + style.body_gap * width, width * 0.36)
    if style.wide_courts and 10 < card.rank < ACE:
        _draw_wide_court(picture, card, style, (inset, suit_box[1] + 0.7 * suit_h), art)
    else:
        _draw_body(picture, card, style, inset, art)

    first = np.array([rank_box, suit_box])
    tops = [first, first * (-1, 1, 1, 1) + (width, 0, 0, 0)] if style.four_corners else [first]
    indices = []
    for boxes in tops:
        for placed, inverted in ((boxes, False), (boxes * (-1, -1, 1, 1) + (width, height, 0, 0), True)):
            stamp(picture, style.ranks[letter], placed[0], style.inks[card.suit], inverted)
            stamp(picture, style.index_pips[card.suit], placed[1], style.inks[card.suit], inverted)
            indices.append(placed)
    return Face(picture, np.array(indices))


def draw_back(width: int, colour: Colour, pitch: int = 9) -> Picture:
    height, border = round(width * 1.4), max(2, width // 16)
    picture = np.full((height, width, 3), 236, np.uint8)
    y, x = np.mgrid[border : height - border, border : width - border]
    lattice = ((x + y) % pitch < 2) | ((x - y) % pitch < 2)
    picture[border:-border, border:-border] = np.where(lattice[..., None], (215, 215, 215), colour)
    return picture
