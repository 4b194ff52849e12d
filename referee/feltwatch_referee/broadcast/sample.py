"""A hand for placing the overlay before any cards are out. It is dealt to a referee of its own."""

import threading
from contextlib import closing
from functools import cache

from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.broadcast.overlay import OverlayState
from feltwatch_referee.referee import Referee

_BOARD = "Ks 9s 7d 2c"
_HANDS = {"Ada": "Kd Kh 8c 3d", "Bruno": "As Qs 5h 3h", "Chen": "Jc Td 8h 6c"}


@cache
def sample_state() -> OverlayState:
    actions: list[dict[str, object]] = [{"do": "line-up", "names": list(_HANDS), "game": "omaha"}]
    for place, cards in ((BOARD, _BOARD), *((seat_place(n), cards) for n, cards in enumerate(_HANDS.values(), 1))):
        actions += [{"do": "add-card", "place": place, "card": card} for card in cards.split()]
    with closing(Referee(None)) as referee:
        for number, action in enumerate(actions):
            referee.act({"request": str(number), "action": action})
        has_odds = threading.Event()
        referee.changes.subscribe(lambda: has_odds.set() if referee.snapshots.public().hand.odds else None)
        has_odds.wait(10)
        return OverlayState("sample", referee.snapshots.public().hand, sample=True)
