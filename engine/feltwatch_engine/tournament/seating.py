"""Draws seats, and finds the moves that balance the tables. Whoever calls it supplies the shuffle."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from feltwatch_engine.tournament.state import Placement

Shuffle = Callable[[list[Any]], None]
Seated = Mapping[int, Mapping[int, int]]  # the tournament's players, by table and then by seat


class Move(NamedTuple):
    """A player leaves a table and a seat for another."""

    table: int
    seat: int
    to: Placement


def tables_needed(players: int, seats: int) -> int:
    return ceil(players / seats)


def draw_afresh(players: Sequence[int], tables: Sequence[int], shuffle: Shuffle) -> tuple[Placement, ...]:
    """Tables that differ by at most one player, with no empty seats between players."""
    shuffle(drawn := list(players))
    return tuple(Placement(player, tables[n % len(tables)], n // len(tables) + 1) for n, player in enumerate(drawn))


def draw_into(players: Sequence[int], seated: Seated, shuffle: Shuffle) -> tuple[Placement, ...]:
    """Each gets an empty seat at one of the tables with the fewest. A chair is added only if none is empty."""
    taken, placements = {table: set(seats) for table, seats in seated.items()}, []
    shuffle(drawn := list(players))
    for player in drawn:
        fewest = min(map(len, taken.values()))
        shortest = ((table, seats) for table, seats in taken.items() if len(seats) == fewest)
        empty = [(t, n) for t, seats in shortest for n in range(1, max([fewest + 1, *seats]) + 1) if n not in seats]
        shuffle(empty)
        table, seat = empty[0]
        taken[table].add(seat)
        placements.append(Placement(player, table, seat))
    return tuple(placements)


def soonest_big_blind(taken: Sequence[int], in_turn: Sequence[int]) -> int:
    """Of the empty seats, the first in turn. A chair is added only if none is empty."""
    chairs = max([len(taken) + 1, *taken])
    return next(seat for seat in in_turn if seat <= chairs and seat not in taken)


def balancing_moves(seated: Seated, in_turn: Callable[[int], Sequence[int]]) -> list[Move]:
    """The player who would have the big blind next moves, to the empty seat that has it soonest.

    `in_turn` gives all the seats of a table, in the order in which the big blind will come to them.
    """
    tables, moves = {table: dict(seats) for table, seats in seated.items()}, list[Move]()
    while True:
        fullest = max(tables, key=lambda table: (len(tables[table]), table))
        shortest = min(tables, key=lambda table: (len(tables[table]), table))
        if len(tables[fullest]) - len(tables[shortest]) <= 1:
            return moves
        seat = next(seat for seat in in_turn(fullest) if seat in tables[fullest])
        to = Placement(tables[fullest].pop(seat), shortest, soonest_big_blind([*tables[shortest]], in_turn(shortest)))
        tables[shortest][to.seat] = to.player
        moves.append(Move(fullest, seat, to))
