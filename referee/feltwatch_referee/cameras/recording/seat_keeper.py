"""Keeps the seating in step with where a hand's cards land, and gives every seat that is dealt to a player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from feltwatch_engine.games import MOST_SEATS
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.session_events import PlayerLeft, PlayerSeated
from feltwatch_referee.following.boards import CENTRAL
from feltwatch_referee.following.constraints import Constraints, EarlierHands, constraints_of
from feltwatch_referee.following.follower import Estimate
from feltwatch_referee.following.matching import match_seats
from feltwatch_referee.following.measures import HAND_SPAN, MOMENT, centre
from feltwatch_referee.following.seat_finder import Positions, SeatFinder
from feltwatch_referee.following.tracks import find_tracks
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.place_actions import new_occupant
from feltwatch_referee.table.seating import Place, Seating, as_zone, middle_of
from feltwatch_referee.table.table import Table
from feltwatch_vision.layout.zones import Polygon
from feltwatch_vision.plane import Plane
from feltwatch_vision.sightings import Log, Sightings
from feltwatch_vision.types import Array

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
_SEAT_REACH = 1.4  # card widths from a seat's middle to the sides of its zone
_BOARD_REACH = (3.2, 1.0)  # the same for the board, along its row and across
_WORTH_SAVING = 0.02  # the share of the picture that a place must move by, to be saved again
_FIRST_SEAT = 20  # degrees by which Seat 1 may be short of the bottom of the picture
_MOST_MISSED = 3  # hands in a row, after which a seat that was dealt only one is dropped
_SEARCH_EVERY = 4.0  # seconds between searches for the seats, while no new card is seen
_SAVE_TIME_EVERY = 600  # seconds between saves, if only the time when a seat was last sure has changed


class _Projection:
    """Converts between fractions of the picture and card widths on the table."""

    def __init__(self, log: Log, size: tuple[int, int]) -> None:
        self._plane, self._size = Plane(np.reshape(log.to_table, (3, 3))), size

    def on_table(self, zone: Polygon) -> Array:
        return np.asarray(self._plane.flat(np.array(zone) * self._size) @ (1, 1j))

    def at(self, zone: Polygon) -> complex:
        return complex(self.on_table((middle_of(zone),))[0])

    def pixels(self, places: Sequence[complex] | Array) -> Array:
        return self._plane.pictured(np.column_stack([np.real(places), np.imag(places)]))

    def zone(self, places: Array) -> Polygon:
        return as_zone(self.pixels(places) / self._size)


def _differs(first: Polygon | None, second: Polygon | None) -> bool:
    if first is None or second is None:
        return first != second
    return bool(np.abs(np.subtract(middle_of(first), middle_of(second))).max() > _WORTH_SAVING)


def _is_worth_saving(new: Seating, old: Seating) -> bool:
    if new.places.keys() != old.places.keys() or _differs(new.board, old.board):
        return True
    pairs = [(place, old.places[seat]) for seat, place in new.places.items()]
    is_old = any(abs((a.sure_at or 0) - (b.sure_at or 0)) > _SAVE_TIME_EVERY for a, b in pairs)
    return is_old or any(_differs(a.zone, b.zone) or a.dealt != b.dealt for a, b in pairs)


class SeatKeeper:
    """Seats found in a hand are provisional until `settle`, so a pile that proves to be the muck leaves no seat."""

    def __init__(self, table: Table) -> None:
        self._table, self._changes = table, table.changes
        self._earlier, self._hands_missed = EarlierHands(), Counter[int]()
        self.next_hand(None)

    def constraints(self, hand: Hand) -> Constraints:
        """With what earlier hands showed, and the number of players if typed names or drawn seats give it.

        Where players take turns, those expected to sit out are the ones whose turn it is, and not the last hand's. In a
        tournament, so are the places of those who have gone out or been moved.
        """
        table = self._table
        named = [seat for seat, player in table.set_up.seated.items() if not table.books.people.is_unnamed(player)]
        places = self._settled.places
        unplaced = len(named) >= 2 and not any(seat in places and places[seat].dealt for seat in named)
        players = min(len(named), hand.game.most_players) if unplaced else len(table.seating.labels)
        absent = frozenset(hand.waiting_their_turn) or self._earlier.absent
        absent = absent.union(places.keys() - named if hand.stakes.tournament else ())
        return constraints_of(hand, replace(self._earlier, players=players, absent=absent))

    def next_hand(self, last: Estimate | None) -> None:
        if last and last.line_up:
            self._earlier = self._earlier.after(self._table.seating.places, last.dealt, last.seen, last.kept_in_sight)
            self._give_up_false_seats(last.dealt)
        self._ever_in_doubt = set[int]()  # seats that have been in doubt during this hand
        self.settle()

    def _give_up_false_seats(self, dealt: Sequence[int]) -> None:
        """A seat with no name that seemed to be in one hand only, and in none since, was the deck or the muck."""
        table, origin = self._table, Origin.fresh("camera")
        self._hands_missed = Counter({s: self._hands_missed[s] + 1 for s in table.seating.places if s not in dealt})
        for seat, hands in self._hands_missed.items():
            player = table.set_up.seated.get(seat)
            is_unnamed = seat > len(table.seating.labels) and (not player or table.books.people.is_unnamed(player))
            if is_unnamed and self._earlier.dealt[seat] <= 1 and hands >= _MOST_MISSED:
                with self._changes.transaction():
                    if player:
                        table.record(PlayerLeft(player), origin)
                    table.set_place(seat, None)

    def settle(self) -> None:
        """Takes the seating as it stands for the one that all later changes start from."""
        self._settled = self._saved = self._table.seating
        self._occupants: dict[int, int] = {}  # by seat: the unnamed occupants made since, even if no longer in use
        self._in_doubt = frozenset[int]()
        self._found: tuple[float, object, Positions] | None = None  # the last search's time, inputs and result

    def with_seats(self, log: Log, size: tuple[int, int], constraints: Constraints) -> Log:
        """The log with the places of the seats and of the table's middle. It saves any change to the seating."""
        if self._table.seating != self._saved:
            self.settle()
        projection, settled = _Projection(log, size), self._settled
        known = {seat: projection.at(place.zone) for seat, place in settled.places.items()}
        fresh = {seat: at for seat, at in known.items() if not settled.places[seat].is_stale(self._table.now())}
        middle = projection.at(settled.board or ((0.5, 0.5),))
        on_table = replace(log.on_table(), middle=middle, seats=fresh)
        positions = self._find_positions(on_table, log.to_table, constraints)
        if settled.board:  # what lands where the board goes is a muck
            positions = replace(positions, dealt=tuple(at for at in positions.dealt if abs(at - middle) > HAND_SPAN))
        seating, seats, in_doubt = self._with_positions(positions, known, projection)
        if settled.board is None and seats:
            middle = centre([middle, *seats.values()])
        if positions.board:
            laid = centre(positions.board)
            seating = replace(seating, board=self._board_zone(positions.board, projection, middle))
            nearest = min((abs(laid - at) for at in seats.values()), default=0)
            middle = laid if settled.board is None or abs(laid - middle) > CENTRAL * nearest else middle
        if len(seats) >= 2 or seating.places != self._saved.places:
            self._save(seating, in_doubt)
        bearings = self._table.seating.bearings(0)
        order = sorted(seats, key=lambda seat: (bearings.get(seat, 0), seat))
        first, *rest = (projection.pixels([middle, *(seats[seat] for seat in order)]) @ (1, 1j)).round(1).tolist()
        return replace(log, pictured=replace(log.pictured, middle=first, seats=dict(zip(order, rest, strict=True))))

    def _find_positions(self, table: Sightings, plane: tuple[float, ...], constraints: Constraints) -> Positions:
        """Once the deal is found, only a face-up card can tell much more, so the search is repeated less often."""
        cards = [seen.id for seen in table.seen if seen.sure and seen.lain >= MOMENT / 2]
        inputs = cards, plane, constraints.game, constraints.struck
        if self._found is None or self._found[1] != inputs or not 0 <= table.now - self._found[0] < _SEARCH_EVERY:
            positions = SeatFinder(table, find_tracks(table, constraints), constraints).find()
            self._found = (table.now, inputs, positions) if positions.dealt or positions.board else None
            return positions
        return self._found[2]

    def by_player(self, log: Log, hand: Hand) -> Log | None:
        """The log with each place under the seat that its player has in the hand. None while that is not known.

        Typed bets fix a hand's seats, and may come before anyone has said who sits where.
        """
        self._ever_in_doubt |= {seat for seat, place in self._table.seating.places.items() if place.stand_in}
        if not (self._ever_in_doubt and hand.has_chips_in):
            return log
        person = self._table.books.people.person
        in_hand = {person(seat.player): seat.number for seat in hand.seats.values() if seat.player}
        now = {seat.number: in_hand.get(person(seat.player), 0) for seat in self._table.seats() if seat.player}
        seats = {now.get(n, n) if n in self._ever_in_doubt else n: at for n, at in log.pictured.seats.items()}
        known = 0 not in seats and len(seats) == len(log.pictured.seats)
        return replace(log, pictured=replace(log.pictured, seats=seats)) if known else None

    def _board_zone(self, row: Sequence[complex], projection: _Projection, usual: complex) -> Polygon:
        at = centre([centre(row), usual]) if self._settled.board else centre(row)
        along = (row[-1] - row[0]) / (abs(row[-1] - row[0]) or 1)
        return projection.zone(at + along * (_CORNERS.real * _BOARD_REACH[0] + 1j * _CORNERS.imag * _BOARD_REACH[1]))

    def _with_positions(
        self, positions: Positions, known: dict[int, complex], projection: _Projection
    ) -> tuple[Seating, dict[int, complex], frozenset[int]]:
        """The seating, where each seat is in this hand, and the seats whose players are in doubt."""
        settled, now, seats = self._settled, self._table.now(), dict(known)
        guessed = {seat: place.zone for seat, place in settled.places.items() if not place.dealt}
        leeway = {seat: float(np.abs(projection.on_table(zone) - known[seat]).mean()) for seat, zone in guessed.items()}
        # A place to which no card was seen dealt is a guess, so it moves no seat, and adds none to a drawn table.
        found = [*positions.dealt, *(() if settled.labels else positions.others)]
        match, seating = match_seats(found, known, leeway), settled
        in_doubt = {seat for seat in match.seats if seat and settled.places[seat].is_stale(now)}
        for n, (at, seat) in enumerate(zip(found, match.seats, strict=True)):
            if seat and n < len(positions.dealt):
                old, seats[seat] = settled.places[seat], at
                zone = projection.zone(projection.on_table(old.zone) + (at - known[seat]) * (0.7 if old.dealt else 1))
                seating = seating.with_place(seat, replace(old, zone=zone, dealt=True))
                in_doubt |= match.in_doubt & {seat}
        for seat, place in seating.places.items() if found else ():
            if seat in match.seats or not place.is_stale(now):
                seating = seating.with_place(seat, replace(place, sure_at=now))
            elif positions.dealt:  # nobody sits there tonight
                seating = seating.with_place(seat, None)
        new = {at: projection.zone(at + _SEAT_REACH * _CORNERS) for n, at in enumerate(found) if not match.seats[n]}
        around = replace(seating, places=seating.places | {-n: Place(zone) for n, zone in enumerate(new.values())})
        clockwise = sorted(new, key=lambda at: (around.bearing_of(middle_of(new[at])) + _FIRST_SEAT) % 360)
        for at, seat in zip(clockwise, self._free_seats(seating, match.seats), strict=False):
            seating, seats[seat] = seating.with_place(seat, Place(new[at], now, at in positions.dealt)), at
            in_doubt.add(seat)
        return seating, {seat: seats[seat] for seat in seating.places}, frozenset(in_doubt)

    def _free_seats(self, seating: Seating, taken: Sequence[int | None]) -> list[int]:
        """Seat numbers for new places: first those of players with no place, then unused ones, then absent players'."""
        named = {seat for seat, player in self._table.set_up.seated.items() if player != self._occupants.get(seat)}
        numbers = (seat for seat in range(1, MOST_SEATS + 1) if seat not in taken)
        return sorted(numbers, key=lambda seat: (seat in seating.places, seat not in named))

    def _save(self, seating: Seating, in_doubt: frozenset[int]) -> None:
        table, origin = self._table, Origin.fresh("camera")
        if not _is_worth_saving(seating, self._saved) and in_doubt == self._in_doubt:
            return
        occupants = dict(self._occupants)
        with self._changes.transaction():
            for seat, player in table.set_up.seated.items():
                if player == occupants.get(seat) and seat not in seating.places:
                    table.record(PlayerLeft(player), origin)
            for seat in sorted(in_doubt):
                place, sitting = seating.places[seat], table.set_up.seated.get(seat)
                if sitting and not table.books.people.is_unnamed(sitting) and not place.stand_in:
                    occupants[seat] = occupants.get(seat) or new_occupant(table, seat)
                    seating = seating.with_place(seat, replace(place, stand_in=occupants[seat]))
            table.settings.seating.stage(seating)
        self._saved, self._in_doubt, self._occupants = seating, in_doubt, occupants

    def fill(self, seats: Sequence[int]) -> None:
        """Puts an unnamed occupant in each of these seats that is empty."""
        table, origin, occupants = self._table, Origin.fresh("camera"), dict(self._occupants)
        if empty := [seat for seat in seats if seat not in table.set_up.seated]:
            with self._changes.transaction():
                for seat in empty:
                    already = place.stand_in if (place := table.seating.places.get(seat)) else None
                    occupants[seat] = already or occupants.get(seat) or new_occupant(table, seat)
                    table.record(PlayerSeated(occupants[seat], seat), origin)
            self._occupants = occupants

    def moved(self, matrix: Array) -> None:
        """Moves the seating as the picture has moved. `matrix` is in fractions of the picture."""
        settled = self._settled if self._table.seating == self._saved else self._table.seating
        with self._changes.transaction():
            self._table.settings.seating.stage(self._table.seating.moved(matrix))
        self._settled, self._saved = settled.moved(matrix), self._table.seating
