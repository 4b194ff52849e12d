"""What the host can say about who a player is. None of it moves a point or a chip to another person."""

import unicodedata
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.people import PlayerMerged, PlayerRenamed
from feltwatch_engine.text import is_name, listing, without_overrides
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.seating import is_stand_in

LONGEST_NAME = 40  # characters: room for a full name


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(without_overrides(text).split()))
    if len(name) > LONGEST_NAME or not is_name(name):
        raise InputError(f"a name is 1 to {LONGEST_NAME} printable characters")
    return name


class Rename(TableAction):
    """Gives the same person another name, on every night that they have played."""

    do: Literal["rename"]
    player: int
    name: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        people, name = journal.people, clean_name(self.name)
        was, person = people.name(self.player), people.person(self.player)
        if people.known_as(name) not in (None, person):
            raise InputError(f"another player is called {name}: merge the two if they are one person")
        if name != was:
            journal.store.rename_player(person, name)
            journal.record(PlayerRenamed(person, was, name), origin)


class Merge(TableAction):
    """Says that a record is the same person as another, whose name they both then have."""

    do: Literal["merge"]
    player: int
    into: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        people = journal.people
        names, pair = (
            [people.name(self.player), people.name(self.into)],
            [people.person(self.player), people.person(self.into)],
        )
        if pair[0] == pair[1]:
            return
        in_hand = [seat.player for seat in journal.live.hand.seats.values() if seat.player] if journal.live else []
        if any(set(pair) <= set(map(people.person, present)) for present in (journal.session.seated.values(), in_hand)):
            raise InputError(f"{listing(names)} are both at the table: have one of them leave first")
        journal.record(PlayerMerged(*pair), origin)


class Unmerge(TableAction):
    """Makes a merged record a person of its own again, with all that was entered under it."""

    do: Literal["unmerge"]
    player: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        people = journal.people
        if self.player not in people.merged:
            return
        name = people.names[self.player]
        others = (own for other, own in people.names.items() if other != self.player)
        if not is_stand_in(name) and any(own.casefold() == name.casefold() for own in others):
            raise InputError(f"another record is now called {name}: rename that player first")
        journal.record(PlayerMerged(self.player, None), origin)


AnyPeopleAction = Rename | Merge | Unmerge
