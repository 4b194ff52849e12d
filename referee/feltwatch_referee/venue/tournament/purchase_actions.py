"""Sells entries and chips, corrects what was sold, and counts stacks."""

from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP
from feltwatch_engine.hand import events as ev
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.rules import PurchaseKind
from feltwatch_engine.tournament.state import Purchase, Tournament
from feltwatch_engine.tournament_events import (
    ChipsSold,
    PurchaseCashChanged,
    PurchaseRemoved,
    TournamentEvent,
    TournamentStackCounted,
)
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.line_up_actions import player_called
from feltwatch_referee.venue.actions import VenueAction
from feltwatch_referee.venue.tournament.starting import Names, require_able_to_enter
from feltwatch_referee.venue.tournament.steps import (
    Players,
    TournamentAction,
    entrant,
    latest,
    record_step,
    require_no_deal,
    running,
    still_in,
)
from feltwatch_referee.venue.tournament.tables import draw_seats, seats_to_go_back_to
from feltwatch_referee.venue.tournament.typed_rules import CHIPS, Typed, read_amount
from feltwatch_referee.venue.venue import Venue

PurchaseNumber = Annotated[int, Field(ge=0)]


def _hand_too_far_on(venue: Venue, player: int) -> int:
    """The id of the player's hand, if it is too late for new chips to be played in it. Otherwise 0."""
    live, _ = venue.hands.playing_in(player) or (None, None)
    return live.row.id if live and (live.hand.has_chips_in or live.hand.street >= FLOP) else 0


def _last_hand_without_them(venue: Venue, player: int) -> int:
    """The id of the latest hand in which chips that the player buys now are not played."""
    live, _ = venue.hands.playing_in(player) or (None, None)
    return live.row.id - 1 if live and not _hand_too_far_on(venue, player) else venue.store.last_hand_id()


def _last_booked_hand(venue: Venue, player: int) -> int:
    return max(venue.books.ledger().won_in_tournaments(player), default=0)


class Sale(TournamentAction):
    """With `anyway`, the host lets it through although the time for it is over."""

    paid: bool
    anyway: bool = False

    def purchase(self, venue: Venue, kind: PurchaseKind, player: int) -> Purchase:
        tournament, now = latest(venue), venue.books.now()
        rules, name = tournament.rules, venue.books.people.name(player)
        require_no_deal(tournament)
        if (most := rules.terms(kind).most) is not None and tournament.times_bought(kind, player) >= most:
            raise InputError(f"{name} has had the most that one player may have of the {kind}, which is {most}")
        if not (self.anyway or tournament.is_selling(now)):
            end = f"after level {rules.entry_ends}" if rules.entry_ends else "when the clock started"
            raise InputError(f"it is too late for a{'n' * (kind[0] in 'ae')} {kind}: that ended {end}")
        after_hand = _hand_too_far_on(venue, player)
        if kind in ("entry", "re-entry"):  # a whole stack, whatever their earlier hands did
            after_hand = after_hand or _last_booked_hand(venue, player)
        last_hand = _last_hand_without_them(venue, player)
        return Purchase(kind, player, rules.cost(kind) * self.paid, now, after_hand, last_hand=last_hand)


class Enter(Sale):
    """A late entry for someone new, and a re-entry for someone who is out. Their seats are drawn."""

    do: Literal["enter"]
    names: Names

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, purchases = latest(venue), []
        for player in dict.fromkeys(player_called(venue.books, name) for name in self.names):
            require_able_to_enter(venue, player)
            if (earlier := venue.books.ledger().entrant(player)) in tournament.left:
                raise InputError(f"{venue.books.people.name(player)} is still in the tournament")
            purchases.append(self.purchase(venue, "re-entry" if earlier else "entry", earlier or player))
        if not (players := [bought.player for bought in purchases]):
            raise InputError("say who is entering")
        if len({*tournament.entries, *players}) > MOST_PLAYERS:
            raise InputError(f"a tournament has at most {MOST_PLAYERS} players")
        return ChipsSold(tuple(purchases), seats=draw_seats(venue, tournament, players, origin))


class BuyTournamentChips(Sale):
    """A rebuy or an add-on each. A player who has been put out and then rebuys was never out, and keeps their seat."""

    do: Literal["buy-chips"]
    kind: Literal["rebuy", "add-on"]
    players: Players

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, record = latest(venue), entrant if self.kind == "rebuy" else still_in
        if not (players := list(dict.fromkeys(record(venue, player) for player in self.players))):
            raise InputError("tick who is buying")
        purchases = tuple(self.purchase(venue, self.kind, player) for player in players)
        back = [player for player in players if player not in tournament.left]
        for player in back:
            require_able_to_enter(venue, player)
        return ChipsSold(purchases, seats=seats_to_go_back_to(venue, tournament, back, origin))


def _purchase(tournament: Tournament, number: int) -> Purchase:
    if number >= len(tournament.purchases):
        raise InputError("there is no such entry")
    return tournament.purchases[number]


class RemovePurchase(TournamentAction):
    """Strikes out an entry, a re-entry, a rebuy or an add-on. Unless its cash was `refunded`, that stays on the tab."""

    do: Literal["remove-purchase"]
    purchase: PurchaseNumber
    refunded: bool

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, event = latest(venue), PurchaseRemoved(self.purchase, self.refunded)
        require_no_deal(tournament)
        if _purchase(tournament, self.purchase).struck:
            raise InputError("that has already been removed")
        after = event.change(tournament, venue.books.session())
        if len(after.entries) < 2:
            raise InputError("a tournament needs at least two players: cancel it instead")
        if not after.left:
            raise InputError("that would leave no winner: take back the last knock-out first")
        return event


class ChangePurchaseCash(TournamentAction):
    """Corrects what was handed over for a purchase."""

    do: Literal["purchase-cash"]
    purchase: PurchaseNumber
    cash: Typed

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        session = venue.books.session()
        _purchase(session.tournament or latest(venue), self.purchase)
        return PurchaseCashChanged(self.purchase, read_amount(session.stakes.currency, self.cash, "the cash"))


class CountTournamentStack(VenueAction):
    """Sets a stack to what was counted, as after a colour-up. During a hand, that is what the player began it with."""

    do: Literal["count-tournament-stack"]
    player: int
    chips: Typed

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        if running(venue).rules.entered != "actions":
            raise InputError("stacks are kept only when every bet is entered")
        player, ledger = still_in(venue, self.player), venue.books.ledger()
        if not (chips := CHIPS.read(self.chips, "the stack")):
            raise InputError("a count puts nobody out: whoever a colour-up would leave with nothing keeps one chip")
        live, seat = venue.hands.playing_in(player) or (None, None)
        waiting = ledger.tournament_stack(player) - ledger.tournament_stack(player, live.row.id) if live else 0
        record_step(venue, TournamentStackCounted(player, chips + waiting, _last_booked_hand(venue, player)), origin)
        if live and seat and live.hand.stakes.tournament and live.hand.stacks.get(seat.number):
            counted = ev.ChipsSet(live.hand.stakes, live.hand.stacks | {seat.number: chips})
            venue.table(live.row.table).update_chips(origin, counted)
