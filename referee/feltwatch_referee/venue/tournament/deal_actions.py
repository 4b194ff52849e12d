"""Works out a deal among the last players, makes it, and drops it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.text import listing
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.results import both_deals, most_to_leave, prizes_left
from feltwatch_engine.tournament.state import Deal, DealMethod
from feltwatch_engine.tournament_events import DealAgreed, TournamentEvent
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.tournament.steps import TournamentAction, latest, running, still_in
from feltwatch_referee.venue.tournament.typed_rules import CHIPS, Typed, read_amount
from feltwatch_referee.venue.venue import Venue

ByPlayer = Annotated[dict[int, Typed], Field(max_length=MOST_PLAYERS)]


@dataclass(frozen=True)
class DealRow:
    """One player's stack, and their share by each method."""

    player: int
    name: str
    stack: int
    icm: int
    chips: int


@dataclass(frozen=True)
class Deals:
    """Both deals. Each shares out `shared`, and the winner takes what is `left` as well.

    The stacks that were typed come to `counted`, and should come to about `in_play`.
    """

    rows: list[DealRow]
    shared: int
    left: int
    counted: int
    in_play: int


def _for_everyone(venue: Venue, typed: Mapping[int, str], what: str) -> dict[int, str]:
    given = {still_in(venue, player): text for player, text in typed.items() if text.strip()}
    if missing := [venue.books.people.name(player) for player in running(venue).left if player not in given]:
        raise InputError(f"a deal needs everyone who is left: give the {what} of {listing(missing)}")
    return given


def deals_from(venue: Venue, stacks: Mapping[int, str], left: str, unit: str) -> Deals:
    """With a blank `unit`, the shares are rounded as the prizes are."""
    tournament, people, currency = running(venue), venue.books.people, venue.books.session().stakes.currency
    typed = _for_everyone(venue, stacks, "stack")
    chips = {player: CHIPS.read(text, f"{people.name(player)}'s stack") for player, text in typed.items()}
    if without := [people.name(player) for player in chips if not chips[player]]:
        raise InputError(f"{without[0]} has no chips: put them out first")
    if (kept := read_amount(currency, left, "what is left to play for")) > (most := most_to_leave(tournament)):
        raise InputError(f"at most {currency.write(most)} can be left to play for, which is first prize less second")
    rounding = read_amount(currency, unit, "the rounding") or tournament.rules.unit
    shares = zip(chips.items(), *both_deals(tournament, list(chips.values()), kept, rounding), strict=True)
    rows = [DealRow(people.person(own), people.name(own), stack, icm, by) for (own, stack), icm, by in shares]
    return Deals(rows, sum(prizes_left(tournament)) - kept, kept, sum(chips.values()), tournament.chips_sold)


class MakeDeal(TournamentAction):
    """Shares the prizes that remain. If something is `left`, play goes on for it and for the places.

    Otherwise it ends the tournament: the places go by the stacks, and each player takes their own bounty. The `amounts`
    are for a deal that is `agreed` in some other way than by ICM or by chips.
    """

    do: Literal["make-deal"]
    method: DealMethod
    stacks: ByPlayer
    left: Typed = ""
    unit: Typed = ""
    amounts: ByPlayer = Field(default_factory=dict)

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        if running(venue).deal:
            raise InputError("a deal has been made already: drop it first")
        deals, currency = deals_from(venue, self.stacks, self.left, self.unit), venue.books.session().stakes.currency
        rows = {still_in(venue, row.player): row for row in deals.rows}
        shares = {player: row.icm if self.method == "icm" else row.chips for player, row in rows.items()}
        if self.method == "agreed":
            typed = _for_everyone(venue, self.amounts, "share")
            shares = {player: currency.read(typed[player], f"{row.name}'s share") for player, row in rows.items()}
        if (total := sum(shares.values())) != deals.shared:
            raise InputError(
                f"the shares come to {currency.write(total)}, and must come to {currency.write(deals.shared)}"
            )
        stacks = {player: row.stack for player, row in rows.items()}
        return DealAgreed(Deal(self.method, stacks, shares, deals.left, venue.books.now()))


class DropDeal(TournamentAction):
    """Goes back to playing for the prizes."""

    do: Literal["drop-deal"]

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        if latest(venue).deal is None:
            raise InputError("no deal has been made")
        return DealAgreed(None)
