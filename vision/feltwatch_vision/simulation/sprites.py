"""Flat pictures of cards, chips, the button and arms, and how to lay one on another for a close-up."""

from functools import lru_cache

import cv2
import numpy as np

from feltwatch_vision.types import Array, Colour, Mask, Picture, Point


def placement(size: tuple[int, int], centre: Point | Array, degrees: float, scale: float = 1) -> Array:
    """The 2 x 3 map that puts the middle of a (width, height) sprite at `centre`, turned clockwise."""
    matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), -degrees, scale)
    matrix[:, 2] += np.array(centre) - np.array(size) / 2
    return matrix


@lru_cache(maxsize=256)
def card_outline(width: int, height: int) -> Mask:
    mask, radius = np.zeros((height, width), np.uint8), max(2, width // 18)
    mask[radius:-radius] = mask[:, radius:-radius] = 255
    for x in (radius, width - radius - 1):
        for y in (radius, height - radius - 1):
            cv2.circle(mask, (x, y), radius, 255, -1, cv2.LINE_AA)
    return mask


def lay(
    table: Picture, sprite: Picture, outline: Mask, matrix: Array, shadow: float = 0.3, cover: Mask | None = None
) -> None:
    """Paint a sprite with a soft shadow, and mark in `cover` where it hides what lay before."""
    height, width = outline.shape
    corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ matrix.T
    left, top = np.maximum(corners.min(axis=0) - 4, 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + 5, table.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    local, size = matrix - [[0, 0, left], [0, 0, top]], (right - left, bottom - top)
    alpha = cv2.warpAffine(outline, local, size).astype(np.float32) / 255
    paint = cv2.warpAffine(sprite, local, size, borderMode=cv2.BORDER_REPLICATE)
    area = table[top:bottom, left:right]
    shade = cv2.merge([1 - shadow * cv2.blur(alpha, (5, 5))] * 3)
    area[:] = cv2.blendLinear(paint, cv2.multiply(area, shade, dtype=cv2.CV_8U), alpha, 1 - alpha)
    if cover is not None:
        cover[top:bottom, left:right][alpha > 0.5] = 255


def draw_chip(diameter: int, colour: Colour, label: str, spots: int = 6, font: int = 2) -> tuple[Picture, Mask]:
    radius = diameter // 2
    centre, white = (radius, radius), (232, 235, 235)
    chip, outline = np.full((diameter, diameter, 3), colour, np.uint8), np.zeros((diameter, diameter), np.uint8)
    cv2.circle(outline, centre, radius - 1, 255, -1, cv2.LINE_AA)
    rim = round(radius * 0.85)
    for start in np.linspace(0, 360, spots, endpoint=False):
        cv2.ellipse(chip, centre, (rim, rim), 0, start, start + 90 / spots, white, max(1, radius // 5), cv2.LINE_AA)
    cv2.circle(chip, centre, round(radius * 0.55), white, -1, cv2.LINE_AA)
    scale, pen = diameter / 95, max(1, diameter // 28)
    (width, height), _ = cv2.getTextSize(label, font, scale, pen)
    cv2.putText(chip, label, (radius - width // 2, radius + height // 2), font, scale, (30, 30, 30), pen, cv2.LINE_AA)
    return chip, outline


@lru_cache(maxsize=4)
def draw_button(diameter: int) -> tuple[Picture, Mask]:
    button, outline = np.full((diameter, diameter, 3), 238, np.uint8), np.zeros((diameter, diameter), np.uint8)
    cv2.circle(outline, (diameter // 2, diameter // 2), diameter // 2 - 1, 255, -1, cv2.LINE_AA)
    pen = max(1, diameter // 36)
    scale = 0.78 * diameter / cv2.getTextSize("DEALER", 2, 1, pen)[0][0]
    (width, height), _ = cv2.getTextSize("DEALER", 2, scale, pen)
    start = ((diameter - width) // 2, (diameter + height) // 2)
    cv2.putText(button, "DEALER", start, 2, scale, (25, 25, 25), pen, cv2.LINE_AA)
    return button, outline


def draw_arm(palm: int, length: int, skin: Colour, sleeve: Colour) -> tuple[Picture, Mask]:
    """An arm pointing up. The middle of the palm is one palm's width from the top."""
    width = palm * 2
    arm, outline = np.full((length, width, 3), skin, np.uint8), np.zeros((length, width), np.uint8)
    arm[round(palm * 2.6) :] = sleeve

    def limb(start: Point, end: Point, thickness: float) -> None:
        first, last = ((round(palm * (1 + x)), round(palm * y)) for x, y in (start, end))
        cv2.line(outline, first, last, 255, max(1, round(palm * thickness)), cv2.LINE_AA)

    limb((0, 1), (0, 1.15), 1)
    limb((0, 1.3), (0, length / palm), 0.72)
    limb((0, 3), (0, length / palm), 0.95)
    limb((-0.35, 1.2), (-0.78, 0.8), 0.24)
    for finger, tip in ((-0.36, 0.24), (-0.12, 0.12), (0.12, 0.17), (0.36, 0.32)):
        limb((finger, 0.8), (finger * 1.3, tip), 0.21)
    rounding = 0.78 + 0.22 * cv2.blur(outline, (palm // 3 | 1, palm // 3 | 1))[..., None] / 255
    return (arm * rounding).astype(np.uint8), outline
