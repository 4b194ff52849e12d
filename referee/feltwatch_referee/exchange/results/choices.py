"""What has to be decided in order to read a file: what the file shows, what the host says, and what is left to ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from feltwatch_engine.errors import InputError

# Each is also an option of `feltwatch import`.
Topic = Literal["encoding", "sheet", "dates", "year", "date", "decimal", "result", "totals", "unit", "currency"]


@dataclass(frozen=True)
class Choice:
    """One decision, which holds for the `files` with those numbers. Until one is `taken`, the host must be asked.

    `options` gives each possible answer in words. With none, the answer is typed. `why` is the evidence for what was
    taken, or else what makes the file unclear.
    """

    topic: Topic
    options: dict[str, str]
    taken: str | None
    why: str
    files: list[int] = field(default_factory=list)


class Choices:
    """The decisions about one file, and `notes` of whatever in it was left out."""

    def __init__(self, answers: Mapping[Topic, str]) -> None:
        self.answers, self.made, self.notes = answers, list[Choice](), list[str]()

    def decide(self, topic: Topic, options: dict[str, str], evident: str | None, why: str) -> str:
        """The host's answer, or else what is `evident`.

        With neither it is any option, so that reading can go on and find the other questions.
        """
        if (answer := self.answers.get(topic)) is not None and options and answer not in options:
            raise InputError(f"{answer!r} does not fit as its {topic}. It can be: {', '.join(filter(None, options))}")
        taken = evident if answer is None else answer
        if (choice := Choice(topic, options, taken, why if evident in (None, taken) else "")) not in self.made:
            self.made.append(choice)
        return next(iter(options), "") if taken is None else taken

    @property
    def are_open(self) -> bool:
        return any(choice.taken is None for choice in self.made)
