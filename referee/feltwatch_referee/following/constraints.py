"""What the rules and the dealer have settled about a hand. A hypothesis must fit it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from feltwatch_engine.games import STREETS, Game
from feltwatch_engine.hand.blinds import button_due
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand


@dataclass(frozen=True)
class Night:
    """What is known from before this hand: how many `players` the host has named, and how many `hands` were watched.

    For each seat, it counts the hands that it was `dealt`, and those in which its first card was `missed`.
    """

    players: int = 0
    hands: int = 0
    dealt: dict[int, int] = field(default_factory=dict)
    missed: dict[int, int] = field(default_factory=dict)
    absent: frozenset[int] = frozenset()  # the seats that sat the last hand out
    kept_in_sight: tuple[tuple[int, bool], ...] = ()  # for each hand that was tabled, its seat and whether it had been

    @property
    def have_shown(self) -> set[int]:
        """The seats that have tabled a hand, and so are surely people."""
        return {seat for seat, _ in self.kept_in_sight}

    def holding_rate(self, seat: int | None = None) -> float:
        """How often a live hand is out of sight, at one seat or at any. The table's rate counts as two hands."""
        table = (sum(not seen for _, seen in self.kept_in_sight) + 0.7) / (len(self.kept_in_sight) + 2)
        own = [not seen for number, seen in self.kept_in_sight if number == seat]
        return (sum(own) + 2 * table) / (len(own) + 2)

    def miss_rate(self, seat: int, seen: Collection[int], seats: Collection[int]) -> float:
        """How often a seat's first card goes unseen. The table's rate, with this deal, counts as three hands."""
        unseen = max(0, len({*seats} - {*seen, seat} - self.absent))
        table = (sum(self.missed.values()) + unseen + 0.5) / (sum(self.dealt.values()) + len(seats) + 3)
        return (self.missed.get(seat, 0) + 3 * table) / (self.dealt.get(seat, 0) + 3)

    def after(
        self, seats: Collection[int], dealt: Collection[int], seen: Collection[int], kept_in_sight: dict[int, bool]
    ) -> "Night":
        counts = {seat: self.dealt.get(seat, 0) + (seat in dealt) for seat in seats}
        missed = {seat: self.missed.get(seat, 0) + (seat in dealt and seat not in seen) for seat in seats}
        return Night(
            self.players,
            self.hands + 1,
            counts,
            missed,
            frozenset(seats) - {*dealt},
            (*self.kept_in_sight, *kept_in_sight.items()),
        )


@dataclass(frozen=True)
class Constraints:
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
    folded: frozenset[int] = frozenset()  # the seats that it has as seen to fold
    winners: frozenset[int] = frozenset()  # the seats that it has as having won
    next_deal_seen: bool = False
    dealt_again: bool | None = None  # whether that began with the same seat as this hand's, if it is plain
    night: Night = field(default_factory=Night)


def constraints_of(hand: Hand, night: Night | None = None) -> Constraints:
    pinned = [slot for slot in hand.slots.values() if hand.is_pinned(slot) and slot.fate == "held"]
    removed = [slot for slot in hand.slots.values() if hand.is_pinned(slot) and not slot.is_in_play]
    holding = {seat.number for seat in hand.seats.values() if any(slot.place == seat.place for slot in pinned)}
    out = {seat for seat, mark in hand.marks.items() if mark != "live"}
    out |= {seat for seat in hand.settled_seats if not hand.seats[seat].dealt_in}
    return Constraints(
        game=hand.game,
        swaps=frozenset(filter(hand.swap_allowed, STREETS)),
        button=button_due(hand, [seat.number for seat in hand.seats.values() if seat.dealt_in]) or hand.button_due,
        shared=hand.shared,
        boards=hand.boards,
        places={str(card): slot.place for slot in pinned for card in (slot.read_as, slot.card) if card},
        struck=frozenset(hand.ruled_out | {slot.sighting for slot in removed if slot.sighting}),
        live=frozenset((holding | hand.marks.keys()) - out),
        out=frozenset(out),
        street=hand.street if any(slot.place in hand.board_places for slot in pinned) else 0,
        on_screen=frozenset(seat.number for seat in hand.contenders() if hand.is_tabled(seat)),
        folded=frozenset(hand.seen_folds),
        winners=frozenset(rule(hand).shares),
        night=night or Night(),
    )
