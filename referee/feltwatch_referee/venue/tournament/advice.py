"""What the host should do now, and the actions that do it. Advice is never stored, but follows from the state."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.tournament.proposal import colour_ups
from feltwatch_engine.tournament.results import is_on_the_bubble
from feltwatch_engine.tournament.seating import (
    Move,
    balancing_moves,
    draw_afresh,
    draw_into,
    soonest_big_blind,
    tables_needed,
)
from feltwatch_engine.tournament.state import Placement, Tournament
from feltwatch_engine.tournament_events import ChipsColouredUp, HandForHandBegun, PlayersMoved, TournamentEvent
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.tournament import tables
from feltwatch_referee.venue.tournament.steps import TournamentAction, running, still_in
from feltwatch_referee.venue.venue import Venue

AdviceKind = Literal["final-table", "break-table", "balance", "hand-for-hand", "colour-up"]


@dataclass(frozen=True)
class Advice:
    """`table` is the one to break, or the final one. `chips` are the values to colour up."""

    kind: AdviceKind
    table: int | None = None
    moves: tuple[Move, ...] = ()
    chips: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """It changes whenever the advice does."""
        moves = (f"{move.to.player}-{move.to.table}-{move.to.seat}" for move in self.moves)
        return ":".join(map(str, (self.kind, *filter(None, [self.table]), *moves, *self.chips)))


def needs_hand_for_hand(tournament: Tournament) -> bool:
    return len(tournament.tables) > 1 and is_on_the_bubble(tournament)


def advice(venue: Venue, tournament: Tournament) -> Iterator[Advice]:
    """For a tournament that is running. Tables are broken from the highest number, so the first is the final one."""
    rules, seated = tournament.rules, tables.seated_players(venue.books.session(), tournament)
    if (needed := tables_needed(len(tournament.left), rules.seats)) < len(seated):
        yield Advice("final-table", min(seated)) if needed == 1 else Advice("break-table", max(seated))
    elif moves := balancing_moves(seated, lambda number: tables.big_blind_order(venue.table(number))):
        yield Advice("balance", moves=tuple(moves))
    if needed > 1 and needs_hand_for_hand(tournament) and not tournament.hand_for_hand:
        yield Advice("hand-for-hand")
    index, planned = tournament.clock_at(venue.books.now()).index, colour_ups(rules.levels, rules.chips)
    if due := {chip for at, chips in planned.items() if at <= index for chip in chips} - tournament.coloured_up:
        yield Advice("colour-up", chips=tuple(sorted(due)))


class AcceptAdvice(TournamentAction):
    """Does what the advice with that `key` says. The host may name another `table` to break, or to be the final one.

    A player who is in a hand finishes it, and is dealt in at their new table after that.
    """

    do: Literal["accept-advice"]
    key: Annotated[str, Field(max_length=2000)]
    table: int | None = None

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament = running(venue)
        if (given := next((each for each in advice(venue, tournament) if each.key == self.key), None)) is None:
            raise InputError("the advice has changed since this screen was drawn: look again")
        seated, table = tables.seated_players(venue.books.session(), tournament), self.table or given.table or 0
        if given.table and table not in seated:
            raise InputError(f"table {table} is not one of the tournament's")
        match given.kind:
            case "final-table":
                seats = draw_afresh(tournament.left, [table], tables.shuffle)
                return PlayersMoved(tuple(other for other in seated if other != table), seats=seats)
            case "break-table":
                players = list(seated.pop(table).values())
                return PlayersMoved((table,), seats=draw_into(players, seated, tables.shuffle))
            case "balance":
                return PlayersMoved(seats=tuple(move.to for move in given.moves))
            case "hand-for-hand":
                return HandForHandBegun()
            case "colour-up":
                return ChipsColouredUp(given.chips)


class MovePlayer(TournamentAction):
    """Moves a player whom the host picks. With no `seat`, they take the empty one that has the big blind soonest."""

    do: Literal["move-player"]
    player: int
    table: int
    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None = None

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, player = running(venue), still_in(venue, self.player)
        if (seated := tables.seated_players(venue.books.session(), tournament).get(self.table)) is None:
            raise InputError(f"table {self.table} is not one of the tournament's")
        if len(taken := [seat for seat in seated if seated[seat] != player]) >= tournament.rules.seats:
            raise InputError(f"table {self.table} is full")
        if self.seat in taken:
            raise InputError(f"seat {self.seat} is taken")
        seat = self.seat or soonest_big_blind(taken, tables.big_blind_order(venue.table(self.table)))
        return PlayersMoved(seats=(Placement(player, self.table, seat),))
