"""What the dealer can do between hands. A hand being played keeps the seats it began with."""

import unicodedata
from typing import Literal

from feltwatch_engine import session
from feltwatch_engine.chips.bank import Account
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import find_game
from feltwatch_engine.text import is_name, without_overrides
from feltwatch_referee.actions.base import TableAction
from feltwatch_referee.journal import Journal
from feltwatch_referee.storage.store import Origin

LONGEST_NAME = 40  # characters: room for a full name


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(without_overrides(text).split()))
    if len(name) > LONGEST_NAME or not is_name(name):
        raise InputError(f"a name is 1 to {LONGEST_NAME} printable characters")
    return name


def _known_as(journal: Journal, name: str) -> int | None:
    return next((player for player, known in journal.names.items() if known.casefold() == name.casefold()), None)


def seat_player(journal: Journal, text: str, seat: int, origin: Origin) -> int:
    """Seats a player by name, and returns their id. A name that has played before is the same player."""
    name = clean_name(text)
    player = _known_as(journal, name) or journal.store.add_player(name)
    if player in journal.session.seated.values():
        raise InputError(f"{name} is already at the table")
    journal.names.setdefault(player, name)
    journal.record(session.PlayerSeated(player, seat), origin)
    return player


def _check_room(journal: Journal) -> None:
    if reason := journal.session.game.too_many(len(journal.session.dealt_in)):
        raise InputError(f"{reason}. Sit someone out or change the game first")


class Join(TableAction):
    """Seats a player. A player who would break the game's cap joins sitting out."""

    do: Literal["join"]
    name: str
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        player = seat_player(journal, self.name, self.seat, origin)
        if journal.session.game.too_many(len(journal.session.dealt_in)):
            journal.record(session.PlayerSatOut(player, True), origin)


class Leave(TableAction):
    do: Literal["leave"]
    player: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.record(session.PlayerLeft(self.player), origin)


class ChangeSeat(TableAction):
    do: Literal["change-seat"]
    player: int
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.session.seat_of(self.player)
        journal.record(session.PlayerSeated(self.player, self.seat), origin)


class SitOut(TableAction):
    do: Literal["sit-out"]
    player: int
    out: bool

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.record(session.PlayerSatOut(self.player, self.out), origin)
        if not self.out:
            _check_room(journal)


class Rename(TableAction):
    """Renames a player.

    Giving a seat the name of an earlier player seats that player, unless points or money would be orphaned.
    """

    do: Literal["rename"]
    player: int
    name: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        name, seat = clean_name(self.name), journal.session.seat_of(self.player)
        if _known_as(journal, name) in (None, self.player):
            journal.store.rename_player(self.player, name)
            journal.names[self.player] = name
        elif (
            self.player in journal.books().tally.points
            or journal.books().accounts.get(self.player, Account()) != Account()
        ):
            raise InputError(f"{name} is another player: have {journal.names[self.player]} leave, then add {name}")
        else:
            journal.record(session.PlayerLeft(self.player), origin)
            Join(do="join", name=name, seat=seat).carry_out(journal, origin)


class LineUp(TableAction):
    """Set-up's whole table at once: a name or a blank for each seat, and the game."""

    do: Literal["line-up"]
    names: tuple[str, ...]
    game: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        before, resting = journal.seats(), journal.session.sitting_out
        names = {seat: clean_name(name) for seat, name in enumerate(self.names, 1) if name.strip()}
        for seat in (seat for seat in before if seat.player):
            assert seat.player
            journal.record(session.PlayerLeft(seat.player), origin)
            # A stand-in named after the seat keeps its points when given a real name.
            if seat.name == seat.label and seat.number in names and _known_as(journal, names[seat.number]) is None:
                journal.store.rename_player(seat.player, names[seat.number])
                journal.names[seat.player] = names[seat.number]
        for number, name in names.items():
            if (player := seat_player(journal, name, number, origin)) in resting:
                journal.record(session.PlayerSatOut(player, True), origin)
        journal.record(session.GameChosen(find_game(self.game).key), origin)
        _check_room(journal)


class SetButton(TableAction):
    do: Literal["button"]
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if self.seat not in journal.session.dealt_in:
            raise InputError("the button goes to a player who is dealt in")
        journal.record(session.ButtonSet(self.seat, journal.hands_begun), origin)


AnyTableAction = Join | Leave | ChangeSeat | SitOut | Rename | LineUp | SetButton
