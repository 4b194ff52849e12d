"""Finds the table's plane for a fixed camera from the first cards, and refines it with later ones."""

from collections.abc import Sequence
from statistics import median

from feltwatch_vision.detection.flattening import MOST_READINGS, PlaneReader, guessed_planes
from feltwatch_vision.detection.joining import join_cards
from feltwatch_vision.layout.camera_fit import CameraFit, fit_camera
from feltwatch_vision.plane import OVERHEAD
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Box, Picture

_ENOUGH_CARDS = 3  # whole cards that must agree on a plane; fewer, or a fan, may be in someone's hand
_MOST_KEPT = 60  # cards that the plane is fitted to, which bounds the time of a fit
_WORTH_SOLVING = 1.5  # the factor by which their number must grow before another fit
_PLACES = 24  # across the picture; one card is kept for each, so that the board does not outvote the rest
_ON_A_SCREEN = 0.6  # of the usual span; a smaller card is taken to be on a screen
_GUESS_EVERY = (6.0, 1.5)  # seconds between guessed planes: on the whole picture, and on its faces


class PlaneFinder:
    """Holds the best plane so far, and the cards that it was fitted to."""

    def __init__(self, reader: PlaneReader, size: tuple[int, int]) -> None:
        self._reader, self._size = reader, size
        self.plane = OVERHEAD
        self._guesses, self._guessed = guessed_planes(size), list[float]()
        self._guess_at = float("-inf")
        self.forget()

    def forget(self) -> None:
        """Starts afresh, because the camera may have moved."""
        self._camera_fit: CameraFit | None = None
        self._kept: dict[tuple[int, ...], SeenCard] = {}
        self._solved_on = 0
        self._span: tuple[object, float | None] = (None, None)
        self._revisions = 0  # changes of plane in a row; no card is reported until they stop
        self._outliers: set[tuple[int, ...]] = set()

    @property
    def plane_is_known(self) -> bool:
        return self._camera_fit is not None

    @property
    def span(self) -> float | None:
        """How large the deck's indices are on the plane, once enough cards have agreed on it."""
        if self._span[0] != (key := (self.plane, self._camera_fit)):
            self._span = (key, min((card.on(self.plane).span for card in self._kept.values()), default=None))
        return self._span[1]

    def _place(self, card: SeenCard) -> tuple[int, ...]:
        return tuple((card.pictured * _PLACES // max(self._size)).astype(int).tolist())

    def see(self, cards: Sequence[SeenCard]) -> list[SeenCard]:
        """Takes in the cards in sight, which may change `plane`, and returns those that are off the table."""
        raised = self._camera_fit.raised(cards) if self._camera_fit else []
        lying = [card for card in cards if card not in raised]
        # Cards on a screen are far too small to affect the fit, however many and however flat they are.
        least = _ON_A_SCREEN * median(card.on(self.plane).span for card in self._kept.values()) if self._kept else 0
        raised = [card for card in raised if card.on(self.plane).span >= least]
        if sum(card.whole for card in raised) >= max(_ENOUGH_CARDS, len(lying) + 1):
            self.forget()
        if self._camera_fit is None:
            return self._begin(cards)
        if len(self._kept) < _MOST_KEPT:
            self._kept |= {self._place(card): card for card in lying if card.sure}
        # One row gives a poor estimate of depth, so a card that does not fit is tried in one fit before it is ignored.
        earlier_outliers, self._outliers = self._outliers, {self._place(card) for card in raised}
        if self._outliers - earlier_outliers or len(self._kept) >= _WORTH_SOLVING * self._solved_on:
            self._camera_fit = fit_camera([*self._kept.values(), *raised], self._size) or self._camera_fit
            self.plane, self._solved_on = self._camera_fit.plane(self.plane), len(self._kept)
            return self._camera_fit.raised(cards)
        return [card for card in cards if card not in lying]

    def _begin(self, cards: Sequence[SeenCard]) -> list[SeenCard]:
        if (found := fit_camera(cards, self._size)) is None:
            return []
        plane, raised = found.plane(self.plane) if self._revisions < MOST_READINGS else self.plane, found.raised(cards)
        self._revisions = self._revisions + 1 if plane is not self.plane else 0
        lying = [card for card in cards if card.sure and card not in raised]
        if plane is self.plane and sum(card.whole for card in lying) >= _ENOUGH_CARDS:
            self._camera_fit, self._kept = found, {self._place(card): card for card in lying}
            self._solved_on = len(self._kept)
        self.plane = plane
        return raised

    def search(self, picture: Picture, time: float, changed_at: float, faces: Sequence[Box] | None) -> None:
        """Tries a guessed plane while no card is being read. Each is tried once after the picture has changed.

        `faces` are the boxes to search, or None for the whole picture.
        """
        self._guessed = [when for when in self._guessed if when >= changed_at] if self._all_tried else self._guessed
        if (
            self._camera_fit
            or time < self._guess_at + _GUESS_EVERY[faces is not None]
            or self._all_tried
            or faces == []
        ):
            return
        self._guess_at = time
        self._guessed.append(time)
        guess, *others = self._guesses
        self._guesses = [*others, guess]
        cards = join_cards(self._reader.read(picture, guess, faces, scales=2))
        found = fit_camera(cards, self._size) if any(card.sure for card in cards) else None
        self.plane = found.plane(self.plane) if found else OVERHEAD

    @property
    def _all_tried(self) -> bool:
        return len(self._guessed) >= len(self._guesses)
