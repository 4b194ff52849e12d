"""The list of past hands."""

from collections.abc import Callable
from dataclasses import dataclass

from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.session_events import PlayerRenamed
from feltwatch_referee.storage.records import FinishedHand, SessionRow, hand_record
from feltwatch_referee.storage.store import Search
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.season import PersonView, people_view
from feltwatch_referee.views.standings import Snapshot

_HANDS_A_PAGE = 50  # about what a host scrolls through before filtering
HasClip = Callable[[int, float], bool]  # from a hand's id and the time of its opening


class FoundHand(FinishedHand):
    """A booked hand as the list has it. `renamed` has a sentence for each player who then had another name."""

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


def record_named_now(venue: Venue, record: FinishedHand) -> tuple[FinishedHand, list[str]]:
    """A booked result in the players' present names, and a sentence for each that has changed."""
    people, booked = venue.books.people, set(record["players"].values())
    present = {people.name(player) for player in venue.store.players_in(record["id"])}
    if booked == present and not any(isinstance(change, PlayerRenamed) for _, change in people.changes):
        return record, []
    stored = venue.hands.load(record["id"])
    now = {seat.label: seat.name for seat in stored.hand.clockwise() if seat.label in record["players"]}
    if now == record["players"]:
        return record, stored.renamed
    worded, named = hand_record(stored.hand, rule(stored.hand)), record.copy()
    named["players"] = now
    if (worded["status"], worded["high"], worded["low"]) == (record["status"], record["high"], record["low"]):
        named.update({"why": worded["why"], "problems": worded["problems"], "notes": worded["notes"]})
    return named, stored.renamed


def history_view(snapshot: Snapshot, venue: Venue, search: Search, has_clip: HasClip) -> HistoryView:
    def listed(record: FinishedHand, flagged: bool, corrected: bool) -> FoundHand:
        (named, renamed), summary = record_named_now(venue, record), venue.store.summary(record["id"])
        amount, clip = summary.pot or summary.about_pot, has_clip(record["id"], record["time"])
        pot = f"{'about ' * (not summary.pot)}{summary.currency.write(amount)}" if amount else None
        return {**named, "flagged": flagged, "corrected": corrected, "pot": pot, "has_clip": clip, "renamed": renamed}

    records = venue.books.people.records(search.player) if search.player else []
    hands = venue.store.search(search, records, _HANDS_A_PAGE + 1)
    return HistoryView(
        **vars(snapshot),
        sessions=venue.books.sessions,
        hands=[listed(*found) for found in hands[:_HANDS_A_PAGE]],
        more=len(hands) > _HANDS_A_PAGE,
        players=[person for person in people_view(venue) if person.played],
        game_names={game.key: game.name for game in venue.books.session().games},
    )
