"""What lies on a poker table and is not a card: the dealer button, and all that could pass for it or for a back."""

from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from feltwatch_vision.simulation.faces import stamp
from feltwatch_vision.simulation.sprites import card_outline
from feltwatch_vision.simulation.surfaces import any_colour, smooth_noise
from feltwatch_vision.training.art import Art, typeset
from feltwatch_vision.training.clutter import crop_of, word
from feltwatch_vision.training.lookalikes import banknote, printed_sheet
from feltwatch_vision.training.styles import RandomDeck, pick
from feltwatch_vision.types import Array, Colour, Mask, Picture

Sprite = tuple[Picture, Mask]
_DISC = 64  # pixels across a round thing as it is drawn


def _disc(colour: Colour) -> Sprite:
    outline = np.zeros((_DISC, _DISC), np.uint8)
    cv2.circle(outline, (_DISC // 2, _DISC // 2), _DISC // 2 - 1, 255, -1, cv2.LINE_AA)
    return np.full((_DISC, _DISC, 3), colour, np.uint8), outline


def _puck(rng: Generator, art: Art, colour: Colour, ink: Colour, lines: list[str]) -> Sprite:
    puck, outline = _disc(colour)
    if rng.random() < 0.4:
        cv2.circle(puck, (_DISC // 2, _DISC // 2), round(_DISC * rng.uniform(0.42, 0.48)), ink, 1, cv2.LINE_AA)
    for n, line in enumerate(lines):
        if art.fonts and rng.random() < 0.75:
            letters = typeset(pick(rng, art.fonts), line, 24)
        else:
            letters = np.zeros((30, 22 * len(line) + 4), np.uint8)
            cv2.putText(letters, line, (2, 26), int(pick(rng, [0, 2])), 1, 255, int(rng.integers(2, 4)), cv2.LINE_AA)
            letters = letters[:, : max(4, int(np.flatnonzero(letters.any(axis=0))[-1]) + 2)]
        wide = rng.uniform(0.66, 0.86) if len(line) > 3 else len(line) * rng.uniform(0.2, 0.26) + 0.15
        tall = rng.uniform(0.13, 0.25) if len(line) > 2 else rng.uniform(0.35, 0.55)
        y = 0.5 + (n - (len(lines) - 1) / 2) * 0.27
        stamp(puck, letters, np.array([0.5, y, wide - 0.12 * (len(lines) - 1), tall]) * _DISC, ink)
    return puck, outline


def dealer_button(rng: Generator, art: Art) -> Sprite:
    pale, dark = any_colour(rng, 222, 252), any_colour(rng, 5, 50)
    colour, ink = (pale, pick(rng, [dark] * 6 + [(30, 30, 180)])) if rng.random() < 0.92 else (dark, pale)
    return _puck(rng, art, colour, ink, [pick(rng, ["DEALER"] * 8 + ["Dealer", "BUTTON", "D"])])


def other_button(rng: Generator, art: Art) -> Sprite:
    """A blind button, or another marker of its size."""
    yellow, blue = (rng.uniform(10, 90), rng.uniform(190, 230), 240), (rng.uniform(130, 220), rng.uniform(40, 120), 50)
    colour = pick(rng, [yellow, yellow, blue, blue, (140, 50, 110), (40, 40, 200), any_colour(rng, 225, 250)])
    lines = pick(rng, ["BIG BLIND", "BIG BLIND", "SMALL BLIND", "LITTLE BLIND", "SB", "BB", "ALL IN"]).split()
    return _puck(rng, art, colour, (20, 20, 20) if sum(colour) > 420 else (240, 240, 240), lines)


def _phone(rng: Generator, art: Art, deck: RandomDeck) -> Sprite:
    width = 96
    height = round(width * (rng.uniform(1.9, 2.2) if rng.random() < 0.85 else rng.uniform(1, 1.1)))
    case = any_colour(rng, 5, 40) if rng.random() < 0.75 else any_colour(rng)
    phone = np.full((height, width, 3), case, np.uint8)
    screen, shows = phone[6:-6, 4:-4], rng.random()
    if shows < 0.2 and art.photos:
        screen[:] = crop_of(pick(rng, art.photos), rng, width - 8, height - 12)
    elif shows < 0.6:
        screen[:] = pick(rng, [case, any_colour(rng), any_colour(rng, 220, 255)])
        small = int(rng.integers(14, 30))
        top = int(rng.integers(0, len(screen) - 2 * small))
        for left in range(3, width - 9 - small, small + 2):
            face = cv2.resize(deck.deal(56)[1].picture, (small, round(small * 1.4)), interpolation=cv2.INTER_AREA)
            screen[top : top + len(face), left : left + small] = face
    elif shows < 0.8:
        cv2.circle(phone, (22, 22), 9, any_colour(rng, 0, 90), -1, cv2.LINE_AA)
    return phone, card_outline(width, height)


def _keypad(rng: Generator) -> Sprite:
    """A calculator, a remote control or a keyboard."""
    columns, pitch = int(rng.integers(3, 10)), 14
    rows, case = int(rng.integers(3, 8)), pick(rng, [any_colour(rng, 10, 60), any_colour(rng, 120, 220)])
    pad, keys = np.full((rows * pitch + 8, columns * pitch + 8, 3), case, np.uint8), any_colour(rng)
    for x, y in np.ndindex(columns, rows):
        key = pad[5 + y * pitch :, 5 + x * pitch :][: pitch - 3, : pitch - 3]
        key[:] = keys if rng.random() < 0.85 else any_colour(rng)
        key[4:7, 4:7] = 255 - key[0, 0]
    return pad, card_outline(*pad.shape[1::-1])


def _coaster(rng: Generator, art: Art) -> Sprite:
    """Also a glass, a lid, a wallet or a ruler: any shape but a card's."""
    face, outline = _disc(any_colour(rng))
    grain = smooth_noise(rng, _DISC, int(rng.integers(2, 40)))[..., None] * rng.uniform(0, 35)
    face = np.clip(face + grain, 0, 255).astype(np.uint8)
    if rng.random() < 0.3 and art.photos:
        face = crop_of(pick(rng, art.photos), rng, _DISC, _DISC)
    for _ in range(rng.integers(3)):
        cv2.circle(face, (32, 32), int(rng.integers(8, 31)), any_colour(rng), pick(rng, [-1, 1, 3]), cv2.LINE_AA)
    if rng.random() < 0.4:
        stamp(face, word(rng, art), (32, 32, 44, 12), any_colour(rng))
    if rng.random() < 0.5:
        return face, outline
    height = round(_DISC * pick(rng, [1, rng.uniform(0.08, 0.4)]))
    return np.ascontiguousarray(face[:height]), card_outline(_DISC, height)


def _packet(rng: Generator, art: Art) -> Sprite:
    """A small square box with a picture on it, as of mints or matches."""
    packet = np.full((round(_DISC * rng.uniform(0.9, 1.15)), _DISC, 3), any_colour(rng, 20, 240), np.uint8)
    label = packet[rng.integers(3, 22) : -rng.integers(3, 10), (side := rng.integers(3, 12)) : -side]
    label[:] = crop_of(pick(rng, art.photos), rng, *label.shape[1::-1]) if art.photos else any_colour(rng)
    stamp(packet, word(rng, art), (32, rng.uniform(12, 40), 40, 10), any_colour(rng))
    return packet, card_outline(*packet.shape[1::-1])


def money(rng: Generator, art: Art) -> Sprite:
    """A banknote. A dull one with a portrait, seen at a slant, looks much like a card's back."""
    height, ink = 72, np.array(any_colour(rng, 25, 90))
    width, paper = round(height * rng.uniform(1.6, 2.4)), rng.uniform(170, 235) + rng.normal(0, 7, 3)
    note = cv2.resize(banknote(rng, art, 9)[0], (width, height), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.7:
        inked: Array = np.zeros((height, width))
        margin, band = int(rng.integers(2, 6)), int(rng.integers(3, 13))
        inked[margin:-margin, margin:-margin] = rng.uniform(0.3, 0.8)
        inked[margin + band : -margin - band, margin + band // 2 : -margin - band // 2] = rng.uniform(0, 0.12)
        bust, x = np.zeros_like(inked), round(width * rng.uniform(0.3, 0.65))
        cv2.ellipse(bust, (x, 32), (int(rng.integers(12, 20)), int(rng.integers(18, 28))), 0, 0, 360, 1, -1)
        cv2.ellipse(bust, (x, height - margin), (int(rng.integers(18, 30)), 18), 0, 180, 360, 1, -1)
        shading = rng.uniform(0.3, 0.6) + 0.25 * smooth_noise(rng, width, int(rng.integers(12, 40)))[:height]
        inked = np.where(bust > 0, shading, inked) * (1 + 0.35 * smooth_noise(rng, width, 70)[:height])
        note = np.clip(paper + inked.clip(0, 1)[..., None] * (ink - paper), 0, 255).astype(np.uint8)
        for x in (round(width * rng.uniform(*span)) for span in ((0.14, 0.24), (0.72, 0.84))):  # seals, numbers
            cv2.circle(note, (x, 40), int(rng.integers(5, 10)), any_colour(rng, 50, 160), -1, cv2.LINE_AA)
            stamp(note, word(rng, art), (x, rng.uniform(20, 56), 32, 5), any_colour(rng, 40, 130))
        figure = word(rng, art)
        for x, y in product((14, width - 14), (13, height - 13)):
            stamp(note, figure[:, : len(figure) * 3 // 2], (x, y, 16, 13), tuple(pick(rng, [ink, paper])))
    return note, np.full((height, width), 255, np.uint8)


def belonging(rng: Generator, art: Art, deck: RandomDeck) -> tuple[Sprite, float, float]:
    """Something that a player leaves on the table, with its width and its thickness in card widths."""
    kind = rng.random()
    if kind < 0.38:
        return _phone(rng, art, deck), rng.uniform(1.1, 1.4), rng.uniform(0.1, 0.18)
    if kind < 0.45:
        return _keypad(rng), rng.uniform(1.6, 3.5), rng.uniform(0.1, 0.3)
    if kind < 0.58:
        return _packet(rng, art), rng.uniform(0.8, 1.8), rng.uniform(0.05, 0.3)
    if kind < 0.74:
        return _coaster(rng, art), rng.uniform(1.3, 2.6), 0
    if kind < 0.82:
        return money(rng, art), rng.uniform(1.6, 2.8), 0
    sheet = (banknote if kind < 0.92 else printed_sheet)(rng, art, 9)[0]
    return (sheet, np.full(sheet.shape[:2], 255, np.uint8)), rng.uniform(1.8, 4.2), 0
