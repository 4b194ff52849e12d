"""Who plays next, at a table with too many for its game."""

from dataclasses import dataclass

from feltwatch_engine.hand.state import Hand
from feltwatch_referee.table.table import Table


@dataclass(frozen=True)
class NextLineUp:
    """The names of those who will play the hand after this one, and of those who will sit it out."""

    playing: list[str]
    sitting_out: list[str]


def next_line_up(table: Table, coming: Hand) -> NextLineUp | None:
    """`coming` is the next hand to begin. None unless someone will have to wait their turn."""
    following = coming if table.live else table.opening_after(coming, table.hands_begun + 1).new_hand()
    if not following.waiting_their_turn:
        return None
    playing = [seat.name for seat in following.seats.values() if seat.dealt_in]
    return NextLineUp(playing, [seat.name for seat in following.seats.values() if seat.player and not seat.dealt_in])
