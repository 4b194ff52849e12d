"""Audits a file of hand histories that was sent to the page. Nothing of it is stored."""

import io
from collections import Counter
from dataclasses import dataclass

import webencodings

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.findings import FINDINGS
from feltwatch_referee.exchange.history_audit import AuditedHistory, finding
from feltwatch_referee.exchange.history_files import BEGINNING, HISTORIES_READ, format_of, hands_in
from feltwatch_referee.exchange.history_queue import outcome_of

LARGEST_UPLOAD = 10_000_000  # bytes: several nights' hands, and few enough seconds' work to do beside a live table
_MOST_LISTED = 100


@dataclass(frozen=True)
class ListedHand:
    """A hand to look at. `cards` has each board and each hand that was shown."""

    heading: str | None
    cards: dict[str, list[str]]
    winners: list[str]
    why: str
    problems: list[str]
    notes: list[str]


@dataclass(frozen=True)
class HistoriesView:
    """How many `hands` there are, how many have each finding, and the first of those that are to be looked at."""

    hands: int
    findings: dict[str, int]
    listed: list[ListedHand]
    unlisted: int


def _listed(heading: str | None, hand: AuditedHistory | str) -> ListedHand:
    if isinstance(hand, str):
        return ListedHand(heading, {}, [], "", [f"It cannot be read: {hand}."], [])
    boards = {"Board": hand["board"], "Second board": hand.get("second_board"), "Third board": hand.get("third_board")}
    cards = {name: row for name, row in (boards | hand["shown"]).items() if row}
    return ListedHand(heading, cards, hand["high"] + hand["low"], hand["why"], hand["problems"], hand["notes"])


def _audited(name: str, content: bytes) -> HistoriesView:
    try:
        text = webencodings.decode(content, "utf-8", "strict")[0]
    except UnicodeError:
        raise InputError("not UTF-8 text") from None
    kind = format_of(name, text[:BEGINNING], f"This page checks {HISTORIES_READ}")
    lines = [text] if kind == "ohh" else (line.removesuffix("\n") for line in io.StringIO(text, newline=None))
    outcomes = [outcome_of(unread) for unread in hands_in(name, kind, lines)]
    found = Counter(finding(hand) for _, _, hand in outcomes)
    odd = [o for o in outcomes if len(outcomes) == 1 or finding(o.hand) not in ("agrees", "odd chip", "no result")]
    listed = [_listed(heading, hand) for _, heading, hand in odd[:_MOST_LISTED]]
    findings = {words: found[kind] for kind, words in FINDINGS.items() if found[kind]}
    return HistoriesView(len(outcomes), findings, listed, len(odd) - len(listed))


def audit_upload(name: str, content: bytes) -> HistoriesView:
    try:
        return _audited(name, content)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except RecursionError:
        raise InputError(f"{name}: nested too deeply") from None
