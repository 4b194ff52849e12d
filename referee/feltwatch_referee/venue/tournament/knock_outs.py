"""Puts players out, takes that back, and says who takes their bounties."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import MOST_PLAYERS
from feltwatch_engine.tournament.results import is_on_the_bubble
from feltwatch_engine.tournament.state import KnockOut, Loser, Tournament
from feltwatch_engine.tournament_events import BountyGiven, KnockOutTakenBack, PlayersKnockedOut, TournamentEvent
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import Id, Strict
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
from feltwatch_referee.venue.tournament.tables import seats_to_go_back_to
from feltwatch_referee.venue.tournament.typed_rules import Typed, read_chips
from feltwatch_referee.venue.venue import Venue


class TypedLoser(Strict):
    """A player who is out, those who put them out, and the `stack` that they began the hand with.

    Where stacks are not known, one who `ties` began it with the same as the player listed before.
    """

    player: int
    by: Players = ()
    stack: Typed = ""
    ties: bool = False


def _takers(venue: Venue, by: Sequence[int], out: Collection[int]) -> tuple[int, ...]:
    """`out` are those who had no chips once the hand was over."""
    takers = tuple(dict.fromkeys(entrant(venue, player) for player in by))
    if too_late := [taker for taker in takers if taker in out]:
        raise InputError(f"{venue.books.people.name(too_late[0])} was out by then, and cannot have won that pot")
    return takers


def _stack_at_the_start(venue: Venue, player: int, hand: int | None) -> int | None:
    """As the hand has it, if bets are entered. With no hand named, it is the one being played or else their last."""
    ledger, playing = venue.books.ledger(), venue.hands.playing_in(player)
    if hand is None and ledger.tournament_stack(player):
        hand = playing[0].row.id if playing else None
    elif hand is None:
        hand = max(ledger.won_in_tournaments(player), default=None)
    played = venue.hands.load(hand).hand if hand else None
    seats = played.seats.values() if played and played.stakes.tournament else ()
    own = (seat.number for seat in seats if seat.player and ledger.entrant(seat.player) == player)
    return (played.stacks.get(next(own, 0)) or None) if played else None


def _last_group(venue: Venue, tournament: Tournament, losers: Collection[int]) -> int:
    if not tournament.knock_outs:
        raise InputError("nobody has gone out yet")
    last = tournament.knock_outs[-1]
    if tournament.deal and last.player not in tournament.deal.shares:
        require_no_deal(tournament)
    if again := [out.player for out in tournament.knock_outs if out.group == last.group and out.player in losers]:
        raise InputError(f"{venue.books.people.name(again[0])} cannot go out twice in one hand")
    return last.group


def _round_of_hand_for_hand(venue: Venue, hand: int | None, losers: Collection[int]) -> int | None:
    """The group that burst the bubble, if it did so at another table after this hand had begun."""
    tournament = latest(venue)
    if not (hand and tournament.hand_for_hand and tournament.knock_outs) or tournament.deal:
        return None
    last, row = tournament.knock_outs[-1], venue.store.hand(hand)
    group = [out for out in tournament.knock_outs if out.group == last.group]
    was_the_bubble = is_on_the_bubble(replace(tournament, knock_outs=tournament.knock_outs[: -len(group)]))
    are_elsewhere = all(out.seat and out.seat[0] != row.table and out.player not in losers for out in group)
    return last.group if was_the_bubble and are_elsewhere and row.opened < group[0].time else None


class KnockOutPlayers(TournamentAction):
    """Puts out those who lost all their chips in one hand. Whoever began it with more places higher.

    Where no stacks are typed or known, list them from the largest. `with_the_last` says that they went out in the same
    hand, or the same round of hand for hand, as the last to go out. With no stacks they then tie.
    """

    do: Literal["knock-out"]
    out: Annotated[tuple[TypedLoser, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    in_hand: Id | None = None
    with_the_last: bool = False

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, name = running(venue), venue.books.people.name
        typed = {still_in(venue, loser.player): loser for loser in self.out}
        if len(typed) == len(tournament.left):
            raise InputError("somebody must have won that hand: leave at least one player in")
        if self.in_hand and venue.hands.load(self.in_hand).row.session != venue.books.session_id:
            raise InputError("that hand was played on another night")
        later = tournament.out_since(self.in_hand, venue.books.session().table_of(next(iter(typed))) or 0)
        out, losers = {*typed, *(tournament.entries.keys() - {*tournament.left, *(own.player for own in later)})}, []
        for player, loser in typed.items():
            known = _stack_at_the_start(venue, player, self.in_hand)
            stack = read_chips(loser.stack, f"{name(player)}'s stack") if loser.stack.strip() else known
            losers.append(Loser(player, _takers(venue, loser.by, out), stack, loser.ties))
        if any(loser.stack.strip() for loser in self.out) and any(loser.stack is None for loser in losers):
            raise InputError("give the stack that each of them began the hand with, or give none")
        group = _last_group(venue, tournament, typed) if self.with_the_last else None
        group = group or _round_of_hand_for_hand(venue, self.in_hand, typed)
        return PlayersKnockedOut(tuple(losers), venue.books.now(), self.in_hand, group)


def _knock_out(tournament: Tournament, number: int) -> KnockOut:
    if (found := next((out for out in tournament.knock_outs if out.number == number), None)) is None:
        raise InputError("there is no such knock-out")
    return found


def _taking_back(venue: Venue, out: KnockOut, origin: Origin) -> KnockOutTakenBack:
    tournament = latest(venue)
    if tournament.deal and out.player not in tournament.deal.shares:
        require_no_deal(tournament)
    is_their_last = out == tournament.last_knock_out_of(out.player)
    comes_back = is_their_last and out.player not in tournament.left
    if not comes_back:  # the re-entry that followed it leaves the pool
        require_no_deal(tournament)
    seats = seats_to_go_back_to(venue, tournament, [out.player], origin) if comes_back else ()
    return KnockOutTakenBack(out.number, out.player, seats=seats)


class TakeBackKnockOut(TournamentAction):
    """Says that a player did not go out then. If they have re-entered since, that is struck out."""

    do: Literal["take-back-knock-out"]
    knock_out: int

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        return _taking_back(venue, _knock_out(latest(venue), self.knock_out), origin)


class GiveBounty(TournamentAction):
    """Says who put a player out. Several split the bounty."""

    do: Literal["give-bounty"]
    knock_out: int
    by: Players

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament = latest(venue)
        out = _knock_out(tournament, self.knock_out)
        last = {other.player: other for other in tournament.knock_outs if other.player not in tournament.left}
        gone = {out.player, *(player for player, own in last.items() if own.group < out.group)}
        return BountyGiven(out.number, out.player, _takers(venue, self.by, gone))


def put_out_by_hand(venue: Venue, hand: int, losers: Sequence[Loser], origin: Origin) -> None:
    """Makes a hand's automatic knock-outs agree with `losers`, who may be given by any of their records.

    Call it inside a transaction, once the hand is booked, amended or reopened. It leaves alone whatever the host has
    entered, and whatever could be changed only by undoing a re-entry or a deal.
    """
    ledger, origin = venue.books.ledger(), replace(origin, author="referee")
    if (tournament := ledger.session.tournament) is None or tournament.cancelled or hand <= tournament.after_hand:
        return

    def step(event: TournamentEvent) -> None:
        record_step(venue, event, Origin.fresh("referee", origin.frame_time))

    due = {
        player: Loser(player, tuple(filter(None, map(ledger.entrant, loser.by))), loser.stack)
        for loser in losers
        if (player := ledger.entrant(loser.player))
    }
    made = [out for out in tournament.knock_outs if out.hand == hand]
    for out in (out for out in made if out.is_automatic):
        if out.player not in due:
            is_last = out == tournament.last_knock_out_of(out.player) and out.player not in tournament.left
            with suppress(InputError):  # the host is left to sort out a deal, or a table that another game has taken
                if is_last:
                    step(_taking_back(venue, out, origin))
        elif out.by != due[out.player].by:
            step(BountyGiven(out.number, out.player, due[out.player].by))
    playing, settled = latest(venue).playing, {out.player for out in made}
    if tournament.rules.entered == "actions":  # such as those who have bought more chips since that hand
        settled |= set(filter(ledger.tournament_stack, due))
    new = tuple(loser for player, loser in due.items() if player in playing and player not in settled)
    if new and len(new) < len(playing):
        group = made[0].group if made and not tournament.deal else None
        group = group or _round_of_hand_for_hand(venue, hand, [loser.player for loser in new])
        step(PlayersKnockedOut(new, venue.books.now(), hand, group, is_automatic=True))
