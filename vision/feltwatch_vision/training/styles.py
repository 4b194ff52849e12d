"""Invents decks, so that the models learn indices and not one printer's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_engine.cards import ACE, DECK, RANKS, SUITS, Card
from feltwatch_vision.drawing.glyphs import pip_glyph, rank_glyph, trim
from feltwatch_vision.letters import ENGLISH, LANGUAGES, LETTERS, UNKNOWN, Language
from feltwatch_vision.simulation.faces import DeckStyle, Face, draw_face
from feltwatch_vision.training.art import STRANGE_LETTERS, Art
from feltwatch_vision.types import Mask, Picture

T = TypeVar("T")
_STRANGE = Language("Unknown", (UNKNOWN,) * 4, 0)
_OFTEN_MISREAD = [language for language in LANGUAGES if "V" in language.letters]
_FOREIGN = [*LANGUAGES[1:], *_OFTEN_MISREAD, _STRANGE]  # a language with letters of its own is drawn more often
_LETTERED = [card for card in DECK if card.rank > 10]


def pick(rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def any_pip(rng: Generator, art: Art) -> Mask:
    return pick(rng, art.pips)[pick(rng, SUITS)]


def _thicken(mask: Mask, change: float) -> Mask:
    """Thicken or thin by a fraction of the glyph's height, as ink spreads or starves."""
    padded = cv2.copyMakeBorder(cv2.resize(mask, (48, 64), interpolation=cv2.INTER_AREA), 4, 4, 4, 4, 0)
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(1, round(abs(change) * 64)),) * 2)
    changed = cv2.dilate(padded, kernel) if change > 0 else cv2.erode(padded, kernel)
    return trim(changed if changed.sum() > 0.62 * padded.sum() else padded)


class _Letters(Mapping[str, Mask]):
    """One typeface, drawn only for the ranks that a scene uses."""

    def __init__(self, rng: Generator, art: Art) -> None:
        source = pick(rng, [art.deck_ranks] * 7 + [art.font_ranks] * 8 + [[]] * 4)
        self._borrowed = pick(rng, source) if source else None
        self._pen = (rng.uniform(0.08, 0.18), rng.uniform(0.3, 1.0), rng.random() < 0.7)
        self._change, self._rng = rng.uniform(-0.04, 0.07), rng
        # The decks' own typefaces have only English letters.
        self._font = pick(rng, art.font_ranks) if source is art.deck_ranks and art.font_ranks else {}

    def __getitem__(self, letter: str) -> Mask:
        printed = pick(self._rng, STRANGE_LETTERS) if letter == UNKNOWN else letter
        borrowed = (self._borrowed or {}).get(printed, self._font.get(printed))
        return rank_glyph(letter, *self._pen) if borrowed is None else _thicken(borrowed, self._change)

    def __iter__(self) -> Iterator[str]:
        return iter(LETTERS)

    def __len__(self) -> int:
        return len(LETTERS)


def _pips(rng: Generator, art: Art) -> dict[str, Mask]:
    if rng.random() < 0.2:
        return {suit: pip_glyph(suit, rng.random(), rng.random()) for suit in SUITS}
    change = rng.uniform(-0.04, 0.06)
    return {suit: _thicken(mask, change) for suit, mask in pick(rng, art.pips).items()}


def _reshape(mask: Mask, rng: Generator) -> Mask:
    """Changes a pip's proportions: head against stem, shoulders and foot."""
    pip = cv2.copyMakeBorder(cv2.resize(mask, (48, 64), interpolation=cv2.INTER_AREA), 0, 0, 12, 12, 0)
    y, x = np.mgrid[0:64, 0:72].astype(np.float32)
    head = rng.uniform(0.62, 0.88)
    rows = np.interp(y / 63, (0, head * rng.uniform(0.4, 0.6), head, 1), (0, 0.4, 0.8, 1))
    profile = (rng.uniform(0.7, 1.3), rng.uniform(0.85, 1.2), 1, rng.uniform(0.55, 1.4))
    columns = 35.5 + (x - 35.5) / np.interp(rows, (0, 0.35, 0.75, 1), profile)
    return trim(cv2.remap(pip, columns.astype(np.float32), (rows * 63).astype(np.float32), cv2.INTER_LINEAR))


def _reshape_pips(style: DeckStyle, rng: Generator) -> DeckStyle:
    index, body = ({s: _reshape(m, rng) for s, m in pips.items()} for pips in (style.index_pips, style.body_pips))
    return replace(style, index_pips=index, body_pips=body)


def random_style(rng: Generator, art: Art) -> DeckStyle:
    jumbo = rng.random() < 0.2
    rank_h = rng.uniform(0.23, 0.33) if jumbo else rng.uniform(0.11, 0.21)
    european = not jumbo and rng.random() < 0.25  # a small, broad letter over a pip that is larger
    rank_w = rank_h * (rng.uniform(0.65, 0.95) if european else rng.uniform(0.46, 0.8))
    suit_h = rank_h * (rng.uniform(0.8, 1.3) if european else rng.uniform(0.52, 0.95))
    grey = rng.uniform(8, 65)
    black = (grey + rng.uniform(0, 18), grey + rng.uniform(0, 6), grey)
    red = (rng.uniform(15, 85), rng.uniform(10, 65), rng.uniform(150, 240))
    inks = {"c": black, "s": black, "d": red, "h": red}
    if rng.random() < 0.1:
        green = (rng.uniform(20, 90), rng.uniform(100, 170), 25)
        blue = (rng.uniform(150, 230), rng.uniform(50, 130), 25)
        orange = (rng.uniform(10, 50), rng.uniform(120, 175), rng.uniform(220, 245))
        inks |= pick(rng, [{"c": green, "d": blue}] * 4 + [{"s": green, "d": orange}, {"c": blue, "d": orange}])
    language = pick(rng, _FOREIGN) if rng.random() < art.foreign_share else ENGLISH
    pips = _pips(rng, art)
    return DeckStyle(
        ranks=_Letters(rng, art),
        index_pips=pips,
        body_pips=pips if rng.random() < 0.7 else _pips(rng, art),
        inks=inks,
        paper=(rng.uniform(215, 250), rng.uniform(235, 250), rng.uniform(238, 250)),
        aspect=rng.uniform(1.36, 1.58),
        rank_size=(rank_w, rank_h),
        ten_stretch=rng.uniform(1.0, 1.55),
        suit_size=(suit_h * rng.uniform(0.68, 1.0), suit_h),
        margin=(rng.uniform(0.015, 0.07), rng.uniform(0.03, 0.095)),
        gap=rng.uniform(0.008, 0.055),
        body_gap=rng.uniform(0.0, 0.09),
        body_pip_width=rng.uniform(0.15, 0.24),
        four_corners=rng.random() < (0.3 if language is ENGLISH else 0.7),
        framed=jumbo and rng.random() < 0.7,
        wide_courts=not jumbo and rng.random() < (0.12 if language is ENGLISH else 0.55),
        language=language,
    )


class RandomDeck:
    """One scene's deck: pictures of a real one, or an invented style. `reshaped` pips have random proportions."""

    def __init__(self, rng: Generator, art: Art, reshaped: bool) -> None:
        self._rng, self._art = rng, art
        self._whole = pick(rng, art.whole_decks) if art.whole_decks and rng.random() < art.whole_share else None
        self._style = random_style(rng, art)
        if reshaped:
            self._whole, self._style = None, _reshape_pips(self._style, rng)

    def span(self) -> float:
        """Rank centre to suit centre, as a fraction of the card's width."""
        if self._whole:
            face = next(iter(self._whole.values()))
            return float(abs(face.indices[0, 0, 1] - face.indices[0, 1, 1]) / face.picture.shape[1])
        return (self._style.rank_size[1] + self._style.suit_size[1]) / 2 + self._style.gap

    def deal(self, width: int) -> tuple[Card, Face]:
        if self._whole:
            card = pick(self._rng, list(self._whole))
            face = self._whole[card]
            scale = width / face.picture.shape[1]
            picture = cv2.resize(face.picture, None, None, scale, scale, cv2.INTER_AREA)
            return card, Face(picture, face.indices * scale)
        card = pick(self._rng, _LETTERED if self._style.language is not ENGLISH and self._rng.random() < 0.6 else DECK)
        return card, draw_face(card, self._style, width, self._figure(card))

    def label(self, card: Card) -> int:
        """What is printed on the card: its letter's place in LETTERS, times four, and its suit's place in SUITS."""
        letter = (ENGLISH if self._whole else self._style.language).letter(RANKS[card.rank - 2])
        return 4 * LETTERS.index(letter) + SUITS.index(card.suit)

    def _figure(self, card: Card) -> Picture | None:
        figures = self._art.courts if 10 < card.rank < ACE else self._art.aces if card == Card(ACE, "s") else []
        if not figures or self._rng.random() < 0.06:
            return None
        return np.ascontiguousarray(pick(self._rng, figures)[:, :: pick(self._rng, [1, -1])])
