"""What is kept of each change to a tournament, so that it can be undone whatever has happened at the tables since."""

from collections.abc import Mapping
from dataclasses import dataclass

from feltwatch_engine.tournament.clock import Clock
from feltwatch_engine.tournament.state import Tournament

Whereabouts = tuple[int, int] | None  # a table and a seat, or WAITING. None is someone who is not here
WAITING = (0, 0)


@dataclass(frozen=True)
class Step:
    """One request. `undo` completes "Undo …", with `{name}` for the name of the `player`.

    It has the night's tournaments as they were `before`, the `clock` as it left it, and where each person whom it
    `moved` was before and after.
    """

    request: str
    undo: str
    player: int | None
    before: tuple[Tournament, ...]
    clock: Clock
    moved: Mapping[int, tuple[Whereabouts, Whereabouts]]
