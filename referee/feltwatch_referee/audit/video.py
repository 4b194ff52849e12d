"""Referees a recording, with the same code as a live table."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import NotRequired, cast

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, Game
from feltwatch_engine.hand.bets import yet_to_show
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.text import listing, minutes_and_seconds
from feltwatch_referee.cameras.pipeline import Pipeline
from feltwatch_referee.cameras.recording.unfollowed import Unfollowed, explanation
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage.records import FinishedHand, HandRecord
from feltwatch_referee.table.set_up import count_bets, set_game, set_layout
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.frames import Frame
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.layout.zones import Layout

_PUT_BACK_WITHIN = 20.0  # seconds that a knocked camera is given to come back to the table


class FilmedHand(HandRecord):
    """A hand in a video. `seconds` is when it opened. `uncontested` is the last live seat, if all others gave up.

    If the bets were counted, `paid` is what each seat put in, and the `pot` is their sum.
    """

    number: int
    seconds: float
    button: str
    uncontested: str | None
    unfinished: NotRequired[bool]
    pot: NotRequired[int | Decimal | None]
    pot_sure: NotRequired[bool]
    paid: NotRequired[dict[str, int | Decimal]]


class KnockedOff(InputError):
    """The camera left the table, and was not put back."""


@contextmanager
def auditor(
    game: Game,
    rules: HouseRules,
    layout: Layout | None,
    keeps_pictures: bool = False,
    chips: dict[str, int] | None = None,
    blinds: tuple[int, int] | None = None,
) -> Iterator[Referee]:
    """A referee that stores nothing on disk. Given the `chips`' values and the `blinds`, it counts the bets."""
    with closing(Venue(None)) as venue:
        referee = Referee(venue, keeps_pictures=keeps_pictures)
        if layout:
            set_layout(referee.table, layout, fill_seats=True)
        set_game(referee.table, game, rules)
        if chips and blinds:
            count_bets(referee.table, chips, blinds)
        yield referee


class Gaps:
    """The stretches of a recording in which cards lay in sight and made no hand."""

    def __init__(self) -> None:
        self._boards: list[Unfollowed] = []
        self._clearest: Unfollowed | None = None
        self._open = False

    def note(self, found: Unfollowed | None) -> None:
        if found and found.rows and not self._open:
            self._boards.append(found)
        self._open = bool(found and found.lasting and (found.rows or self._open))
        known = filter(None, (self._clearest, found))
        self._clearest = max(known, key=lambda gap: (gap.lasting, gap.read), default=None)

    def followed(self, board: Iterable[str]) -> None:
        """Drops the gaps that showed this board, since its hand was followed after all."""
        cards = set(board)
        self._boards = [gap for gap in self._boards if not any(len(row) >= FLOP and row <= cards for row in gap.rows)]

    def worth_telling(self, hands: int) -> list[Unfollowed]:
        """The gaps that had a board, or else the clearest one if no hand was found. A few loose cards are no loss."""
        return self._boards or ([self._clearest] if self._clearest and not hands else [])

    def notes(self, hands: int) -> list[str]:
        return [f"At {minutes_and_seconds(gap.since)}: {explanation(gap.reason)}" for gap in self.worth_telling(hands)]


def _unfinished(record: FilmedHand, hand: Hand) -> FilmedHand:
    """The record of a hand that the video ends in, which was `hand` before it was closed.

    After a sweep, an unread card or an unshown hand would not matter. At the end of a video it still does.
    """
    record, questions = {**record, "unfinished": True}, [problem.text for problem in find_problems(hand)]
    if "pot_sure" in record and not record["high"] and not record["uncontested"]:
        record["pot_sure"] = False
    if record["status"] == "no-showdown" and questions:
        return {**record, "status": "needs-review", "problems": questions, "why": "", "uncontested": None, "points": {}}
    if record["status"] == "no-showdown":
        return record if record["uncontested"] else {**record, "why": "The video ends before a showdown."}
    unshown = [seat.label for seat in yet_to_show(hand)]
    notes = [f"The video ends with no hand shown by {listing(unshown)}."] if unshown else []
    if record["status"] == "ruled" and unshown and hand.deal_seen:
        return {**record, "status": "no-showdown", "high": [], "low": [], "points": {}, "why": notes[0], "notes": []}
    return {**record, "notes": record["notes"] + notes}


def how_it_ends(last: FilmedHand) -> list[str]:
    """What a report must say if the video cuts its last hand short."""
    opening = f"The video ends before hand {last['number']} is swept."
    return [opening, *last["notes"], *last["problems"]] if "unfinished" in last else []


def _counted_bets(hand: Hand) -> dict[str, object]:
    seen, number = seen_betting(hand), hand.stakes.currency.number
    paid = {hand.seat(seat).label: number(amount) for seat, amount in seen.paid.items() if amount} if seen else {}
    return {"pot": number(seen.pot) if seen else None, "pot_sure": bool(seen and seen.is_sure), "paid": paid}


def filmed_hand(record: FinishedHand, hand: Hand, seconds: float) -> FilmedHand:
    printed = {key: value for key, value in record.items() if key not in ("id", "time")}
    alone = record["status"] == "no-showdown" and len(record["high"]) == 1
    printed |= {"high": [], "uncontested": record["high"][0]} if alone else {"uncontested": None}
    printed |= _counted_bets(hand) if hand.stakes.counts_bets else {}
    return cast(FilmedHand, printed | {"button": hand.seat(hand.button).label, "seconds": round(seconds, 1)})


def audit_frames(
    referee: Referee, frames: Iterable[Frame], reader: IndexReader, gaps: Gaps | None = None
) -> Iterator[FilmedHand]:
    """Yields each hand once the next has begun, since until then its board may come back.

    If the recording fails, the hands that were swept before that come first, and then the error.
    """
    pipeline, reported, now, lost_at = Pipeline(referee.intake), 0, 0.0, None
    started: dict[int, float] = {}  # by hand

    def unreported() -> Iterator[FilmedHand]:
        nonlocal reported
        for record in referee.archive.finished_hands()[reported:]:
            reported += 1
            if gaps:
                gaps.followed(record["board"])
            yield filmed_hand(record, referee.archive.stored_hand(record["id"])[0].hand, started.get(record["id"], now))

    try:
        for frame in frames:
            now = frame.time
            pipeline.pass_on(pipeline.read(reader, frame.picture, now), frame.picture)
            if gaps:
                gaps.note(referee.intake.unfollowed)
            lost_at = (lost_at or now) if pipeline.has_lost_the_table else None
            if lost_at and now - lost_at > _PUT_BACK_WITHIN:
                break
            if (live := referee.table.live) and live.row.id not in started:
                started[live.row.id] = now
                yield from unreported()
        if lost_at:
            raise KnockedOff(f"the camera was knocked off the table at {lost_at:.0f} s")
    except InputError:
        yield from unreported()
        raise
    unfinished = referee.intake.end_of_film(now)
    records = list(unreported())
    yield from records[:-1] + [_unfinished(record, unfinished) if unfinished else record for record in records[-1:]]
