"""What the rules and the dealer have settled about a hand. A story must fit it."""

from dataclasses import dataclass, field

from feltwatch_engine.games import STREETS, Game
from feltwatch_engine.hand.blinds import button_due
from feltwatch_engine.hand.state import Hand


@dataclass(frozen=True)
class Said:
    """`places` are where the dealer put cards, by name, and `struck` the sightings of those that the dealer took out.

    `live` and `out` are seats. `button` is the seat that was due, and `shared` and `boards` are as in a hand.
    """

    game: Game
    swaps: frozenset[int] = frozenset()  # the streets on which one is allowed
    button: int | None = None
    shared: int | None = None
    boards: int = 1
    places: dict[str, str] = field(default_factory=dict)
    struck: frozenset[int] = frozenset()
    live: frozenset[int] = frozenset()
    out: frozenset[int] = frozenset()
    street: int = 0  # how many cards the stored board has, if the dealer named any of them
    on_screen: frozenset[int] = frozenset()  # the seats that the stored hand has tabled


def said_in(hand: Hand) -> Said:
    pinned = [slot for slot in hand.slots.values() if slot.pinned and slot.fate == "held"]
    holding = {seat.number for seat in hand.seats.values() if any(slot.place == seat.place for slot in pinned)}
    out = {seat for seat, mark in hand.marks.items() if mark != "live"}
    return Said(
        game=hand.game,
        swaps=frozenset(filter(hand.swap_allowed, STREETS)),
        button=button_due(hand, [seat.number for seat in hand.seats.values() if seat.dealt_in]) or hand.button_due,
        shared=hand.shared,
        boards=hand.boards,
        places={str(card): slot.place for slot in pinned for card in (slot.read_as, slot.card) if card},
        struck=frozenset(hand.ruled_out | {s.sighting for s in hand.slots.values() if s.struck and s.sighting}),
        live=frozenset((holding | hand.marks.keys()) - out),
        out=frozenset(out),
        street=hand.street if any(slot.place in hand.board_places for slot in pinned) else 0,
        on_screen=frozenset(seat.number for seat in hand.contenders() if hand.is_tabled(seat)),
    )
