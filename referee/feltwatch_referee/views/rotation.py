"""How far a rotation of games has got, as the dealer's screen shows it."""

from dataclasses import dataclass

from feltwatch_engine.games import find_game
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.rotation import Changing
from feltwatch_engine.session import TableSetUp
from feltwatch_engine.text import isolated, listing


@dataclass(frozen=True)
class RotationView:
    """A rotation's games by key, and in words how far it has got and which games are `passed_over` as too small."""

    games: list[str]
    by: Changing
    hands: int
    standing: str
    passed_over: str


def rotation_view(set_up: TableSetUp, hand: Hand) -> RotationView | None:
    """`hand` is the one being played, or else the one to come."""
    if (rotation := set_up.rotation) is None:
        return None
    games, players = [find_game(game) for game in rotation.games], len(set_up.dealt_in)
    if rotation.by == "button":
        standing = "The button chooses"
    elif hand.stint and hand.stint.rotation == set_up.rotations:
        length = rotation.length(sum(seat.dealt_in for seat in hand.seats.values()))
        following = games[rotation.place_from(hand.stint.place + 1, players)]
        standing = f"{min(hand.stint.played + 1, length)} of {length}, then {following.name}"
    else:
        standing = f"Next, {games[rotation.place_from(0, players)].name}"
    too_small = [game.name for game in dict.fromkeys(games) if game.too_many(players)]
    passed_over = f"{listing(too_small)} cannot seat {players}" if too_small else ""
    keys = [game.key for game in games]
    return RotationView(keys, rotation.by, rotation.hands, isolated(standing), isolated(passed_over))
