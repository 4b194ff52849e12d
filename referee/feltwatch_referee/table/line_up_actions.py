"""What the dealer can do between hands. A hand being played keeps the seats it began with."""

from typing import Literal

from feltwatch_engine import session
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.values import HouseRules
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import TableAction
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.table.people_actions import clean_name


def seat_player(journal: Journal, text: str, seat: int, origin: Origin) -> int:
    """Seats a player by name, and returns their record. A name that has played before is the same player."""
    name = clean_name(text)
    if (person := journal.people.known_as(name)) is None:
        person = journal.store.add_player(name)
        journal.keeper.reload_people()
    if (player := journal.books().record_of(person)) in journal.session.seated.values():
        raise InputError(f"{name} is already at the table")
    journal.record(session.PlayerSeated(player, seat), origin)
    return player


def _check_room(journal: Journal) -> None:
    if reason := journal.next_game.too_many(len(journal.session.dealt_in)):
        raise InputError(f"{reason}. Sit someone out or change the game first")


class Join(TableAction):
    """Seats a player. A player who would break the game's cap joins sitting out."""

    do: Literal["join"]
    name: str
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        player = seat_player(journal, self.name, self.seat, origin)
        if journal.next_game.too_many(len(journal.session.dealt_in)):
            journal.record(session.PlayerSatOut(player, True), origin)


class Leave(TableAction):
    do: Literal["leave"]
    player: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.record(session.PlayerLeft(journal.books().record_of(self.player)), origin)


class ChangeSeat(TableAction):
    do: Literal["change-seat"]
    player: int
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.session.seat_of(player := journal.books().record_of(self.player))
        journal.record(session.PlayerSeated(player, self.seat), origin)


class SitOut(TableAction):
    do: Literal["sit-out"]
    player: int
    out: bool

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        journal.record(session.PlayerSatOut(journal.books().record_of(self.player), self.out), origin)
        if not self.out:
            _check_room(journal)


class Replace(TableAction):
    """Gives a player's seat to someone else. The one who leaves keeps their points and money."""

    do: Literal["replace"]
    player: int
    name: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        seat = journal.session.seat_of(player := journal.books().record_of(self.player))
        journal.record(session.PlayerLeft(player), origin)
        Join(do="join", name=self.name, seat=seat).carry_out(journal, origin)


class LineUp(TableAction):
    """The whole table at once: a name or a blank for each seat, and the game. It renames nobody."""

    do: Literal["line-up"]
    names: tuple[str, ...]
    game: str

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        before = journal.session
        names = {seat: clean_name(name) for seat, name in enumerate(self.names, 1) if name.strip()}
        if not names:
            raise InputError("name the players first")
        known = {seat: journal.people.known_as(name) for seat, name in names.items()}
        wanted = {seat: person and journal.books().record_of(person) for seat, person in known.items()}
        for seat, player in before.seated.items():
            if wanted.get(seat) != player:
                journal.record(session.PlayerLeft(player), origin)
        for seat in (seat for seat in names if seat not in journal.session.seated):
            if (player := seat_player(journal, names[seat], seat, origin)) in before.sitting_out:
                journal.record(session.PlayerSatOut(player, True), origin)
        if (game := journal.find_game(self.game)) != journal.next_game:
            journal.choose_game(game, origin)
        _check_room(journal)


class ChooseGame(TableAction):
    """The game for the hands to come, and its switches if they are to change."""

    do: Literal["choose-game"]
    game: str
    rules: HouseRules | None = None

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if (game := journal.find_game(self.game)) != journal.next_game:
            journal.choose_game(game, origin)
        if self.rules and self.rules != journal.session.rules:
            journal.record(session.RulesChosen(self.rules), origin)


class SetButton(TableAction):
    do: Literal["button"]
    seat: int

    def carry_out(self, journal: Journal, origin: Origin) -> None:
        if self.seat not in journal.session.dealt_in:
            raise InputError("the button goes to a player who is dealt in")
        journal.record(session.ButtonSet(self.seat, journal.hands_begun), origin)


AnyTableAction = Join | Leave | ChangeSeat | SitOut | Replace | LineUp | ChooseGame | SetButton
