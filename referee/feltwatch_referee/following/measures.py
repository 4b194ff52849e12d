"""The lengths and times that several modules measure by, and two small functions that they share."""

from collections.abc import Sequence

MOMENT = 1.0  # seconds within which two things count as having happened together
SWEEP_LEAD = 4.0  # seconds by which the players' cards may be swept before the board is
AT_REST = 0.2  # seconds in one place; backs that were there for less were moving
TOUCHING = 1.3  # card widths between the middles of cards that lie side by side
HAND_SPAN = 2.8  # card widths across which one player's cards may lie, with a puck between them
IN_FRONT = 2.6  # card widths from a seat, within which its player may peek at a card
REACH = 4.5  # card widths from a seat, within which its player puts things down


def centre(places: Sequence[complex]) -> complex:
    return sum(places) / len(places)


def ramp(amount: float, full: float) -> float:
    """Rises evenly from 0, for an amount of zero or less, to 1, for one of `full` or more."""
    return 0.0 if amount <= 0 else 1.0 if amount >= full else amount / full
