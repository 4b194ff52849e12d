"""What someone looking at an audited photo can change. A card is given by its index in the photo's list."""

from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.cards import parse_card
from feltwatch_engine.games import find_game
from feltwatch_referee.audit.photo import PhotoAudit
from feltwatch_referee.table.actions import Strict

_MOST_GROUPS = 99  # more seats than a photo's cards could fill
GroupNumber = Annotated[int, Field(ge=0, le=_MOST_GROUPS)]  # 0 is the board


class NamePhotoCard(Strict):
    do: Literal["name"]
    index: int
    card: str

    def apply(self, audit: PhotoAudit) -> None:
        audit.card(self.index).name = parse_card(self.card)


class MovePhotoCard(Strict):
    """With no `group`, the card takes no part."""

    do: Literal["move"]
    index: int
    group: GroupNumber | None

    def apply(self, audit: PhotoAudit) -> None:
        audit.move(self.index, self.group)


class AddPhotoCard(Strict):
    do: Literal["add"]
    card: str
    group: GroupNumber

    def apply(self, audit: PhotoAudit) -> None:
        audit.add(parse_card(self.card), self.group)


class LeaveGroupOut(Strict):
    do: Literal["leave-out"]
    group: GroupNumber

    def apply(self, audit: PhotoAudit) -> None:
        for index in audit.groups().get(self.group, []):
            audit.move(index, None)


class MakeGroupTheBoard(Strict):
    do: Literal["board"]
    group: GroupNumber

    def apply(self, audit: PhotoAudit) -> None:
        audit.make_board(self.group)


class SetPhotoGame(Strict):
    do: Literal["game"]
    game: str

    def apply(self, audit: PhotoAudit) -> None:
        audit.set_game(find_game(self.game, audit.house_games))


class ConfirmGrouping(Strict):
    do: Literal["confirm"]

    def apply(self, audit: PhotoAudit) -> None:
        audit.confirm()


Correction = Annotated[
    NamePhotoCard | MovePhotoCard | AddPhotoCard | LeaveGroupOut | MakeGroupTheBoard | SetPhotoGame | ConfirmGrouping,
    Field(discriminator="do"),
]
