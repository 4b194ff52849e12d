"""One hand through time: what is now known of it, and when each of its steps happened. Times are revisions."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from feltwatch_engine.games import FLOP
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.broadcast.steps import ENDING, Step, before_the_first_step, steps_of

_Timed = list[tuple[int, Step]]  # each step of a sequence, with the revision at which it was first noticed


@dataclass(frozen=True)
class _Version:
    """The hand as it was known from a revision on, by sequence."""

    revision: int
    sequences: dict[Hashable, _Timed]


def _keeps(aired: list[Step], timed: _Timed) -> bool:
    """Whether a version of a sequence takes back nothing that viewers have seen of it."""
    pairs = zip(aired, timed, strict=False)
    return len(timed) >= len(aired) and all(old.shown in (None, new.shown) for old, (_, new) in pairs)


class Timeline:
    """Gives the hand at an earlier revision as its `latest` version has it, less the steps that were still to come.

    So a mistake that is put right within the delay never goes on air. Nor does a passing mistake about something that
    is on air already: that stands until the hand is over, or until the change has itself lasted for the delay.
    """

    def __init__(self, revision: int, hand: Hand) -> None:
        self.began, self.latest = revision, hand
        self._versions: list[_Version] = []
        self._since: dict[Hashable, int] = {}
        self._lasting: dict[Hashable, int] = {}
        self._aired: dict[Hashable, list[Step]] = {}
        self.add(revision, hand)

    @property
    def changed(self) -> int:
        return self._versions[-1].revision

    def add(self, revision: int, hand: Hand) -> None:
        self.latest, sequences = hand, steps_of(hand)
        steps = [step for sequence in sequences.values() for step in sequence]
        self._since = {key: self._since.get(key, revision) for step in steps for key in step.keys}
        self._lasting = {key: revision for step in steps for key in step.lasting} | self._lasting
        timed = {name: [(self._noticed(step), step) for step in sequence] for name, sequence in sequences.items()}
        self._versions.append(_Version(revision, timed))

    def _noticed(self, step: Step) -> int:
        times = [*(self._since[key] for key in step.keys), *(self._lasting[key] for key in step.lasting)]
        return min(times, default=self.began)

    def forget_before(self, revision: int) -> None:
        while len(self._versions) > 1 and self._versions[1].revision <= revision:
            del self._versions[0]

    def _version_of(self, name: Hashable) -> tuple[_Timed, int]:
        """The version of a sequence to go by, and how many of its steps are on air already."""
        aired, trusted = self._aired.get(name, []), self._versions[-1 if self.latest.closed else 0 :]
        for version in reversed(trusted):
            if _keeps(aired, timed := version.sequences.get(name, [])):
                return timed, len(aired)
        return self._versions[-1].sequences.get(name, []), 0

    def _names(self) -> Iterable[Hashable]:
        """The ending comes last, even if a sequence that is on air has gone from the hand."""
        return sorted(self._aired | self._versions[-1].sequences, key=lambda name: name == ENDING)

    def _is_overdue(self, step: Step, hand: Hand) -> bool:
        """A step that was only made out afterwards goes on air with what followed it, once the hand is over."""
        if step.street is None or not self.latest.closed:
            return False
        is_a_showdown = len(hand.contenders()) >= (1 if hand.run_out else 2)
        return is_a_showdown or hand.street >= max(FLOP, step.street + 1)

    def air(self, revision: int) -> Hand:
        """The hand to show at a revision. No call is for an earlier one than the last."""
        self.forget_before(revision)
        hand, keys = before_the_first_step(self.latest), set[Hashable]()
        for name in self._names():
            timed, count = self._version_of(name)
            for number, (noticed, step) in enumerate(timed, 1):
                if noticed <= revision or self._is_overdue(step, hand) or keys.intersection(step.keys):
                    count = max(count, number)  # whatever came before it has happened too
            self._aired[name] = [step for _, step in timed[:count]]
            for step in self._aired[name]:
                step.add_to(hand)
                keys.update(step.keys)
            hand.derived.clear()
        return hand
