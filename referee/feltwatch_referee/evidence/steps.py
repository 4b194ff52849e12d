"""A hand step by step: who did what and when, how the hand then stood, and what the camera saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.as_typed import as_told, why_no_bets_can_be_added
from feltwatch_engine.hand.authority import is_a_person
from feltwatch_engine.hand.narration import Change
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARDS
from feltwatch_referee.evidence.story import Chapter, tell_story
from feltwatch_referee.storage.pictures import StoredPicture
from feltwatch_referee.storage.store import HandRow, Logged
from feltwatch_referee.views.hand import DealerHand, PictureView, dealer_hand, picture_view

_CORRECTING = (ev.CardNamed, ev.CardRemoved, ev.HandMoved, ev.FaultFlagged, ev.BetCorrected)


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
    """A hand's story, and the steps behind it. The last of those has its result.

    `corrections` are steps, counted from 0. `first_ruling` is the one that the hand finished with, if it has changed.
    The story is of the hand `with_added_bets`, if it has any and they fit.
    """

    id: int
    number: int
    flagged: bool
    simulated: bool
    renamed: list[str]
    story: list[Chapter]
    corrections: list[int]
    first_ruling: str | None
    steps: list[StepView]
    has_clip: bool
    colours: dict[str, int]
    may_add_bets: bool
    has_added_bets: bool
    with_added_bets: DealerHand | None


@dataclass(frozen=True)
class Evidence:
    """All that is stored about one hand, but the pictures' bytes. `stacks` are estimates, as it began."""

    row: HandRow
    log: list[Logged]
    pictures: list[StoredPicture]
    flagged: bool
    corrected: bool
    simulated: bool
    renamed: list[str]
    stacks: dict[int, Estimate] = field(default_factory=dict)
    colours: dict[str, int] = field(default_factory=dict)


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
    entries: list[ev.Entry] = field(default_factory=list)


def _who(run: Sequence[Logged], hand: Hand) -> str:
    if all(logged.entry.author == "referee" for logged in run):
        return "Feltwatch"
    logged = run[0]
    if logged.entry.author == "camera":
        return "Camera"
    if logged.entry.author == "phone":
        acted = [step.entry.event.seat for step in run if isinstance(step.entry.event, ev.Acted)]
        seat = hand.seats.get(acted[-1] if acted else hand.button)  # the button's phone also chooses the game
        return f"{seat.name}'s phone" if seat else "A player's phone"
    return f"Dealer, from {logged.device}" if logged.device else "Dealer"


def _revised(log: Sequence[Logged]) -> set[int]:
    """The places in the store of the accounts of the betting that the camera replaced before the next card came."""
    marks = [
        logged
        for logged in log
        if isinstance(event := logged.entry.event, ev.BetsSeen)
        or (isinstance(event, ev.CardPlaced) and event.place in BOARDS)
    ]
    pairs = pairwise(marks)
    return {pair[0].seq for pair in pairs if all(isinstance(logged.entry.event, ev.BetsSeen) for logged in pair)}


def _requests(log: Sequence[Logged]) -> list[tuple[list[Logged], int]]:
    """Each request's entries that are worth telling, and how much of the log there is up to its end."""
    revised, requests = _revised(log), []
    for _, numbered in groupby(enumerate(log, 1), key=lambda pair: pair[1].entry.request):
        places, run = zip(*numbered, strict=True)
        requests.append(([logged for logged in run if logged.seq not in revised], places[-1]))
    return [(run, end) for run, end in requests if run]


def _sentences(events: Sequence[ev.HandEvent], change: Change) -> Iterator[str]:
    """One for each event, or for all the cards that were put at one place together."""
    for _, together in groupby(events, key=lambda event: event.place if isinstance(event, ev.CardPlaced) else object()):
        first, *others = together
        cards = [event for event in others if isinstance(event, ev.CardPlaced)]
        yield first.narrate(change, cards) if isinstance(first, ev.CardPlaced) else first.narrate(change)


def hand_steps(evidence: Evidence) -> list[Step]:
    entries, requests = [logged.entry for logged in evidence.log], _requests(evidence.log)
    undone = {entry.event.request for entry in entries if isinstance(entry.event, ev.Undone)}
    steps, numbers, told, after = list[Step](), dict[str, int](), 0, replay_hand(entries[:1])
    for (run, end), (following, _) in zip(requests, [*requests[1:], ([], 0)], strict=True):
        first, before = run[0], after
        known, told = (max(told, 1), before), end
        after, numbers[first.entry.request] = replay_hand(entries[:told], known), len(steps) + 1
        change = Change(before, after, first.entry.author == "camera", numbers)
        sentences = list(_sentences([logged.entry.event for logged in run], change))
        step = Step(len(steps) + 1, _who(run, after), first.wall_time, first.frame_time, sentences, after)
        step.undone, step.entries = first.entry.request in undone, [logged.entry for logged in run]
        steps.append(step)
        for kept in (
            k for k in evidence.pictures if first.seq <= k.seq and (not following or k.seq < following[0].seq)
        ):
            if kept.kind == "movement":
                moved = Step(len(steps) + 1, "Camera", kept.wall_time, kept.frame_time, [kept.caption], after)
                steps.append(moved)
            (steps[-1] if kept.kind == "movement" else step).pictures.append(kept)
    return steps


def _finish(steps: Sequence[Step]) -> int:
    """The index of the step since which the hand has been over, or one past the last if it is being played."""
    return next((n + 1 for n in reversed(range(len(steps))) if not steps[n].hand.closed), 0)


def first_ruling(steps: Sequence[Step]) -> str | None:
    """The ruling that the hand finished with, if it named a winner or was void, and no longer stands."""
    if (finish := _finish(steps)) >= len(steps) - 1:
        return None
    first = rule(steps[finish].hand)
    has_changed = first.sentence != rule(steps[-1].hand).sentence
    return first.sentence if has_changed and (first.shares or first.status == "void") else None


def corrections(steps: Sequence[Step]) -> list[int]:
    """The indices of the steps in which a person put a card right, or changed the hand once it was over."""
    finish = _finish(steps)
    later = {entry.request for step in steps[finish + 1 :] for entry in step.entries}

    def is_one(event: ev.HandEvent, n: int) -> bool:
        if n <= finish:
            return isinstance(event, _CORRECTING)
        if isinstance(event, ev.Undone):  # a change that was made and then undone is none
            return event.request not in later
        if isinstance(event, ev.PotsEntered | ev.BettingDropped):  # a pot is often first counted after the hand
            return steps[n - 1].hand.pots is not None
        return not isinstance(event, ev.HandFlagged | ev.BetsAccepted | ev.BetsAdded)

    return [
        n
        for n, step in enumerate(steps)
        if not step.undone and any(is_a_person(entry.author) and is_one(entry.event, n) for entry in step.entries)
    ]


def replay_view(evidence: Evidence, has_clip: bool = False) -> ReplayView:
    row, steps, views = evidence.row, hand_steps(evidence), []
    for step in steps:
        hand, pictures = (
            dealer_hand(step.hand, row.number, row, evidence.stacks),
            list(map(picture_view, step.pictures)),
        )
        views.append(StepView(step.number, step.who, step.time, step.sentences, step.undone, hand, pictures))
    last, told = steps[-1].hand, as_told(steps[-1].hand)
    return ReplayView(
        id=row.id,
        number=row.number,
        flagged=evidence.flagged,
        simulated=evidence.simulated,
        renamed=evidence.renamed,
        story=tell_story([step.hand for step in steps]),
        corrections=corrections(steps),
        first_ruling=first_ruling(steps),
        steps=views,
        has_clip=has_clip,
        colours=evidence.colours,
        may_add_bets=not why_no_bets_can_be_added(last),
        has_added_bets=last.added_bets is not None,
        with_added_bets=None if told is last else dealer_hand(told, row.number, row),
    )
