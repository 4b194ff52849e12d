"""How far a rotation of games has got, as the dealer's screen shows it."""

from dataclasses import dataclass

from feltwatch_engine.games import find_game
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.rotation import Changing
from feltwatch_engine.session import TableSetUp
from feltwatch_engine.text import isolated


@dataclass(frozen=True)
class RotationView:
    """A rotation's games by key, and in words how far it has got."""

    games: list[str]
    by: Changing
    hands: int
    standing: str


def rotation_view(set_up: TableSetUp, hand: Hand) -> RotationView | None:
    """`hand` is the one being played, or else the one to come."""
    if (rotation := set_up.rotation) is None:
        return None
    games = [find_game(game) for game in rotation.games]
    if rotation.by == "button":
        standing = "The button chooses"
    elif hand.stint and hand.stint.rotation == set_up.rotations:
        length, following = rotation.length(hand.players), games[rotation.place_after(hand.stint.place)]
        standing = f"{min(hand.stint.played + 1, length)} of {length}, then {following.name}"
    else:
        standing = f"Next, {games[0].name}"
    return RotationView([game.key for game in games], rotation.by, rotation.hands, isolated(standing))
