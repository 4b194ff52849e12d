"""A sample hand, for positioning the overlay before any cards are out. It is played in a venue of its own."""

from contextlib import closing
from dataclasses import replace
from functools import cache

from feltwatch_engine.hand.values import BOARD, seat_place
from feltwatch_referee.broadcast.overlay import OverlayState
from feltwatch_referee.venue.commands import carry_out, parse_command
from feltwatch_referee.venue.tournament.steps import running
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.odds import odds_for, odds_question
from feltwatch_referee.views.public import public_hand
from feltwatch_referee.views.state import stored_view
from feltwatch_referee.views.tournament import public_tournament, without_prizes

_BOARD = "Ks 9s 7d 2c"
_HANDS = {"Ada": "Kd Kh 8c 3d", "Bruno": "As Qs 5h 3h", "Chen": "Jc Td 8h 6c"}
_LEVELS = [{"small_blind": str(small), "big_blind": str(2 * small), "minutes": 20} for small in (100, 200)]


def _play(venue: Venue, actions: list[dict[str, object]]) -> None:
    for number, action in enumerate(actions):
        carry_out(venue, venue.table(), parse_command({"request": str(number), "action": action}), "dealer", None)


@cache
def sample_state() -> OverlayState:
    actions: list[dict[str, object]] = [{"do": "line-up", "names": list(_HANDS), "game": "omaha"}]
    for place, cards in ((BOARD, _BOARD), *((seat_place(n), cards) for n, cards in enumerate(_HANDS.values(), 1))):
        actions += [{"do": "add-card", "place": place, "card": card} for card in cards.split()]
    with closing(Venue(None)) as venue, venue.changes.lock:
        _play(venue, actions)
        (live,) = venue.hands.live
        question = odds_question(live.hand)
        hand = replace(public_hand(stored_view(venue, live)), odds=odds_for(question) if question else None)
        return OverlayState("sample", hand, sample=True)


@cache
def sample_with_a_clock() -> OverlayState:
    """Its tournament is a sample too, since the real one would get round the stream's delay."""
    rules = {"name": "Sample", "entry": "20", "stack": "10000", "levels": _LEVELS}
    with closing(Venue(None)) as venue, venue.changes.lock:
        _play(venue, [{"do": "start-tournament", "rules": rules, "names": list(_HANDS), "paid": True}])
        tournament = without_prizes(public_tournament(venue, venue.books.ledger(), running(venue)))
        return replace(sample_state(), revision="sample-clock", tournament=tournament)
