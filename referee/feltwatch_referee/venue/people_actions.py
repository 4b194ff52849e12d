"""What the host can say about who a player is. None of it moves a point or a chip to another person."""

from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.chips.payment_apps import App, AppName
from feltwatch_engine.errors import InputError
from feltwatch_engine.session_events import OccupantNamed, PlayerArrived, PlayerLeft, PlayerMerged
from feltwatch_engine.text import listing
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.line_up_actions import player_name
from feltwatch_referee.venue.actions import VenueAction
from feltwatch_referee.venue.venue import Venue


class Rename(VenueAction):
    """Gives the same person another name, on every night that they have played."""

    do: Literal["rename"]
    player: int
    name: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        people, name = venue.books.people, player_name(self.name)
        if people.known_as(name) not in (None, people.person(self.player)):
            raise InputError(f"another player is called {name}: merge the two if they are one person")
        if name != people.name(self.player):
            venue.books.rename(self.player, name, origin)


class Merge(VenueAction):
    """Says that a record is the same person as another, whose name they both then have."""

    do: Literal["merge"]
    player: int
    into: int

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        people = venue.books.people
        names = [people.name(self.player), people.name(self.into)]
        player, into = sorted(map(people.person, (self.player, self.into)), key=lambda p: not people.is_unnamed(p))
        if player == into:
            return
        in_hands = [seat.player for live in venue.hands.live for seat in live.hand.seats.values() if seat.player]
        if any({player, into} <= set(map(people.person, here)) for here in (venue.books.session().present, in_hands)):
            raise InputError(f"{listing(names)} are both at the table: have one of them leave first")
        venue.books.record((OccupantNamed if people.is_unnamed(player) else PlayerMerged)(player, into), origin)


class Unmerge(VenueAction):
    """Makes a merged record a person of its own again, or a named occupant unnamed, with all that is under it."""

    do: Literal["unmerge"]
    player: int

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        people = venue.books.people
        if self.player not in people.same_as:
            return
        if people.is_occupant(self.player):
            events = (entry.event for entry in venue.store.session_entries(venue.books.session_id))
            own = {e.player for e in events if isinstance(e, PlayerLeft)} & {*people.records(self.player)} - {
                self.player
            }
            venue.books.record(OccupantNamed(self.player, self.player), origin)
            if own and self.player in venue.books.session().present:  # they are still here, though not in that seat
                venue.books.record(PlayerArrived(min(own)), origin)
            return
        name = people.names[self.player]
        if any(own.casefold() == name.casefold() for other, own in people.names.items() if other != self.player):
            raise InputError(f"another record is now called {name}: rename that player first")
        venue.books.record(PlayerMerged(self.player, None), origin)


class SetAppNames(VenueAction):
    """Says by what name each of some players is paid in a payment app. A blank name is none."""

    do: Literal["app-names"]
    names: Annotated[dict[int, tuple[App, str]], Field(max_length=200)]

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        people, saved = venue.books.people, dict(venue.settings.app_names.get())
        for player, (app, text) in self.names.items():
            people.name(player)  # refuses an unknown one
            saved = {record: name for record, name in saved.items() if record not in people.records(player)}
            if text.strip():
                saved[people.person(player)] = AppName.read(app, text)
        venue.settings.app_names.stage(saved)


AnyPeopleAction = Rename | Merge | Unmerge | SetAppNames
