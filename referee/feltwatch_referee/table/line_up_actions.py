"""What the dealer can do between hands. A hand being played keeps the seats it began with."""

import unicodedata
from typing import Literal

from feltwatch_engine.chips.bank import BANK_NAME
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.people import Named, Occupant
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_engine.session_events import ButtonSet, PlayerLeft, PlayerSatOut, PlayerSeated, RulesChosen
from feltwatch_engine.text import is_name, without_overrides
from feltwatch_referee.books.books import Books
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.seating import PLAIN_LABELS, occupant_name
from feltwatch_referee.table.table import Table

LONGEST_NAME = 40  # characters: room for a full name


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(without_overrides(text).split()))
    if len(name) > LONGEST_NAME or not is_name(name):
        raise InputError(f"a name is 1 to {LONGEST_NAME} printable characters")
    return name


def player_name(text: str) -> str:
    if (name := clean_name(text)).casefold() == BANK_NAME:
        raise InputError(f"{name!r} is what Feltwatch calls the cash box: give the player another name")
    return name


def player_called(books: Books, text: str, table: int = FIRST_TABLE) -> int:
    """The record that a name plays this session under. A name that has played before is the same player.

    A seat's own label, such as a layout gives, names nobody.
    """
    name = player_name(text)
    record = Occupant(name := occupant_name(name, table)) if name in PLAIN_LABELS else Named(name)
    person = books.people.known_as(name) or books.add_player(record)
    return books.ledger().record_of(person)


def require_free_to_move(table: Table, player: int) -> None:
    """One stack cannot be in two hands, so a player at another table comes over only between its hands."""
    if (playing := table.hands.playing_in(player)) and (row := playing[0].row).table != table.number:
        raise InputError(f"{table.books.people.name(player)} is at table {row.table} until hand {row.number} is over")


def seat_player(table: Table, text: str, seat: int, origin: Origin) -> int:
    """Seats a player by name, and returns their record."""
    if (player := player_called(table.books, text, table.number)) in table.set_up.seated.values():
        raise InputError(f"{clean_name(text)} is already at the table")
    require_free_to_move(table, player)
    table.record(PlayerSeated(player, seat), origin)
    return player


class Join(TableAction):
    """Seats a player."""

    do: Literal["join"]
    name: str
    seat: int

    def carry_out(self, table: Table, origin: Origin) -> None:
        seat_player(table, self.name, self.seat, origin)


class Leave(TableAction):
    do: Literal["leave"]
    player: int

    def carry_out(self, table: Table, origin: Origin) -> None:
        table.record(PlayerLeft(table.books.ledger().record_of(self.player)), origin)


class ChangeSeat(TableAction):
    do: Literal["change-seat"]
    player: int
    seat: int

    def carry_out(self, table: Table, origin: Origin) -> None:
        table.set_up.seat_of(player := table.books.ledger().record_of(self.player))
        table.record(PlayerSeated(player, self.seat), origin)


class SitOut(TableAction):
    do: Literal["sit-out"]
    player: int
    out: bool

    def carry_out(self, table: Table, origin: Origin) -> None:
        table.record(PlayerSatOut(table.books.ledger().record_of(self.player), self.out), origin)


class Replace(TableAction):
    """Gives a player's seat to someone else. The one who leaves keeps their points and money."""

    do: Literal["replace"]
    player: int
    name: str

    def carry_out(self, table: Table, origin: Origin) -> None:
        seat = table.set_up.seat_of(player := table.books.ledger().record_of(self.player))
        table.record(PlayerLeft(player), origin)
        Join(do="join", name=self.name, seat=seat).carry_out(table, origin)


class LineUp(TableAction):
    """The whole table at once: a name or a blank for each seat, and the game. It renames nobody."""

    do: Literal["line-up"]
    names: tuple[str, ...]
    game: str

    def carry_out(self, table: Table, origin: Origin) -> None:
        before = table.set_up
        names = {seat: clean_name(name) for seat, name in enumerate(self.names, 1) if name.strip()}
        if not names:
            raise InputError("name the players first")
        known = {seat: table.books.people.known_as(name) for seat, name in names.items()}
        wanted = {seat: person and table.books.ledger().record_of(person) for seat, person in known.items()}
        for seat, player in before.seated.items():
            if wanted.get(seat) != player:
                table.record(PlayerLeft(player), origin)
        for seat in (seat for seat in names if seat not in table.set_up.seated):
            if (player := seat_player(table, names[seat], seat, origin)) in before.sitting_out:
                table.record(PlayerSatOut(player, True), origin)
        if (game := table.find_game(self.game)) != table.next_game:
            table.choose_game(game, origin)


class ChooseGame(TableAction):
    """The game for the hands to come, and its switches if they are to change."""

    do: Literal["choose-game"]
    game: str
    rules: HouseRules | None = None

    def carry_out(self, table: Table, origin: Origin) -> None:
        if (game := table.find_game(self.game)) != table.next_game:
            table.choose_game(game, origin)
        if self.rules and self.rules != table.set_up.rules:
            table.record(RulesChosen(self.rules), origin)


class SetButton(TableAction):
    do: Literal["button"]
    seat: int

    def carry_out(self, table: Table, origin: Origin) -> None:
        if self.seat not in table.set_up.dealt_in:
            raise InputError("the button goes to a player who is dealt in")
        table.record(ButtonSet(self.seat, table.hands_begun), origin)


AnyTableAction = Join | Leave | ChangeSeat | SitOut | Replace | LineUp | ChooseGame | SetButton
