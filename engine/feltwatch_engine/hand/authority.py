"""Who decides when two sources disagree: the dealer outranks a player's phone, which outranks the camera."""

from dataclasses import dataclass, field
from typing import Literal

# The referee's events only follow from another's request, such as new stacks after a buy-in. They always take effect,
# settle nothing, and are never undone.
Author = Literal["camera", "phone", "dealer", "referee"]
Fact = Literal[
    "card's name",  # these two go by slot
    "card's place",  # or that it is no part of the hand
    "seat",  # who is in it, and whether they were dealt in
    "button",
    "game",
]
_RANKS: dict[Author, int] = {"camera": 0, "phone": 1, "dealer": 2}


def is_a_person(author: Author) -> bool:
    return author in ("phone", "dealer")


@dataclass
class Authority:
    """Who last decided each fact of a hand. `number` is the slot or the seat that a fact is about."""

    _decided_by: dict[tuple[Fact, int], Author] = field(default_factory=dict)

    def allows(self, author: Author, fact: Fact, number: int = 0) -> bool:
        return author == "referee" or _RANKS[author] >= _RANKS[self._decided_by.get((fact, number), "camera")]

    def decide(self, author: Author, fact: Fact, number: int = 0) -> bool:
        """Notes that the author has decided the fact. False if someone who outranks them has done so already."""
        if (allowed := self.allows(author, fact, number)) and is_a_person(author):
            self._decided_by[fact, number] = author
        return allowed

    def is_settled(self, fact: Fact, number: int = 0) -> bool:
        """Whether the camera must leave the fact as it is."""
        return not self.allows("camera", fact, number)

    def copy(self) -> "Authority":
        return Authority(dict(self._decided_by))

    def reopen(self, fact: Fact, number: int = 0) -> None:
        self._decided_by.pop((fact, number), None)
