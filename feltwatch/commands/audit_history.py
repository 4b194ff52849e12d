"""`feltwatch audit` on files of hand histories."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from feltwatch.commands.output import complain, print_json, print_lines, print_table
from feltwatch.commands.totals import Totals
from feltwatch.text_files import lines_of, text_of
from feltwatch_engine.games import Game
from feltwatch_engine.text import isolated
from feltwatch_referee.exchange.history_audit import AuditedHistory, finding
from feltwatch_referee.exchange.history_files import Format, Unread, hands_in
from feltwatch_referee.exchange.history_queue import HistoryQueue, Outcome
from feltwatch_referee.storage.records import board_rows, halves_won

_VERDICTS = {True: "agrees with the file", False: "does not agree with the file", None: "the file records no result"}
_MEGABYTES: dict[Format, int] = {"phh": 200, "ohh": 2000, "poker-now": 100}  # a log is held whole, to be put in order
OnText = Callable[[int], None]  # is given how many more characters have been read
OnRefusal = Callable[[str, str], None]  # is given a file and what is wrong with it


def _counted(texts: Iterable[str], on_text: OnText) -> Iterator[str]:
    for text in texts:
        on_text(len(text) + 1)
        yield text


def history_file(path: Path, kind: Format, on_text: OnText) -> Iterator[Unread]:
    with (text_of if kind == "ohh" else lines_of)(path, _MEGABYTES[kind]) as text:
        yield from hands_in(str(path), kind, _counted(text, on_text))


def _show(title: str, hand: AuditedHistory, in_full: bool) -> None:
    verdict = f"the file pays {hand['short']} short" if hand["short"] else _VERDICTS[hand["agrees"]]
    headline = f"{title}: {hand['status']}, {verdict}"
    if not (in_full or hand["problems"]):
        print(isolated(" ".join([f"{headline}.", hand["why"], *hand["notes"]])))
        return
    print(isolated(headline))
    rows = [(name, cards, "", "") for name, cards in board_rows(hand)]
    for name, stack in zip(hand["players"], hand["finishing_stacks"] or [None] * len(hand["players"]), strict=True):
        wins = " and ".join(halves_won(hand, name))
        rows.append((name, " ".join(hand["shown"].get(name, [])), wins, "" if stack is None else str(stack)))
    print_table(("Place", "Cards", "Wins", "Finishes with"), rows)
    rake = f"The rake was {hand['rake']}." * (hand["rake"] > hand["short"])
    print_lines(hand["why"], rake, *hand["problems"], *hand["notes"])


class HistoryAuditor:
    """Audits hands and prints them in order. One with no problem gets a single line, unless it is the only hand.

    `before_printing` is called before anything is printed, and `refuse` for a file whose only hand cannot be read.
    """

    def __init__(
        self, game: Game | None, as_json: bool, totals: Totals, before_printing: Callable[[], None], refuse: OnRefusal
    ) -> None:
        self._as_json, self._totals, self._before_printing, self._refuse = as_json, totals, before_printing, refuse
        self._queue = HistoryQueue(game)

    def audit(self, hands: Iterable[Unread]) -> None:
        for unread in hands:
            self._print(self._queue.put(unread))

    def flush(self) -> None:
        """Prints every hand that is still queued, so that other output can follow in order."""
        self._print(list(self._queue.drain()))

    def close(self) -> None:
        self._queue.close()

    def _print(self, outcomes: list[Outcome]) -> None:
        if outcomes:
            self._before_printing()
        for file, heading, hand in outcomes:
            title = file if heading is None else f"{file} [{heading}]"
            if isinstance(hand, str) and heading is None:
                self._refuse(file, f"{title}: {hand}")
                continue
            self._totals.count(finding(hand))
            if isinstance(hand, str):
                complain(f"{title}: {hand}")
            if self._as_json:
                print_json({"file": file, "hand": heading, **({"error": hand} if isinstance(hand, str) else hand)})
            elif not isinstance(hand, str):
                _show(title, hand, in_full=self._queue.taken == 1)
