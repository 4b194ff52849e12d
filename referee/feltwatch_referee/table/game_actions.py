"""What the dealer can set about the games of a night: a rotation, and the house's own."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game, game_called, to_store
from feltwatch_engine.rotation import Changing, Rotation
from feltwatch_engine.session_events import GameChosen, HouseGamesSet, RotationChosen
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.game_file import game_from_text
from feltwatch_referee.table.table import Table

_MOST_GAMES = 50  # in a rotation, or of the house's own
_MOST_HANDS = 1000  # of one game in a row


def add_house_game(table: Table, game: Game, origin: Origin) -> None:
    """One of the same name is replaced for the hands to come. Those already played keep their own rules."""
    session = table.books.session()
    if (old := game_called(game.name, session.house_games)) is None and len(session.house_games) >= _MOST_GAMES:
        raise InputError(f"a house can have {_MOST_GAMES} games of its own: remove one first")
    table.books.record(HouseGamesSet((*(other for other in session.house_games if other != old), game)), origin)
    for number, set_up in session.tables.items():
        if (rotation := set_up.rotation) and old in rotation.games:
            games = tuple(game if other == old else other for other in rotation.games)
            table.books.record(RotationChosen(replace(rotation, games=games), table=number), origin)
        elif set_up.game == old:
            table.books.record(GameChosen(game, set_up.chosen_after, table=number), origin)


class AddHouseGame(TableAction):
    """`file` is the text of a house game's file."""

    do: Literal["add-game"]
    file: str

    def carry_out(self, table: Table, origin: Origin) -> None:
        add_house_game(table, game_from_text(self.file), origin)


class RemoveHouseGame(TableAction):
    do: Literal["remove-game"]
    game: str

    def carry_out(self, table: Table, origin: Origin) -> None:
        session, game = table.books.session(), table.find_game(self.game)
        if game not in session.house_games:
            raise InputError(f"{game.name} is not one of the house's own games")
        listed = [set_up.rotation.games if set_up.rotation else [set_up.game] for set_up in session.tables.values()]
        if game == table.next_game or any(game in games for games in listed):
            raise InputError(f"{game.name} is being played: change the game or the rotation first")
        table.books.record(HouseGamesSet(tuple(other for other in session.house_games if other != game)), origin)


class SetRotation(TableAction):
    """Begins a rotation with the next hand. With no games it ends one, and the present game goes on."""

    do: Literal["rotation"]
    games: Annotated[tuple[str, ...], Field(max_length=_MOST_GAMES)] = ()
    by: Changing = "orbit"
    hands: Annotated[int, Field(ge=1, le=_MOST_HANDS)] = 1

    def carry_out(self, table: Table, origin: Origin) -> None:
        games = [table.find_game(name) for name in self.games]
        if not games:
            table.choose_game(table.live.hand.chosen if table.live else table.next_game, origin)
            table.record(RotationChosen(None), origin)
            return
        if len(set(games)) < 2:
            raise InputError("a rotation needs at least two games")
        table.record(RotationChosen(Rotation(tuple(map(to_store, games)), self.by, self.hands)), origin)


AnyGameAction = AddHouseGame | RemoveHouseGame | SetRotation
