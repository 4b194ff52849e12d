"""Replays a saved case through the current code, and says whether it now agrees with the dealer."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Literal

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, find_game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.audit.video import audit_frames, auditor
from feltwatch_referee.cameras.recording.table_events import table_events
from feltwatch_referee.evidence.case import Case, open_case
from feltwatch_referee.following.constraints import EarlierHands, constraints_of
from feltwatch_referee.following.follower import follow
from feltwatch_referee.storage.records import HandRecord, hand_record
from feltwatch_vision.capture.video import VideoFile, read_ahead
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.sightings import Sightings


class ReplayedCase(HandRecord):
    """A saved case, ruled again. It `agrees` if it has the correction's cards and winners."""

    replayed: Literal["sightings", "video"]
    correction: HandRecord
    agrees: bool


def replayed_hand(
    opening: ev.HandOpened,
    log: Sightings,
    shared: int | None = None,
    boards: int = 2,
    earlier: EarlierHands | None = None,
) -> Hand:
    """The hand that these sightings make, closed."""
    hand = opening.new_hand()
    ev.BoardsChanged(shared, boards).apply(hand, "dealer")
    for event in [*table_events(hand, follow(log, constraints_of(hand, earlier), final=True), False), ev.HandClosed()]:
        event.apply(hand, "camera")
    return hand


def _agrees(record: HandRecord, correction: HandRecord) -> bool:
    def cards_and_winners(hand: HandRecord) -> object:
        shown = {seat: sorted(cards) for seat, cards in hand["shown"].items()}
        return sorted(hand["board"][:FLOP]), hand["board"][FLOP:], shown, sorted(hand["high"]), sorted(hand["low"])

    return record["status"] != "needs-review" and cards_and_winners(record) == cards_and_winners(correction)


def _from_video(case: Case, video: Path, reader: IndexReader) -> HandRecord | None:
    """The most complete hand in it."""
    with (
        closing(VideoFile(video)) as source,
        closing(read_ahead(source.frames())) as frames,
        auditor(find_game(case.game), case.rules, case.layout) as referee,
    ):
        list(audit_frames(referee, frames, reader))
        booked = referee.archive.finished_hands()
    return max(reversed(booked), key=lambda record: (len(record["board"]), len(record["high"])), default=None)


def audit_case(file: Path, reader: IndexReader) -> Iterator[ReplayedCase]:
    """One record from its sightings and one from its video, as far as it has them."""

    def replayed(record: HandRecord, source: Literal["sightings", "video"]) -> ReplayedCase:
        own = {key: value for key, value in record.items() if key not in ("id", "time", "number")}
        return {**own, "replayed": source, "correction": case.correction, "agrees": _agrees(record, case.correction)}  # type: ignore[typeddict-item]

    with open_case(file) as (case, video):
        if not (case.sightings or video):
            raise InputError(f"{file}: the hand was not filmed, so there is nothing to replay")
        opening = ev.HandOpened(case.game, case.seats, case.button, case.rules)
        if case.sightings and case.sightings.pictured.seats:
            hand = replayed_hand(opening, case.sightings.on_table(), case.shared, case.boards)
            yield replayed(hand_record(hand, rule(hand)), "sightings")
        if video:
            empty = replace(opening.new_hand(), closed=True)
            yield replayed(_from_video(case, video, reader) or hand_record(empty, rule(empty)), "video")
