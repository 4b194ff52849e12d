"""Gathers letters, pips and court figures from pictures of decks and from fonts."""

import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from feltwatch_engine.cards import ACE, DECK, RANKS, SUITS, Card
from feltwatch_vision.drawing.glyphs import pip_glyph, rank_glyph, trim
from feltwatch_vision.letters import LETTERS
from feltwatch_vision.simulation.faces import Face
from feltwatch_vision.training.pictures import load_picture
from feltwatch_vision.types import Array, Mask, Picture

_WIDTH = 360  # pixels across a card, which is more than any scene draws
# What stands for an unknown letter. Finnish courts are numbered.
STRANGE_LETTERS = (*"CCFGLMNPSUUXYZ", "11", "12", "13", *"\N{GREEK CAPITAL LETTER SIGMA}\N{CYRILLIC CAPITAL LETTER BE}")
_PIP_CHARACTERS = dict(zip(SUITS, "♣♦♥♠", strict=True))


@dataclass
class Art:
    """Everything that scenes can be drawn from."""

    deck_ranks: list[dict[str, Mask]] = field(default_factory=list)
    font_ranks: list[dict[str, Mask]] = field(default_factory=list)
    pips: list[dict[str, Mask]] = field(default_factory=list)
    courts: list[Picture] = field(default_factory=list)
    aces: list[Picture] = field(default_factory=list)
    backs: list[Picture] = field(default_factory=list)
    photos: list[Picture] = field(default_factory=list)  # of anything but cards
    cutouts: list[Picture] = field(default_factory=list)  # small things, with their outlines as a fourth channel
    whole_decks: list[dict[Card, Face]] = field(default_factory=list)
    fonts: list[Path] = field(default_factory=list)
    whole_share: float = 0.3  # of scenes that use pictures of a whole deck
    foreign_share: float = 0.45  # of the others, whose letters are not English


def _read_folder(folder: Path) -> dict[Card, Picture]:
    return {card: load_picture(folder / f"{card}.jpg") for card in DECK}


def _render_svg(file: Path, width: int, *options: str) -> Picture:
    command = ["rsvg-convert", "-w", str(width), "-b", "white", *options, str(file)]
    drawn = subprocess.run(command, capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(drawn, np.uint8), cv2.IMREAD_COLOR))


def _read_sheet(sheet: Path, art: Art) -> dict[Card, Picture]:
    """An SVG of 13 x 5 cards: ace to king in clubs, diamonds, hearts, spades; then jokers and a back."""
    picture = _render_svg(sheet, 13 * _WIDTH)
    height = picture.shape[0] / 5

    def cell(row: int, column: int) -> Picture:
        return picture[round(row * height) + 5 : round((row + 1) * height) - 5, column * _WIDTH + 5 :][:, : _WIDTH - 10]

    art.backs.append(cell(4, 2).copy())
    return {card: cell(SUITS.index(card.suit), (card.rank - 1) % 13) for card in DECK}


def _whiten(picture: Picture) -> Picture:
    """Divide out the paper's colour and the light on it."""
    paper = cv2.blur(cv2.dilate(cv2.resize(picture, (45, 63)), np.ones((15, 15), np.uint8)), (9, 9))
    return cv2.divide(picture, cv2.resize(paper, picture.shape[1::-1]), scale=255)


def _components(ink: Mask) -> tuple[Array, Array]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 95).astype(np.uint8))
    return labels, stats


def _cut(ink: Mask, labels: Array, chosen: Sequence[int]) -> tuple[Mask, Array]:
    near = cv2.dilate(np.isin(labels, chosen).astype(np.uint8), np.ones((3, 3), np.uint8))
    strength = ink * near.astype(np.float32)
    mask = np.clip((strength - 35) * 255 / (np.percentile(strength[strength > 95], 60) - 35), 0, 255).astype(np.uint8)
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return trim(mask), np.array([x + width / 2, y + height / 2, width, height])


def _corner_index(ink: Mask, ten: bool) -> tuple[tuple[Mask, Array], tuple[Mask, Array]] | None:
    """The rank and the suit in the top left corner, unless they touch other print."""
    labels, stats = _components(ink)
    corner = [
        n
        for n, (x, y, w, h, area) in enumerate(stats)
        if n and area > 120 and 24 < h < 125 and w < 115 and x + w / 2 < 84 and y < 190 and area > 0.2 * w * h
    ]
    if not corner:
        return None
    first = min(corner, key=lambda n: stats[n, 0] + stats[n, 1])
    x, y, _, height, _ = stats[first]
    beside = [n for n in corner if ten and abs(stats[n, 1] - y) < 10 and abs(stats[n, 3] - height) < 10]
    below = [n for n in corner if -3 < stats[n, 1] - y - height < 36 and stats[n, 0] < x + 26]
    if y > 55 or not below or (ten and len(beside) != 2):
        return None
    return _cut(ink, labels, beside or [first]), _cut(ink, labels, [min(below, key=lambda n: stats[n, 1])])


def _ink(picture: Picture) -> Mask:
    return np.asarray(255 - picture.min(axis=2))


def _add_deck(art: Art, pictures: dict[Card, Picture]) -> None:
    ranks: dict[str, Mask] = {}
    index_pips: dict[str, Mask] = {}
    body_pips: dict[str, Mask] = {}
    faces: dict[Card, Face] = {}
    for card, original in pictures.items():
        picture = cv2.resize(original, (_WIDTH, 504), interpolation=cv2.INTER_CUBIC)
        white = _whiten(picture)
        if 10 < card.rank < ACE:
            art.courts.append(cv2.resize(white[60:-60, 96:-96], (130, 260), interpolation=cv2.INTER_AREA))
        if card == Card(ACE, "s"):
            art.aces.append(white[70:-70, 85:-85])
        if card.rank == 3:
            labels, stats = _components(_ink(white))
            # The top pip, since decks print the middle one either way up.
            top = [n for n in labels[60:170, 180] if n and 50 < stats[n, 3] < 140 and stats[n, 2] < 130]
            if top:
                body_pips[card.suit] = _cut(_ink(white), labels, top[:1])[0]
        boxes: list[Array] = []
        for flip_x, flip_y in ((1, 1), (-1, -1), (-1, 1), (1, -1)):
            found = _corner_index(_ink(white)[::flip_y, ::flip_x], card.rank == 10)
            if found and not boxes and flip_x == flip_y:
                ranks.setdefault(RANKS[card.rank - 2], found[0][0])
                index_pips.setdefault(card.suit, found[1][0])
            if found:
                shift = (_WIDTH * (flip_x < 0), 504 * (flip_y < 0), 0, 0)
                boxes.append(np.array([found[0][1], found[1][1]]) * (flip_x, flip_y, 1, 1) + shift)
        faces[card] = Face(picture, np.array(boxes))
    # A face with an index that was not found would teach the detector to ignore indices.
    corners = 4 if sum(len(face.indices) == 4 for face in faces.values()) > 20 else 2
    whole = {card: face for card, face in faces.items() if len(face.indices) == corners}
    if len(whole) > 20:
        art.whole_decks.append(whole)
    if len(ranks) >= 11:
        art.deck_ranks.append({rank: ranks.get(rank, rank_glyph(rank)) for rank in RANKS})
    art.pips += [pips for pips in (index_pips, body_pips) if len(pips) == 4]


@lru_cache(maxsize=4096)
def typeset(font: Path, text: str, size: int = 96) -> Mask:
    canvas = Image.new("L", (size * (len(text) + 1), size * 2))
    ImageDraw.Draw(canvas).text((size // 3, size // 4), text, 255, ImageFont.truetype(font, size))
    return trim(np.array(canvas))


def sort_black_pips(pips: dict[str, Mask]) -> dict[str, Mask]:
    """A font's pips, with the spade and the club swapped back if it has them reversed, as FreeSerif Bold does."""

    def spade_minus_club(spade: Mask, club: Mask) -> Array:
        first, second = (cv2.resize(mask, (24, 24), interpolation=cv2.INTER_AREA) for mask in (spade, club))
        return np.asarray(first.astype(float) - second)

    agreement = (spade_minus_club(pips["s"], pips["c"]) * spade_minus_club(pip_glyph("s"), pip_glyph("c"))).sum()
    return pips if agreement > 0 else pips | {"s": pips["c"], "c": pips["s"]}


def _add_font(art: Art, font: Path) -> None:
    missing = typeset(font, "\U0010fffd")

    def glyphs(characters: dict[str, str]) -> dict[str, Mask] | None:
        drawn = {name: typeset(font, text) for name, text in characters.items()}
        return None if any(not g.size or np.array_equal(g, missing) for g in drawn.values()) else drawn

    if ranks := glyphs({rank: rank.replace("T", "10") for rank in RANKS}):
        for letter in (*LETTERS[len(RANKS) : -1], *STRANGE_LETTERS):
            ranks |= glyphs({letter: letter}) or {}
        art.font_ranks.append(ranks)
        art.fonts.append(font)
    pips = glyphs(_PIP_CHARACTERS)
    if pips and pips["s"].mean() > 110 and not any(np.array_equal(pips["s"], known["s"]) for known in art.pips):
        art.pips.append(sort_black_pips(pips))


def gather_art(decks: Iterable[Path], fonts: Iterable[Path]) -> Art:
    """Collects the art.

    A deck is a folder of `2c.jpg` to `As.jpg`, or an SVG sheet. With nothing given, only our own glyphs are used.
    """
    art = Art(pips=[{suit: pip_glyph(suit) for suit in SUITS}])
    for deck in decks:
        _add_deck(art, _read_folder(deck) if deck.is_dir() else _read_sheet(deck, art))
    for font in fonts:
        _add_font(art, font)
    return art


def add_table_art(art: Art, themes: Iterable[Path], photos: Iterable[Path]) -> Art:
    """Adds what only the table detector needs: the element `back` of each SVG theme, and photos to lie cards on."""
    art.backs += [_render_svg(theme, 200, "--export-id", "back") for theme in themes]
    art.photos += [load_picture(photo, cv2.IMREAD_REDUCED_COLOR_2) for photo in photos]
    return art


def add_chip_art(art: Art, photos: Iterable[Path], cutouts: Iterable[Path]) -> Art:
    """Adds what only the chips' networks need: more photos, and pictures of things that are not chips."""

    def within(side: int, picture: Picture) -> Picture:
        scale = min(1, side / max(picture.shape))
        return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

    art.photos = [within(1000, photo) for photo in (*art.photos, *map(load_picture, photos))]
    things = (load_picture(file, cv2.IMREAD_UNCHANGED) for file in cutouts)
    art.cutouts += [within(110, thing) for thing in things if thing.shape[2:] == (4,) and thing.dtype == np.uint8]
    return art
