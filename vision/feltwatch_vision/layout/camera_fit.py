"""Fits the camera's position to the cards: all are one size, and each shows how the view foreshortens it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from feltwatch_vision.layout.stretch import index_turn, stretch_of, stretching
from feltwatch_vision.plane import OVERHEAD, Plane, box_around
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Array

# Where each unknown is in the vector that is solved for.
_TILT = slice(0, 2)  # points to the table's near side, and is as long as the tangent of the angle from overhead
_LENS = 2  # the picture's diagonal over its focal length
_SKEW = slice(3, 5)  # a stretch, which allows for cropped pictures and bent lenses
_BIAS = 5  # how much wider the deck's indices look than they are
_SPAN = 6  # the logarithm of the deck's span
_DIAGONAL = 7  # the logarithm of the distance between a card's opposite indices
_PRIOR = np.array([0, 0.3, 1.2, 0, 0, 0, 0, 0])  # each unknown before any card is seen: a webcam a little off overhead
# The standard deviation of each.
_PRIOR_DEVIATION = np.array([1.5, 1.5, 0.55, 0.06, 0.06, 0.05, 100, 100])
_SPAN_ERROR = 0.06  # the usual error of a log span
_DIAGONAL_ERROR = 0.025  # the usual error of a log diagonal, which is longer and so surer
_LEAST_ERROR = 0.03  # added to each stretch's expected error, since the network can be overconfident
_OUTLYING = 6.0  # the squared residual at which a corner has half its weight
_STEPS = 12  # of Gauss-Newton, at most; it usually converges sooner
_STEP = 1e-4  # the step of the finite differences
_MOST_STARTS = 4  # corners whose own stretch is tried as a start
_BOUND = 12  # the bound on every unknown, which keeps a bad start finite
_CONVERGED = 0.1  # the fall in cost below which the fit has converged

_RAISED_FROM = 0.35  # in stretch and log size; a card with a larger residual is off the table
_RAISED_FROM_ERRORS = 3.5  # standard errors that the residual must also reach, so that blur alone is not enough
_ONE_CARD = 12  # spans: more than a card's diagonal
_WORTH_FLATTENING = 0.25  # in stretch or log size; a view nearer overhead reads better unwarped
_WORTH_CHANGING = 0.1  # likewise, for replacing the plane in use, which means reading everything again
_BEST_SPANS = (14.0, 20.0)  # flat pixels: the sizes that the classifier reads best
SMALLEST_SPAN = 8.5  # flat pixels; smaller indices are enlarged even from overhead
_UNREADABLE_SPAN = 3.0  # camera pixels; the table is not flattened where indices are smaller
_FARTHEST = 2.5  # times the cards' distance from the camera; beyond that is the room
_TABLE_RADIUS = 110  # spans from the cards' middle: about a metre


def _is_surely_a_card(card: SeenCard) -> bool:
    return card.sure or any(c.surround and c.presence * c.surround.on_card > 0.8 for c in card.corners)


def _is_its_other_end(card: SeenCard, raised: SeenCard) -> bool:
    """Flattening splits a raised card in two, and one half may then fit the table by chance."""
    is_near = np.linalg.norm(card.centre - raised.centre) < _ONE_CARD * card.span
    return card.sure and raised.sure and card.card == raised.card and not card.whole and bool(is_near)


def _diagonal(card: SeenCard) -> Array:
    """The positions in the picture of two opposite indices, or an empty array if the card does not show both."""
    ends = [
        (a, b)
        for a, b in combinations(card.corners, 2)
        if a.down @ b.down < 0 and a.legible and b.legible and len(card.corners) in (2, 4) and card.sure
    ]
    if not ends:
        return np.zeros((0, 2, 2))
    first, last = max(ends, key=lambda pair: float(np.linalg.norm(pair[0].centre - pair[1].centre)))
    return np.array([[first.pictured.mean(axis=0), last.pictured.mean(axis=0)]])


def _homographies(unknowns: Array, size: tuple[int, int]) -> Array:
    tilt, (width, height) = unknowns[..., _TILT], size
    rise = 1 + np.sqrt(1 + (tilt**2).sum(axis=-1))[..., None, None]
    matrices = np.zeros((*unknowns.shape[:-1], 3, 3))
    unsquash = np.eye(2) + tilt[..., :, None] * tilt[..., None, :] / rise
    matrices[..., :2, :2] = stretching(unknowns[..., _SKEW] @ (1, 1j)) @ unsquash
    matrices[..., 2, :2], matrices[..., 2, 2] = tilt * unknowns[..., _LENS, None] / np.hypot(width, height), 1
    return np.asarray(matrices @ np.array([(1, 0, -width / 2), (0, 1, -height / 2), (0, 0, 1)]))


def _flat(matrices: Array, pixels: Array) -> tuple[Array, Array]:
    """Where each homography puts each point, and its 2 x 2 map there."""
    mapped = np.column_stack([pixels, np.ones(len(pixels))]) @ matrices.swapaxes(-1, -2)
    depth = np.maximum(mapped[..., 2:], 0.02)
    points = mapped[..., :2] / depth
    return points, (matrices[..., None, :2, :2] - points[..., None] * matrices[..., None, 2:, :2]) / depth[..., None]


class _Measurements:
    """The cards' measurements, all in the camera's picture."""

    def __init__(self, cards: Sequence[SeenCard], size: tuple[int, int]) -> None:
        corners = [(c.pictured, c.surround) for card in cards for c in card.corners if c.surround]
        self.owners = [n for n, card in enumerate(cards) for corner in card.corners if corner.surround]
        keypoints = np.array([pictured for pictured, _ in corners]).reshape(-1, 2, 2)
        self.size, self.spots, self._downs = size, keypoints.mean(axis=1), keypoints[:, 1] - keypoints[:, 0]
        self.stretches = np.array([surround.stretch for _, surround in corners])
        expected_errors = np.array([surround.stretch_errors for _, surround in corners]).reshape(-1, 2) + _LEAST_ERROR
        self.expected_errors = np.column_stack([expected_errors, np.full(len(expected_errors), _SPAN_ERROR)])
        self._shapes = stretching(self.stretches)
        self._diagonals = np.vstack([np.zeros((0, 2, 2)), *map(_diagonal, cards)])

    def residuals(self, unknowns: Array) -> tuple[Array, Array]:
        """Each corner's residuals in stretch, shear and log span; and each diagonal's in log length."""
        matrices = _homographies(unknowns, self.size)
        maps = _flat(matrices, self.spots)[1]
        downs = (maps @ self._downs[..., None])[..., 0]
        left = stretch_of(maps @ self._shapes) / index_turn(downs) - unknowns[..., _BIAS, None]
        spans = np.log(np.linalg.norm(downs, axis=-1)) - unknowns[..., _SPAN, None]
        ends = _flat(matrices, self._diagonals.reshape(-1, 2))[0]
        lengths = np.log(np.linalg.norm(ends[..., ::2, :] - ends[..., 1::2, :], axis=-1))
        return np.stack([left.real, left.imag, spans], axis=-1), lengths - unknowns[..., _DIAGONAL, None]

    def errors(self, unknowns: Array) -> tuple[Array, Array, Array]:
        """Every residual over its expected error, the robust weight of each, and the total cost."""
        corners, diagonals = self.residuals(unknowns)
        corners, diagonals = corners / self.expected_errors, diagonals / _DIAGONAL_ERROR
        from_prior = (unknowns - _PRIOR) / _PRIOR_DEVIATION
        squares = np.concatenate([(corners**2).sum(axis=-1), 2 * diagonals**2], axis=-1) / _OUTLYING
        weights = np.repeat(1 / (1 + squares), [3] * corners.shape[-2] + [1] * diagonals.shape[-1], axis=-1)
        errors = np.concatenate([corners.reshape(*from_prior.shape[:-1], -1), diagonals, from_prior], axis=-1)
        cost = _OUTLYING * np.log1p(squares).sum(axis=-1) + (from_prior**2).sum(axis=-1)
        return errors, np.concatenate([weights, np.ones_like(from_prior)], axis=-1), cost

    def starts(self) -> Array:
        """First guesses: near overhead, and both tilts that would explain each of a few corners' stretches."""
        middle = np.median(self.stretches.real) + 1j * np.median(self.stretches.imag)
        stretches = np.append(self.stretches[:: -(-len(self.stretches) // _MOST_STARTS)], middle)
        stretches = stretches[np.abs(stretches) > _WORTH_CHANGING]
        tilts = 1j * np.exp(0.5j * np.angle(stretches)) * np.sqrt(np.expm1(2 * np.abs(stretches)))
        tilts = np.concatenate([[0.2j, -0.2j], tilts, -tilts])
        starts = np.tile(_PRIOR, (len(tilts), 1))
        starts[:, _TILT], starts[:, _LENS] = np.column_stack([tilts.real, tilts.imag]), _PRIOR[_LENS] / 2
        corners, diagonals = self.residuals(starts)
        starts[:, _SPAN] = np.median(corners[..., 2], axis=1)
        starts[:, _DIAGONAL] = np.median(diagonals, axis=1) if diagonals.size else 0
        return starts


def _solve(measurements: _Measurements) -> Array:
    """Takes damped Gauss-Newton steps from every first guess at once, and drops the worst guesses as it goes."""
    unknowns = measurements.starts()
    steps, damping = np.vstack([np.zeros(len(_PRIOR)), np.eye(len(_PRIOR)) * _STEP]), np.ones(len(unknowns))
    errors, weights, costs = measurements.errors(unknowns[:, None] + steps)
    for _ in range(_STEPS):
        slopes = (errors[:, 1:] - errors[:, :1]) / _STEP
        weighted = slopes * weights[:, :1]
        normal = weighted @ slopes.swapaxes(1, 2) + damping[:, None, None] * np.eye(len(_PRIOR))
        tried = unknowns - np.linalg.solve(normal, weighted @ errors[:, 0, :, None])[..., 0]
        tried = tried.clip(-_BOUND, _BOUND)
        after = measurements.errors(tried[:, None] + steps)
        gains = costs[:, 0] - after[2][:, 0]
        for held, new in zip((unknowns, errors, weights, costs), (tried, *after), strict=True):
            held[gains > 0] = new[gains > 0]
        damping *= np.where(gains > 0, 0.4, 10)
        kept = np.argsort(costs[:, 0])[: max(2, len(unknowns) * 2 // 3)]
        unknowns, errors, weights, costs, damping = (held[kept] for held in (unknowns, errors, weights, costs, damping))
        if abs(gains[kept[0]]) < _CONVERGED:
            break
    return np.asarray(unknowns[0])


def _difference(first: Plane, second: Plane, spots: Array) -> float:
    """How much the two disagree, in stretch or in relative size, at the spot where they disagree most."""
    maps = np.linalg.inv(second.view_at(second.flat(spots))) @ first.view_at(first.flat(spots))
    sizes = np.log(np.abs(np.linalg.det(maps))) / 2
    return float(max(np.abs(stretch_of(maps)).max(), np.ptp(sizes)))


@dataclass(frozen=True, eq=False)
class CameraFit:
    """A fitted camera position. `spots` are the positions in its picture of the indices that it was fitted to."""

    unknowns: Array
    size: tuple[int, int]
    spots: Array

    def raised(self, cards: Sequence[SeenCard]) -> list[SeenCard]:
        """The cards that do not lie on the table. One that was not measured is taken to lie there."""
        measurements = _Measurements(cards, self.size)
        if not len(measurements.spots):
            return []
        residuals = measurements.residuals(self.unknowns)[0]
        measured, owners = np.unique(measurements.owners, return_inverse=True)
        owns, weights = owners == np.arange(len(measured))[:, None], measurements.expected_errors**-2.0
        by_card = owns @ (residuals * weights) / (owns @ weights)
        # A card's corners share their errors, so two are no surer than one.
        in_errors = by_card * np.sqrt(owns @ weights / owns.sum(axis=1, keepdims=True))
        off = np.linalg.norm(by_card, axis=1) > _RAISED_FROM
        off &= np.linalg.norm(in_errors, axis=1) > _RAISED_FROM_ERRORS
        raised = [cards[n] for n in measured[off]]
        return [card for card in cards if card in raised or any(_is_its_other_end(card, held) for held in raised)]

    def plane(self, current: Plane = OVERHEAD) -> Plane:
        """The plane to read on: `current`, unless that is clearly wrong."""
        matrix, span = _homographies(self.unknowns, self.size), float(np.exp(self.unknowns[_SPAN]))
        middle = np.median(self.spots, axis=0)
        true = Plane(matrix / max(matrix[2] @ (*middle, 1), 0.02))
        for kept, tolerance in ((current, _WORTH_CHANGING), (OVERHEAD, _WORTH_FLATTENING)):
            flat_span = span * np.linalg.det(true.view_at(true.flat(middle))) ** 0.5
            flat_span /= np.linalg.det(kept.view_at(kept.flat(middle))) ** 0.5
            if flat_span >= SMALLEST_SPAN and _difference(true, kept, self.spots) < tolerance:
                return kept
        long, short = span * true.pixels_at(true.flat(middle))
        best_span = float(np.clip(long, *_BEST_SPANS))
        sized = Plane(np.diag([best_span / span, best_span / span, 1]) @ true.matrix)
        grid = np.stack(np.meshgrid(*(np.linspace(0, side, 65) for side in self.size)), axis=-1).reshape(-1, 2)
        # The short axis shrinks with the square of the distance.
        nearness = max(1 / _FARTHEST, min(0.8, float(np.sqrt(_UNREADABLE_SPAN / short))))
        near = np.vstack([grid[grid @ sized.matrix[2, :2] + sized.matrix[2, 2] >= nearness], middle])
        table = box_around(sized.flat(middle) + np.outer((-1, 1), (1, 1)) * _TABLE_RADIUS * best_span)
        return Plane(sized.matrix, box_around(sized.flat(near), table), best_span)


def fit_camera(cards: Sequence[SeenCard], size: tuple[int, int]) -> CameraFit | None:
    """Fits a camera's position to the cards. None if no card has been measured."""
    measurements = _Measurements([card for card in cards if _is_surely_a_card(card)], size)
    if not len(measurements.spots):
        return None
    unknowns = _solve(measurements)
    weights = measurements.errors(unknowns)[1][: 3 * len(measurements.spots) : 3]
    return CameraFit(unknowns, size, measurements.spots[weights >= 0.3 * weights.max()])
