"""A hand step by step: who did what and when, how the hand then stood, and what the camera saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from feltwatch_engine.hand.events import Acted, CardPlaced, HandEvent, Undone
from feltwatch_engine.hand.narration import Change
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.storage.pictures import StoredPicture
from feltwatch_referee.storage.store import HandRow, Logged
from feltwatch_referee.views.hand import DealerHand, PictureView, dealer_hand, picture_view


@dataclass(frozen=True)
class StepView:
    """One step of a replay, and the hand as it then stood."""

    number: int
    who: str
    time: float
    sentences: list[str]
    undone: bool
    hand: DealerHand
    pictures: list[PictureView]


@dataclass(frozen=True)
class ReplayView:
    """A hand's steps. It `opens_at` the last one with the cards still out, counting from 0."""

    id: int
    number: int
    flagged: bool
    simulated: bool
    renamed: list[str]
    steps: list[StepView]
    opens_at: int
    has_clip: bool


@dataclass(frozen=True)
class Evidence:
    """All that is stored about one hand, but the pictures' bytes."""

    row: HandRow
    log: list[Logged]
    pictures: list[StoredPicture]
    flagged: bool
    corrected: bool
    simulated: bool
    renamed: list[str]


@dataclass
class Step:
    """One request in a hand's log, in words, with the hand as it left it."""

    number: int
    who: str
    time: float
    frame_time: float | None
    sentences: list[str]
    hand: Hand
    undone: bool = False
    pictures: list[StoredPicture] = field(default_factory=list)


def _who(run: Sequence[Logged], hand: Hand) -> str:
    if all(logged.entry.author == "referee" for logged in run):
        return "Feltwatch"
    logged = run[0]
    if logged.entry.author == "camera":
        return "Camera"
    if logged.entry.author == "phone":
        acted = [step.entry.event.seat for step in run if isinstance(step.entry.event, Acted)]
        seat = hand.seats.get(acted[-1] if acted else hand.button)  # the button's phone also chooses the game
        return f"{seat.name}'s phone" if seat else "A player's phone"
    return f"Dealer, from {logged.device}" if logged.device else "Dealer"


def _requests(log: Sequence[Logged]) -> list[list[Logged]]:
    return [list(run) for _, run in groupby(log, key=lambda logged: logged.entry.request)]


def _sentences(events: Sequence[HandEvent], change: Change) -> Iterator[str]:
    """One for each event, or for all the cards that were put at one place together."""
    for _, together in groupby(events, key=lambda event: event.place if isinstance(event, CardPlaced) else object()):
        first, *others = together
        cards = [event for event in others if isinstance(event, CardPlaced)]
        yield first.narrate(change, cards) if isinstance(first, CardPlaced) else first.narrate(change)


def hand_steps(evidence: Evidence) -> list[Step]:
    entries, requests = [logged.entry for logged in evidence.log], _requests(evidence.log)
    undone = {entry.event.request for entry in entries if isinstance(entry.event, Undone)}
    steps, numbers, told, after = list[Step](), dict[str, int](), 0, replay_hand(entries[:1])
    for run, following in zip(requests, [*requests[1:], None], strict=True):
        first, before = run[0], after
        known, told = (max(told, 1), before), told + len(run)
        after, numbers[first.entry.request] = replay_hand(entries[:told], known), len(steps) + 1
        change = Change(before, after, first.entry.author == "camera", numbers)
        sentences = list(_sentences([logged.entry.event for logged in run], change))
        step = Step(len(steps) + 1, _who(run, after), first.wall_time, first.frame_time, sentences, after)
        step.undone = first.entry.request in undone
        steps.append(step)
        for kept in (
            k for k in evidence.pictures if first.seq <= k.seq and (not following or k.seq < following[0].seq)
        ):
            if kept.kind == "movement":
                moved = Step(len(steps) + 1, "Camera", kept.wall_time, kept.frame_time, [kept.caption], after)
                steps.append(moved)
            (steps[-1] if kept.kind == "movement" else step).pictures.append(kept)
    return steps


def replay_view(evidence: Evidence, has_clip: bool = False) -> ReplayView:
    row, views = evidence.row, []
    for step in hand_steps(evidence):
        hand, pictures = dealer_hand(step.hand, row.number, row), list(map(picture_view, step.pictures))
        views.append(StepView(step.number, step.who, step.time, step.sentences, step.undone, hand, pictures))
    tables = [(view.hand.boards, view.hand.seats) for view in views if not view.hand.closed]
    opens_at = tables.index(tables[-1]) if tables else 0  # the step that left the table as it was before the sweep
    return ReplayView(
        row.id, row.number, evidence.flagged, evidence.simulated, evidence.renamed, views, opens_at, has_clip
    )
