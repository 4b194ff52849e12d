"""Builds the list of past hands."""

from collections.abc import Callable
from dataclasses import dataclass

from feltwatch_engine.hand.ruling import rule
from feltwatch_referee.storage.records import FinishedHand, SessionRow, hand_record
from feltwatch_referee.storage.store import Search
from feltwatch_referee.table.journal import Journal
from feltwatch_referee.views.season import PersonView, people_view
from feltwatch_referee.views.standings import Snapshot

_HANDS_A_PAGE = 50  # about what a host scrolls through before filtering
HasClip = Callable[[int, float], bool]  # from a hand's id and the time of its opening


class FoundHand(FinishedHand):
    """A booked hand as History lists it. `renamed` has a sentence for each player who then had another name."""

    flagged: bool
    corrected: bool
    pot: str | None
    has_clip: bool
    renamed: list[str]


@dataclass(frozen=True)
class HistoryView(Snapshot):
    """A page of booked hands, and what they can be filtered by."""

    sessions: list[SessionRow]
    hands: list[FoundHand]
    more: bool
    players: list[PersonView]
    game_names: dict[str, str]


def record_named_now(journal: Journal, record: FinishedHand) -> tuple[FinishedHand, list[str]]:
    """A booked result in the players' present names, and a sentence for each that has changed."""
    people, booked = journal.people, set(record["players"].values())
    present = {people.name(player) for player in journal.store.players_in(record["id"])}
    if booked == present and not people.changes:  # format 2 kept no trace of a renaming
        return record, []
    stored = journal.load(record["id"])
    now = {seat.label: seat.name for seat in stored.hand.clockwise() if seat.label in record["players"]}
    if now == record["players"]:
        return record, stored.renamed
    worded, named = hand_record(stored.hand, rule(stored.hand)), record.copy()
    named["players"] = now
    if (worded["status"], worded["high"], worded["low"]) == (record["status"], record["high"], record["low"]):
        named.update({"why": worded["why"], "problems": worded["problems"], "notes": worded["notes"]})
    return named, stored.renamed


def _found(journal: Journal, record: FinishedHand, flagged: bool, corrected: bool, has_clip: bool) -> FoundHand:
    (named, renamed), summary = record_named_now(journal, record), journal.store.summary(record["id"])
    pot = summary.currency.write(summary.pot) if summary.pot else None
    return {**named, "flagged": flagged, "corrected": corrected, "pot": pot, "has_clip": has_clip, "renamed": renamed}


def history_view(snapshot: Snapshot, journal: Journal, search: Search, has_clip: HasClip) -> HistoryView:
    records = journal.people.records(search.player) if search.player else []
    hands = journal.store.search(search, records, _HANDS_A_PAGE + 1)
    return HistoryView(
        **vars(snapshot),
        sessions=journal.keeper.sessions,
        hands=[_found(journal, *found, has_clip(found[0]["id"], found[0]["time"])) for found in hands[:_HANDS_A_PAGE]],
        more=len(hands) > _HANDS_A_PAGE,
        players=[person for person in people_view(journal) if person.played],
        game_names={game.key: game.name for game in journal.session.games},
    )
