"""`feltwatch audit` on a file of hand histories."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from feltwatch.commands.output import complain, print_json, print_lines, print_table
from feltwatch.commands.totals import Finding, Totals
from feltwatch.text_files import lines_of, text_of
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.text import isolated
from feltwatch_referee.audit.history import audit_history
from feltwatch_referee.formats.history import History
from feltwatch_referee.formats.ohh import parse_ohh
from feltwatch_referee.formats.ohh_fields import read_fields
from feltwatch_referee.formats.ohh_file import OPENING, ohh_hands
from feltwatch_referee.formats.phh import parse_phh
from feltwatch_referee.formats.phh_file import phh_hands
from feltwatch_referee.records import board_rows, halves_won
from feltwatch_referee.wire.records import AuditedHistory

_VERDICTS = {True: "agrees with the file", False: "does not agree with the file", None: "the file records no result"}


class Listed(NamedTuple):
    """A hand that is still to be read, and what its file calls it."""

    heading: str | None
    read: Callable[[], History]


def _refuse(error: InputError) -> History:
    raise error


def phh_file(path: Path, on_text: Callable[[int], object]) -> Iterator[Listed]:
    """`on_text` hears how many more characters have been read."""
    with lines_of(path, megabytes=200) as lines:
        for heading, fields in phh_hands(line for line in lines if on_text(len(line) + 1) is None):
            yield Listed(heading, partial(parse_phh, fields))


def ohh_file(path: Path, on_text: Callable[[int], object]) -> Iterator[Listed]:
    with text_of(path, megabytes=2000) as text:
        hands = ohh_hands(text)
        if not any(map(OPENING.match, first := list(islice(hands, 2)))):
            raise InputError('not an OHH file, in which each hand begins {"ohh":')
        for number, hand in enumerate(chain(first, hands), 1):
            on_text(len(hand))
            try:
                fields = read_fields(hand)
            except InputError as error:
                yield Listed(f"#{number}", partial(_refuse, error))
            else:
                yield Listed(str(fields.get("game_number") or f"#{number}"), partial(parse_ohh, fields))


def _finding(hand: AuditedHistory) -> Finding:
    if hand["agrees"] is None:
        return "review" if hand["problems"] else "no result"
    if hand["problems"]:
        return "rule" if hand["agrees"] else "differs"
    return "odd chip" if any("odd chip" in n for n in hand["notes"]) else "agrees"


def _show(title: str, hand: AuditedHistory, in_full: bool) -> None:
    headline = f"{title}: {hand['status']}, {_VERDICTS[hand['agrees']]}"
    if not (in_full or hand["problems"]):
        print(isolated(" ".join([f"{headline}.", hand["why"], *hand["notes"]])))
        return
    print(isolated(headline))
    rows = [(name, cards, "", "") for name, cards in board_rows(hand)]
    for name, stack in zip(hand["players"], hand["finishing_stacks"] or [None] * len(hand["players"]), strict=True):
        wins = " and ".join(halves_won(hand, name))
        rows.append((name, " ".join(hand["shown"].get(name, [])), wins, "" if stack is None else str(stack)))
    print_table(("Place", "Cards", "Wins", "Finishes with"), rows)
    print_lines(hand["why"], f"The rake was {hand['rake']}." * bool(hand["rake"]), *hand["problems"], *hand["notes"])


class HistoryAuditor:
    """Prints each hand of each file that it is given. One that is in order gets a line, unless it is the only one."""

    def __init__(self, game: Game | None, as_json: bool, totals: Totals, make_way: Callable[[], object]) -> None:
        self._game, self._as_json, self._totals, self._make_way = game, as_json, totals, make_way

    def audit(self, path: Path, hands: Iterator[Listed], is_only_file: bool) -> None:
        """Raises InputError for the file as a whole, after the hands that came before the fault."""
        held: Listed | None = next(hands)
        in_full = is_only_file
        while held:
            try:
                following = next(hands, None)
            except InputError:
                self._audit_hand(path, held, False)
                raise
            in_full &= following is None
            self._audit_hand(path, held, in_full)
            held = following

    def _audit_hand(self, path: Path, listed: Listed, in_full: bool) -> None:
        title = str(path) if listed.heading is None else f"{path} [{listed.heading}]"
        try:
            history = listed.read()
            if self._game and self._game != history.game:
                raise InputError(f"the hand is {history.game.name}, not {self._game.name}: leave out --game")
            hand = audit_history(history)
        except InputError as error:
            if listed.heading is None:
                raise InputError(f"{title}: {error}") from None
            self._totals.count("unread")
            self._make_way()
            complain(f"{title}: {error}")
            if self._as_json:
                print_json({"file": str(path), "hand": listed.heading, "error": str(error)})
            return
        self._totals.count(_finding(hand))
        self._make_way()
        if self._as_json:
            print_json({"file": str(path), "hand": listed.heading, **hand})
        else:
            _show(title, hand, in_full)
