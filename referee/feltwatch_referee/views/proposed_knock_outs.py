"""The questions that the dealer is asked about who is out."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from feltwatch_engine.text import NUMBER_WORDS, isolated, listing
from feltwatch_engine.tournament.results import bounties
from feltwatch_engine.tournament.state import Tournament
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.venue.tournament.proposals import Reason, Suspect, able_to_have_won, suspects
from feltwatch_referee.venue.venue import Venue


@dataclass(frozen=True)
class PlayerName:
    player: int
    name: str


@dataclass(frozen=True)
class ProposedLoser(PlayerName):
    """The `bounty` on their head is taken `by` the hand's winners, unless one of `or_by` won their last pot.

    With nobody in `by`, the winner is not known, and `or_by` are all who had cards.
    """

    reason: Reason
    why: str
    bounty: int
    by: list[PlayerName]
    or_by: list[PlayerName]


@dataclass(frozen=True)
class ProposedKnockOut:
    """Those who seem to have gone out in the hand with the id `hand`, which was played at `table`."""

    hand: int
    number: int
    table: int
    out: list[ProposedLoser]


def _bare(hand: str) -> str:
    return hand.removeprefix("a ").removeprefix("an ")


def _how_it_was_lost(ledger: Ledger, suspect: Suspect) -> str:
    loss, hand = suspect.loss, f"hand {suspect.played.row.number}"
    name, winners = ledger.people.name(suspect.player), listing([*map(ledger.people.name, loss.by)])
    if not winners:
        return f"{name} last played in {hand}, whose winner is not known."
    if not loss.held:
        return f"{name} last played in {hand}, which {winners} won."
    beaten = "on the kicker" if loss.held == loss.beaten_by else _bare(loss.held)
    commas = [("," if "," in words else "") for words in (loss.beaten_by, beaten)]  # as in "two pair, kings and nines,"
    return f"{winners}'s {_bare(loss.beaten_by)}{commas[0]} beat {name}'s {beaten}{commas[1]} in {hand}."


def _why(ledger: Ledger, suspect: Suspect) -> str:
    lost, name, missed = _how_it_was_lost(ledger, suspect), ledger.people.name(suspect.player), suspect.missed
    if suspect.reason == "no-chips":
        return f"{lost} That left {name} with no chips."
    hands = "hand" if missed == 1 else f"{NUMBER_WORDS[missed] if missed < len(NUMBER_WORDS) else missed} hands"
    return f"{lost} {name} was not seen to get cards in the next {hands}." if missed else lost


def _loser(ledger: Ledger, suspect: Suspect, bounty: int) -> ProposedLoser:
    def named(players: Iterable[int]) -> list[PlayerName]:
        return [PlayerName(ledger.people.person(player), ledger.people.name(player)) for player in players]

    loss, (who,) = suspect.loss, named([suspect.player])
    by = able_to_have_won(ledger, suspect, loss.by)
    by = by if len(by) == len(loss.by) else []
    others = able_to_have_won(ledger, suspect, loss.also_beat if by else suspect.played.survival.had_cards)
    why = isolated(_why(ledger, suspect))
    return ProposedLoser(who.player, who.name, suspect.reason, why, bounty, named(by), named(others))


def proposed_knock_outs(venue: Venue, ledger: Ledger, tournament: Tournament) -> list[ProposedKnockOut]:
    """For tonight's tournament, from the earliest hand."""
    found = sorted(suspects(venue, tournament), key=lambda suspect: suspect.played.row.id)
    heads = bounties(tournament).heads if found else {}
    return [
        ProposedKnockOut(row.id, row.number, row.table, [_loser(ledger, own, heads[own.player]) for own in together])
        for row, together in groupby(found, lambda suspect: suspect.played.row)
    ]
