"""Referees a recording, by the same path as a live table."""

from collections.abc import Iterable, Iterator
from typing import cast

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.hand.events import HouseRules
from feltwatch_engine.text import listing
from feltwatch_referee.camera.pipeline import Pipeline
from feltwatch_referee.referee import Referee
from feltwatch_referee.watching.unfollowed import Unfollowed
from feltwatch_referee.wire.records import FilmedHand
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.layout.zones import Layout
from feltwatch_vision.reading.reader import IndexReader

_PUT_BACK_WITHIN = 20.0  # seconds that a knocked camera is given to come back to the zones


def auditor(game: Game, rules: HouseRules, layout: Layout, keeps_pictures: bool = False) -> Referee:
    """A referee that stores nothing on disk."""
    referee = Referee(None, keeps_pictures=keeps_pictures)
    referee.table.set_layout(layout, fill_seats=True)
    referee.table.set_game(game, rules)
    return referee


class Gaps:
    """The stretches of a recording in which cards lay in sight and made no hand."""

    def __init__(self) -> None:
        self._boards: list[Unfollowed] = []
        self._weightiest: Unfollowed | None = None
        self._open = False

    def note(self, found: Unfollowed | None) -> None:
        if found and found.boardlike and not self._open:
            self._boards.append(found)
        self._open = bool(found and found.lasting and (found.boardlike or self._open))
        known = filter(None, (self._weightiest, found))
        self._weightiest = max(known, key=lambda gap: (gap.lasting, gap.read), default=None)

    def worth_telling(self, hands: int) -> list[Unfollowed]:
        """The gaps to report. Between hands that were followed, a few stray cards are no loss, but a board is."""
        return self._boards or ([self._weightiest] if self._weightiest and not hands else [])


def _cut_short(record: FilmedHand, questions: list[str]) -> FilmedHand:
    """The record of a hand that the video ends in.

    A sweep would have made an unread card moot; the end of a video does not.
    """
    if record["status"] == "no-showdown" and questions:
        return {**record, "unfinished": True, "status": "needs-review", "problems": questions, "why": ""}
    if record["status"] == "no-showdown":
        return {**record, "unfinished": True, "why": "The video ends before a showdown."}
    silent = [seat for seat in record["players"] if seat not in record["shown"]]
    notes = [f"The video ends with no hand shown by {listing(silent)}."] if silent else []
    return {**record, "unfinished": True, "notes": record["notes"] + notes}


def audit_frames(
    referee: Referee, frames: Iterable[Frame], reader: IndexReader, gaps: Gaps | None = None
) -> Iterator[FilmedHand]:
    """Yields each hand once the next has begun, since until then its board may come back.

    If the recording fails, the hands that were swept before that come first, and then the error.
    """
    pipeline, reported, now, lost_at = Pipeline(referee), 0, 0.0, None
    started: list[float] = []

    def unreported() -> Iterator[FilmedHand]:
        nonlocal reported
        for record in referee.archive.finished_hands()[reported:]:
            reported += 1
            printed = {key: value for key, value in record.items() if key not in ("id", "time")}
            yield cast(FilmedHand, printed | {"seconds": round(started[record["number"] - 1], 1)})

    try:
        for frame in frames:
            now = frame.time
            pipeline.pass_on(pipeline.read(reader, frame.picture, now), frame.picture)
            if gaps:
                gaps.note(referee.intake.unfollowed)
            lost_at = (lost_at or now) if pipeline.has_lost_the_table else None
            if lost_at and now - lost_at > _PUT_BACK_WITHIN:
                break
            if referee.table.hands_begun > len(started):
                started.append(now)
                yield from unreported()
        if lost_at:
            raise InputError(f"the camera was knocked off the zones at {lost_at:.0f} s: audit the rest with --from")
    except InputError:
        yield from unreported()
        raise
    yield from unreported()
    if (questions := referee.intake.end_of_film(now)) is not None:
        yield from (_cut_short(record, questions) for record in unreported())
