"""The state of one session, which is a night's play: who came, its tables, and its bank."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from feltwatch_engine.chips.bank import BANK, AmendedChips, BankEntry
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES, Game, find_game
from feltwatch_engine.hand.blinds import button_for, repeats_big_blind
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Blinds, HouseRules, RotationStep, starting_at
from feltwatch_engine.past_night import PastNight
from feltwatch_engine.rotation import Rotation
from feltwatch_engine.tournament.state import Tournament
from feltwatch_engine.tournament.steps import Step

FIRST_TABLE = 1  # which every session has


@dataclass(frozen=True)
class BankLine:
    """An entry as it was made, and as it stands."""

    first: BankEntry
    entry: BankEntry
    struck: bool = False

    @property
    def in_force(self) -> BankEntry | None:
        """What counts of it. Of one that is struck out, that is only the cash."""
        if not self.struck:
            return self.entry
        entry = self.entry
        payer, payee = (BANK, entry.player) if entry.kind == "cash-out" else (entry.player, BANK)
        return BankEntry("payment", payer, entry.cash, entry.time, payee=payee) if entry.cash else None


@dataclass(frozen=True)
class NextGame:
    """A hand's game and its place in any rotation. With `choices`, the button is still to pick one of them."""

    game: Game
    stint: RotationStep | None = None
    choices: tuple[Game, ...] = ()


@dataclass(frozen=True)
class TableSetUp:
    """Who sits at one table, and what is played there. Its hands are counted from the start of the session."""

    game: Game = GAMES["omaha"]  # as last chosen; in a rotation, `next_game` says what is dealt
    chosen_after: int | None = None
    rotation: Rotation | None = None
    rotations: int = 0  # how many have been set
    rules: HouseRules = field(default_factory=HouseRules)
    seated: dict[int, int] = field(default_factory=dict)  # seat to player
    sitting_out: frozenset[int] = frozenset()
    buttons_set: dict[int, int] = field(default_factory=dict)  # the dealer's choice, by how many hands came before
    stakes: Stakes = field(default_factory=Stakes)

    @property
    def dealt_in(self) -> list[int]:
        """The seats of all who want to play. If they are too many for the game, they take turns."""
        return sorted(seat for seat, player in self.seated.items() if player not in self.sitting_out)

    def seat_of(self, player: int) -> int:
        for seat, seated in self.seated.items():
            if seated == player:
                return seat
        raise InputError("that player is not at the table")

    def next_game(self, hands_dealt: int, last: Hand | None) -> NextGame:
        """The game of the hand that comes after so many, of which `last` is the last."""
        if (rotation := self.rotation) is None:
            return NextGame(self.game)
        stint = rotation.stint_after(self.rotations, last)
        if self.chosen_after == hands_dealt:
            return NextGame(self.game, stint)
        if (
            last
            and last.stint
            and (last.stint.rotation, last.stint.place) == (stint.rotation, stint.place)
            and (stint.played or last.void)
        ):
            return NextGame(last.chosen, stint, last.choices)
        listed, choices = find_game(rotation.games[stint.place]), tuple(map(find_game, rotation.games))
        if rotation.by != "button":
            return NextGame(listed, stint)
        return NextGame(last.chosen if last and last.chosen in choices else choices[0], stint, choices)

    def next_button(
        self,
        order: list[int],
        playing_with: Callable[[int], list[int]],
        hands_dealt: int,
        last: Hand | None,
        blinds: Blinds | None,
        keeps_stacks: bool,
    ) -> int:
        """The button for the hand that comes after so many.

        `order` is every seat, round the table, and `playing_with` gives those who would play if a seat had the button.
        """
        playing = [seat for seat in order if seat in playing_with(seat)]
        if hands_dealt in self.buttons_set:
            turn = starting_at(self.buttons_set[hands_dealt], order)
        elif by_the_blinds := button_for(blinds, order, playing):
            return by_the_blinds
        elif last is None:
            turn = order[::-1]
        else:
            turn = starting_at(last.button, order)
            turn = turn[1:] + turn[:1] if last.button in order and not last.void else turn
            # Where no blinds are entered, a table moves its button as it likes, but heads-up has only one way.
            if keeps_stacks or len(playing) == 2:
                turn = sorted(turn, key=lambda seat: repeats_big_blind(last, seat, order, playing_with(seat)))
        return next((seat for seat in turn if seat in playing), 1)


@dataclass(frozen=True)
class Session:
    """A session as its events have left it. Those who are `waiting` are here tonight, and have no seat."""

    tables: dict[int, TableSetUp] = field(default_factory=lambda: {FIRST_TABLE: TableSetUp()})
    waiting: tuple[int, ...] = ()
    house_games: tuple[Game, ...] = ()
    banker: int = BANK
    banker_is_carried: bool = False  # from the session before, and not chosen for this one
    rounding: int = 1
    settles_with_host: bool = False
    colours: dict[str, int] = field(default_factory=dict)
    bank: tuple[BankLine, ...] = ()
    amended: dict[int, AmendedChips] = field(default_factory=dict)  # by hand
    tournaments: tuple[Tournament, ...] = ()  # of which only the last can be running
    tournament_steps: tuple[Step, ...] = ()  # those that have not been undone
    past: PastNight | None = None  # a session that has one holds nothing else

    @property
    def tournament(self) -> Tournament | None:
        """The latest, which may be over."""
        return self.tournaments[-1] if self.tournaments else None

    @property
    def tournament_tables(self) -> tuple[int, ...]:
        """The tables whose next hand is a tournament's."""
        return self.tournament.tables if self.tournament and self.tournament.is_running else ()

    @property
    def stakes(self) -> Stakes:
        """The first table's. Every table has the same currency, plays for the same and enters as much."""
        return self.tables[FIRST_TABLE].stakes

    @property
    def entries(self) -> list[BankEntry]:
        return [entry for line in self.bank if (entry := line.in_force)]

    @property
    def games(self) -> list[Game]:
        """All that can be chosen."""
        return [*GAMES.values(), *self.house_games]

    @property
    def present(self) -> list[int]:
        """Everyone who is here, with a seat or without."""
        return [*(player for table in self.tables.values() for player in table.seated.values()), *self.waiting]

    def table(self, number: int) -> TableSetUp:
        if number not in self.tables:
            raise InputError(f"there is no table {number}")
        return self.tables[number]

    def table_of(self, player: int) -> int | None:
        return next((number for number, table in self.tables.items() if player in table.seated.values()), None)

    def with_table(self, number: int, **changes: Any) -> "Session":
        return replace(self, tables=self.tables | {number: replace(self.table(number), **changes)})

    def without(self, player: int) -> "Session":
        """The session with the player neither seated nor waiting."""
        if number := self.table_of(player):
            table = self.tables[number]
            seated = {seat: other for seat, other in table.seated.items() if other != player}
            return self.with_table(number, seated=seated, sitting_out=table.sitting_out - {player})
        return replace(self, waiting=tuple(other for other in self.waiting if other != player))
