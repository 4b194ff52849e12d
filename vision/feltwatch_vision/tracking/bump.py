"""Notices that the camera has moved: everything in the picture has shifted together."""

from dataclasses import dataclass

import cv2
import numpy as np

from feltwatch_vision.capture.thumbnails import Pyramid, thumbnail
from feltwatch_vision.types import Array, Picture

_LONG_SIDE = 640  # pixels; pictures are compared at this size, and the lengths below are at it too
_WORTH_FOLLOWING = 6.0  # pixels; a smaller move leaves every card in its zone
_NOISE = 1.5  # pixels by which matches disagree on a still camera
_WORTH_ASKING = 25.0  # pixels that a small part of the picture must move before the host is told
_EDGE = 24  # grey levels between neighbours in the thumbnail, which make an edge
_CHANGE = 12  # grey levels by which an edge has changed, beyond noise
_CHANGED_SHARE = 0.4  # the share of edges that must change; a few cards or an arm change far fewer
_FEWEST_MATCHES = 20  # features that must agree on a move, since fewer may by chance
_FEWEST_STAYING = 8  # features that must stay put to show that the camera has not moved
_LARGEST_KNOCK = 0.5  # the most rotation in radians, or zoom as a share, that a knock can cause
_SPREAD = 0.1  # of the picture, that moved features must span; less may be one pushed row of cards
_RETRY_AFTER = 0.25  # seconds between comparisons, which are costly
_SETTLED_AFTER = 0.35  # seconds that the camera must rest, since a boom swings
_LOST_AFTER = 3.0  # seconds with no match, after which the new picture is taken as the table
_QUARTER_TURN = np.array([(0, 1, 0), (-1, 0, 1), (0, 0, 1)])  # anticlockwise, in fractions of the picture
Features = tuple[Array, Array]  # places and descriptors
_Reference = tuple[Picture, Picture, Array]  # a frame, its grey thumbnail, and the edges in that


@dataclass(frozen=True)
class Bump:
    """A move of the camera.

    `matrix` takes the old place of a point to its new one, in fractions of the picture. None if it is unclear.
    """

    matrix: Array | None


@dataclass(frozen=True)
class _Fit:
    """A move between two pictures, and whether features all over the picture agree on it."""

    matrix: Array
    widespread: bool


def _compared_size(picture: Picture) -> Array:
    return np.asarray(np.array(picture.shape[1::-1]) * _LONG_SIDE / max(picture.shape))


def _is_shaped_alike(first: Picture, second: Picture) -> bool:
    return np.allclose(_compared_size(first), _compared_size(second), atol=2)


def _changed_share(reference: _Reference, grey: Picture) -> float:
    """The share of the reference's edges that differ in a grey thumbnail."""
    _, before, edges = reference
    return int(np.count_nonzero((cv2.absdiff(grey, before) > _CHANGE) & edges)) / max(1, int(np.count_nonzero(edges)))


def _features(picture: Picture) -> Features:
    size = _compared_size(picture).round().astype(int).tolist()
    small = Pyramid(picture).shrunk((0, 0, picture.shape[1], picture.shape[0]), tuple(size))
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    points, descriptors = cv2.ORB.create(900, nlevels=2, edgeThreshold=16).detectAndCompute(grey, None)
    return np.array([point.pt for point in points], np.float32), descriptors


def _largest_shift(matrix: Array, size: Array) -> float:
    """How far the matrix moves the corner of the picture that it moves most."""
    corners = np.array([(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]) * (*size, 1)
    return float(np.linalg.norm(corners @ matrix.T - corners, axis=1).max())


def _matched(before: Features, after: Features) -> tuple[Array, Array] | None:
    """The old and new places of the features that look alike, if there are enough."""
    if min(len(before[0]), len(after[0])) < _FEWEST_MATCHES:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(before[1], after[1])
    pairs = np.array([(before[0][m.queryIdx], after[0][m.trainIdx]) for m in matches if m.distance < 50], np.float32)
    if len(pairs) < _FEWEST_MATCHES:
        return None
    return np.ascontiguousarray(pairs[:, 0]), np.ascontiguousarray(pairs[:, 1])


def _fit(before: Features, after: Features, size: Array) -> _Fit | None:
    """How the camera moved: the identity if part of the table stayed put, and None if the pictures do not match."""
    if (matched := _matched(before, after)) is None:
        return None
    old, new = matched
    stayed = int((np.linalg.norm(new - old, axis=1) < _NOISE).sum())
    affine, agreeing = cv2.estimateAffinePartial2D(old, new, ransacReprojThreshold=3)
    # A card looks the same upside down, so one hand's cards may match another's by half a turn.
    moved = int(agreeing.sum()) if affine is not None and abs(complex(*affine[:, 0]) - 1) < _LARGEST_KNOCK else 0
    if moved < _FEWEST_MATCHES:
        return _Fit(np.eye(3), True) if stayed >= _FEWEST_STAYING else None
    widespread = bool(cv2.contourArea(cv2.convexHull(old[agreeing.ravel() > 0])) > _SPREAD * size.prod())
    # A clock that the camera prints on its picture stays put too, so a few that stay do not outvote a whole table.
    if stayed > (moved / 3 if widespread else _FEWEST_STAYING):
        return _Fit(np.eye(3), True)
    return _Fit(np.vstack([affine, (0, 0, 1)]), widespread)


def _turned_in_place(reference: _Reference, picture: Picture) -> Array | None:
    """The quarter turns from the reference to the picture, as when a phone that lies still rotates its screen."""
    before, _, edges = reference
    changed = {}
    for turns in range(4) if edges.any() else ():
        if _is_shaped_alike(back := np.rot90(picture, -turns), before):
            small = thumbnail(cv2.resize(back, before.shape[1::-1], interpolation=cv2.INTER_AREA))
            changed[turns] = _changed_share(reference, cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
    best, other = sorted(changed, key=changed.__getitem__) or (None, None)
    if best is None or other is None:
        return None
    # A table with nothing on it looks the same either way up.
    if changed[best] > _CHANGED_SHARE or changed[other] - changed[best] < _CHANGED_SHARE / 2:
        return None
    return np.linalg.matrix_power(_QUARTER_TURN, best)


def _turned_by_hand(before: Picture, known: Features, picture: Picture) -> Array | None:
    """The move between two pictures of any shapes and at any angle, in fractions of each."""
    if (matched := _matched(known, _features(picture))) is None:
        return None
    affine, agreeing = cv2.estimateAffinePartial2D(*matched, ransacReprojThreshold=3)
    if affine is None or agreeing.sum() < _FEWEST_MATCHES or abs(np.hypot(*affine[:, 0]) - 1) > _LARGEST_KNOCK:
        return None
    old, new = (np.diag([*_compared_size(each), 1]) for each in (before, picture))
    # An upright picture shares about a third of a wide one.
    widespread = cv2.contourArea(cv2.convexHull(matched[0][agreeing.ravel() > 0])) > _SPREAD / 3 * np.linalg.det(old)
    return np.linalg.inv(new) @ np.vstack([affine, (0, 0, 1)]) @ old if widespread else None


class BumpDetector:
    """Compares each frame with a reference frame. It costs little until most of the picture's edges change at once."""

    def __init__(self) -> None:
        self.moving = False
        self.lost = False  # for one frame: the picture has changed too much to be matched
        self.stranded = False  # the camera has been turned, and for some time the picture has matched nothing
        self._turn = 0
        self._reference: _Reference | None = None
        self._known: Features | None = None
        self._steady: Array | None = None  # the reference's edges that did not change in the last false alarm
        self._last: Picture | None = None  # the grey thumbnail that was last compared
        self._drift: Array = np.eye(3)
        self._candidate: tuple[Array, float] | None = None
        self._tried_at, self._matched_at = float("-inf"), 0.0

    def see(self, picture: Picture, small: Picture, time: float, may_forget: bool, turn: int = 0) -> Bump | None:
        """Reports a move once it has settled. `may_forget` is False while the lens is covered or the room dark."""
        grey, self.lost = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), False
        edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _EDGE
        if self._reference and (self._reference[0].shape, self._turn) != (picture.shape, turn):
            return self._follow_turn((picture, grey, edges), time, may_forget, turn)
        self._turn, self.stranded = turn, False
        if self._reference:
            known = self._reference[2]
            steady = known if self._steady is None else self._steady
            if _changed_share((*self._reference[:2], steady), grey) > _CHANGED_SHARE:
                return self._compare((picture, grey, edges), time, may_forget)
            self.moving, self._candidate, self._matched_at = False, None, time
            if np.count_nonzero(edges) <= 1.2 * np.count_nonzero(known):
                return None
        self._set_reference((picture, grey, edges), time)
        return None

    def _follow_turn(self, now: _Reference, time: float, may_forget: bool, turn: int) -> Bump | None:
        """Handles a picture of a new shape or orientation. `moving` stays True until it matches the reference."""
        assert self._reference
        before, picture, self.moving = self._reference[0], now[0], True
        if time - self._tried_at < _RETRY_AFTER:
            return None
        self._tried_at, self._matched_at = time, self._matched_at if may_forget else time
        only_resized = turn == self._turn and _is_shaped_alike(before, picture)
        if (matrix := _turned_in_place(self._reference, picture)) is None:
            self._known = self._known or _features(before)
            matrix = _turned_by_hand(before, self._known, picture)
        matrix = np.eye(3) if matrix is None and only_resized else matrix
        self.stranded = matrix is None and time - self._matched_at > _LOST_AFTER
        if matrix is None:
            return None
        self._turn, self._drift = turn, np.eye(3)
        self._set_reference(now, time)
        return Bump(matrix)

    def _set_reference(self, reference: _Reference, time: float) -> None:
        self._reference, self._known, self._last, self._matched_at = reference, None, None, time
        self.moving, self._candidate, self._steady = False, None, None

    def _compare(self, now: _Reference, time: float, may_forget: bool) -> Bump | None:
        assert self._reference
        if time - self._tried_at < _RETRY_AFTER and not self.moving:
            return None
        self._tried_at, self._known = time, self._known or _features(self._reference[0])
        size = _compared_size(now[0])
        fit = _fit(self._known, features := _features(now[0]), size)
        still, self._last = self._last is not None and cv2.absdiff(now[1], self._last).max() <= _CHANGE, now[1]
        if fit and still and self._candidate and self._has_jumped(fit, size):  # the match is by chance
            fit = None
        if fit is None:
            self.moving, self._matched_at = False, self._matched_at if may_forget else time
            if time - self._matched_at > _LOST_AFTER:
                self.lost = True
                self._set_reference(now, time)
            return None
        self._matched_at, shift = time, _largest_shift(fit.matrix, size)
        if shift < (_NOISE if fit.widespread else _WORTH_ASKING):
            # It was the people who moved, and they will again.
            steady = now[2] & self._reference[2] & (cv2.absdiff(now[1], self._reference[1]) <= _CHANGE)
            self._set_reference(now, time)
            self._known, self._steady = features, steady if steady.sum() > _SPREAD * now[2].sum() else None
            return None
        if not self._candidate or self._has_jumped(fit, size):
            self._candidate = (fit.matrix, time)
        self.moving = fit.widespread
        if time - self._candidate[1] < _SETTLED_AFTER:
            return None
        self._set_reference(now, time)
        return self._add_up(fit.matrix, size) if fit.widespread else Bump(None)

    def _has_jumped(self, fit: _Fit, size: Array) -> bool:
        return not self._candidate or _largest_shift(fit.matrix @ np.linalg.inv(self._candidate[0]), size) > 2 * _NOISE

    def _add_up(self, step: Array, size: Array) -> Bump | None:
        """The move since the last one reported, once it is worth following. A sagging boom moves a little at a time."""
        self._drift = step @ self._drift
        if _largest_shift(self._drift, size) < _WORTH_FOLLOWING:
            return None
        scale, total, self._drift = np.diag([*size, 1]), self._drift, np.eye(3)
        return Bump(np.linalg.inv(scale) @ total @ scale)
