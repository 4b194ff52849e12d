"""Who the players are. A person may have several records, once they are merged; a name is only a label."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from feltwatch_engine.chips.bank import BANK, BANK_NAME
from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import OccupantNamed, PeopleEvent, PlayerMerged, PlayerRenamed


@dataclass(frozen=True)
class Named:
    """The record of a player whose name is known."""

    name: str


@dataclass(frozen=True)
class Occupant:
    """The record of whoever is playing in a seat, when the host has not said who. They go by the seat's `label`."""

    label: str


class People:
    """Every record, and the changes made to them, each with its time.

    Hands and entries keep the record that they were made with, so a merge moves nothing and can be undone.
    """

    def __init__(
        self, records: Mapping[int, Named | Occupant], changes: Iterable[tuple[float, PeopleEvent]] = ()
    ) -> None:
        self._records, self.changes = dict(records), list(changes)
        links = {}
        for _, change in self.changes:
            if isinstance(change, PlayerMerged):
                links[change.player] = change.into or change.player
            elif isinstance(change, OccupantNamed):
                links[change.occupant] = change.player
        self.same_as = {record: other for record, other in links.items() if other != record}
        self.names = {player: record.name for player, record in records.items() if isinstance(record, Named)}
        occupants = defaultdict(list)
        for player, record in sorted(records.items()):
            if isinstance(record, Occupant):
                occupants[record.label].append(player)
        for label, in_turn in occupants.items():
            unnamed = enumerate((player for player in in_turn if player not in self.same_as), 1)
            self.names |= {player: label if player == in_turn[-1] else f"{label}, guest {n}" for n, player in unnamed}

    def __contains__(self, player: object) -> bool:
        return player in self._records

    def person(self, player: int) -> int:
        """The record that stands for this one's person."""
        while player in self.same_as:
            player = self.same_as[player]
        return player

    def name(self, player: int) -> str:
        if player not in self:
            raise InputError("there is no such player")
        return self.names[self.person(player)]

    def party_name(self, party: int) -> str:
        """A player's name, or the bank's."""
        return BANK_NAME if party == BANK else self.name(party)

    def is_occupant(self, record: int) -> bool:
        """Whether the record is a seat's, even if it is now known whose it is."""
        return isinstance(self._records.get(record), Occupant)

    def is_unnamed(self, player: int) -> bool:
        return self.is_occupant(self.person(player))

    def records(self, player: int) -> list[int]:
        """All the records of this one's person, the one that stands for them first."""
        person = self.person(player)
        return [person, *(other for other in self.same_as if self.person(other) == person)]

    def formerly(self, player: int) -> list[str]:
        """The other names that a person has gone by."""
        records = [record for record in self.records(player) if not self.is_occupant(record)]
        renames = (change for _, change in self.changes if isinstance(change, PlayerRenamed))
        names = (*(self.names[record] for record in records), *(r.was for r in renames if r.player in records))
        return [name for name in dict.fromkeys(names) if name.casefold() != self.name(player).casefold()]

    def known_as(self, name: str) -> int | None:
        """The person with the latest record of this name."""
        named = [player for player, known in self.names.items() if known.casefold() == name.casefold()]
        return self.person(max(named)) if named else None
