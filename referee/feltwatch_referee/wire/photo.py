"""A photo of a showdown as the Audit page shows it."""

from dataclasses import dataclass

from feltwatch_referee.wire.records import Verdict


@dataclass(frozen=True)
class Spot:
    """Where a card lies, in fractions of the photo, and its likeliest names."""

    x: float
    y: float
    guesses: list[str]


@dataclass(frozen=True)
class PhotoCardView:
    """`group` is 0 for the board, a seat's number, or None if it takes no part. One typed in has no `spot`."""

    card: str | None
    group: int | None
    plays: bool
    spot: Spot | None


@dataclass(frozen=True)
class PhotoGroup:
    """The board or a seat. `cards` are places in the photo's list of cards."""

    number: int
    label: str
    cards: list[int]


@dataclass(frozen=True)
class PhotoView:
    id: str
    verdict: Verdict
    cards: list[PhotoCardView]
    groups: list[PhotoGroup]
    grouping_is_sure: bool
