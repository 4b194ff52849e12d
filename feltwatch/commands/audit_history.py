"""`feltwatch audit` on a PHH file."""

from collections.abc import Iterable
from pathlib import Path

from feltwatch.commands.output import complain, print_json, print_lines, print_table
from feltwatch.text_files import lines_of
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_referee.audit.history import audit_history
from feltwatch_referee.formats.phh import parse_history
from feltwatch_referee.formats.phh_file import read_hands
from feltwatch_referee.records import halves_won
from feltwatch_referee.wire.records import AuditedHistory

_VERDICTS = {True: "agrees with the file", False: "does not agree with the file", None: "the file records no result"}


def _show(title: str, hand: AuditedHistory) -> None:
    print(f"{title}: {hand['status']}, {_VERDICTS[hand['agrees']]}")
    rows = [("Board", " ".join(hand["board"]), "", "")]
    for name, stack in zip(hand["players"], hand["finishing_stacks"] or [None] * len(hand["players"]), strict=True):
        wins = " and ".join(halves_won(hand, name))
        rows.append((name, " ".join(hand["shown"].get(name, [])), wins, "" if stack is None else str(stack)))
    print_table(("Place", "Cards", "Wins", "Finishes with"), rows)
    print_lines(hand["why"], *hand["problems"])


def audit_file(path: Path, game: Game | None, as_json: bool) -> int:
    with lines_of(path, megabytes=200) as lines:
        return _audit_hands(path, lines, game, as_json)


def _audit_hands(path: Path, lines: Iterable[str], game: Game | None, as_json: bool) -> int:
    status = 0
    for heading, fields in read_hands(lines):
        title = str(path) if heading is None else f"{path} [{heading}]"
        try:
            history = parse_history(fields)
            if game and game != history.game:
                raise InputError(f"the hand is {history.game.name}, not {game.name}: leave out --game")
            hand = audit_history(history)
        except InputError as error:
            status = 2
            complain(f"{title}: {error}")
            if as_json and heading is not None:
                print_json({"hand": heading, "error": str(error)})
            continue
        status = max(status, bool(hand["problems"]))
        if as_json:
            print_json({"hand": heading, **hand})
        else:
            _show(title, hand)
    return int(status)
