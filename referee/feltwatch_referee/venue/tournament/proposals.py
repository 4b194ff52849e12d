"""Finds the players who seem to be out, for the host to confirm. Nothing is stored but the host's answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.state import Tournament
from feltwatch_engine.tournament.survival import Loss, Survival, survival_so_far
from feltwatch_engine.tournament_events import KnockOutDeclined, TournamentEvent
from feltwatch_engine.tournament_seats import whereabouts
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.storage.store import HandRow, Origin
from feltwatch_referee.table.actions import Id
from feltwatch_referee.venue.tournament.steps import Players, TournamentAction, running, still_in
from feltwatch_referee.venue.venue import Venue

Reason = Literal["all-in", "no-cards", "no-chips"]
_LOOK_BACK = 2  # hands, since the camera may see one more deal to a seat that has just been left
_PRESUMED = 0.5  # of a missed deal: one in which the camera saw no card for a player, but thinks that they had some


@dataclass(frozen=True)
class Played:
    """One of the tournament's hands."""

    row: HandRow
    survival: Survival
    is_over: bool


@dataclass(frozen=True)
class Suspect:
    """An entrant who seems to have gone out in the hand `played`, and how many deals they have `missed` since."""

    player: int
    played: Played
    loss: Loss
    reason: Reason
    missed: int


@dataclass
class _Trail:
    """An entrant's last hands, the latest first, and the deals that have left them out since."""

    hands: list[tuple[Played, Loss | None]] = field(default_factory=list)
    missed: list[Played] = field(default_factory=list)


def _latest_first(venue: Venue, tournament: Tournament) -> list[Played]:
    booked = (Played(row, shown, True) for row, shown in venue.books.survivals())
    live = (Played(s.row, survival_so_far(s.hand), False) for s in venue.hands.live if s.hand.stakes.tournament)
    own = (played for played in (*booked, *live) if played.row.id > tournament.after_hand)
    return sorted(own, key=lambda played: -played.row.id)


def _trails(venue: Venue, tournament: Tournament) -> dict[int, _Trail]:
    """A deal that went to a seat with no name has left nobody out, since anyone may be sitting there."""
    ledger, places = venue.books.ledger(), whereabouts(venue.books.session())
    trails = {player: _Trail() for player in tournament.playing}
    sought = defaultdict[int, set[int]](set)  # by table: those whose last hand has yet to be found
    for player in trails:
        sought[places.get(player, (0, 0))[0]].add(player)
    wanting = set(trails)
    for played in _latest_first(venue, tournament):
        dealt = {ledger.entrant(record): record for record in played.survival.had_cards}
        for player in wanting.intersection(dealt):
            loss = next((loss for loss in played.survival.losses if loss.player == dealt[player]), None)
            trails[player].hands.append((played, loss))
            sought[places.get(player, (0, 0))[0]].discard(player)
            if len(trails[player].hands) == _LOOK_BACK:
                wanting.remove(player)
        if played.survival.deal_is_known and None not in dealt:
            for player in sought[played.row.table]:
                trails[player].missed.append(played)
        if not wanting:
            break
    return trails


def _suspect(ledger: Ledger, tournament: Tournament, player: int, trail: _Trail) -> Suspect | None:
    known_in = tournament.had_chips_after(player)
    hands = [(played, loss) for played, loss in trail.hands if played.row.id > known_in]
    if not hands or (loss := hands[0][1]) is None:
        return None
    last = hands[0][0]
    if loss.last_chips:  # which puts them out by itself, unless the host has taken that back
        is_broke = last.is_over and not ledger.tournament_stack(player)
        return Suspect(player, last, loss, "no-chips", 0) if is_broke else None
    # A few who play on through a break say nothing of the rest.
    deals = [later for later in trail.missed if 3 * len(later.survival.had_cards) > len(last.survival.had_cards)]
    if last.survival.was_all_in and loss.held:
        return Suspect(player, last, loss, "all-in", len(deals))
    has_moved = any(later.row.table != last.row.table for later in deals)
    missed = sum(_PRESUMED if player in map(ledger.entrant, later.survival.presumed) else 1 for later in deals)
    if (has_moved and not loss.held) or missed < (1 if loss.held and not has_moved else 2):
        return None
    shown = [(played, lost) for played, lost in hands if lost and lost.held]
    return Suspect(player, *(shown[0] if shown else (last, loss)), "no-cards", len(deals))


def suspects(venue: Venue, tournament: Tournament) -> Iterator[Suspect]:
    """For tonight's tournament."""
    for player, trail in _trails(venue, tournament).items() if tournament.is_running else ():
        if found := _suspect(venue.books.ledger(), tournament, player, trail):
            yield found


def able_to_have_won(ledger: Ledger, suspect: Suspect, records: Sequence[int]) -> list[int]:
    """The entrants among these who were not out by the suspect's hand. A seat with no name is nobody."""
    tournament, row = ledger.session.tournament, suspect.played.row
    able = {*tournament.left, *(out.player for out in tournament.out_since(row.id, row.table))} if tournament else set()
    return [player for record in records if (player := ledger.entrant(record)) and player in able - {suspect.player}]


class DeclineKnockOut(TournamentAction):
    """Says that players still had chips after that hand, so they are not asked about again until they play another."""

    do: Literal["still-in"]
    players: Players
    after_hand: Id

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        trails = _trails(venue, running(venue))
        if not (players := [still_in(venue, player) for player in self.players]):
            raise InputError("say who is still in")
        if venue.store.hand(self.after_hand).session != venue.books.session_id:
            raise InputError("that hand was played on another night")
        over = {player: [played.row.id for played, _ in trails[player].hands if played.is_over] for player in players}
        return KnockOutDeclined({player: max([self.after_hand, *hands]) for player, hands in over.items()})
