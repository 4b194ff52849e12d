"""Says which format of hand history a file is in, and splits it into hands."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import Literal, NamedTuple

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.ohh_file import HAND_KEY, NOT_OHH, ohh_hands
from feltwatch_referee.exchange.phh_file import Fields, phh_hands
from feltwatch_referee.exchange.poker_now_file import LOG_HEADER, LoggedHand, logged_hands

Format = Literal["phh", "ohh", "poker-now"]
FORMATS: dict[str, Format] = {".phh": "phh", ".phhs": "phh", ".ohh": "ohh"}
TEXT_SUFFIXES = (".txt", ".json", ".jsonl", ".csv", ".tsv", ".log", ".xml")  # in which sites save hands, in any format
BEGINNING = 1000  # characters, by which a format is known
HISTORIES_READ = "hand histories as PHH (.phh, .phhs), OHH (.ohh) or Poker Now's log (.csv)"
_LEDGER = re.compile(r"\bplayer_nickname\b", re.IGNORECASE)


class Unread(NamedTuple):
    """One hand of a file: an OHH hand's JSON, a PHH hand's fields, or Poker Now's entries."""

    file: str
    heading: str | None
    content: str | Fields | LoggedHand


def format_of(name: str, beginning: str, what_is_read: str) -> Format:
    """Raises InputError, which ends with `what_is_read`, if it is in none."""
    if known := FORMATS.get(PurePath(name).suffix.lower()):
        return known
    if HAND_KEY.search(beginning):
        return "ohh"
    if LOG_HEADER.search(beginning):
        return "poker-now"
    if _LEDGER.search(beginning):
        raise InputError(
            "this is Poker Now's ledger, which has results and no hands. Bring them in with `feltwatch import`, or on "
            "the Season page. To check the hands, download the game's log instead"
        )
    site = "PokerStars' own text, " * beginning.lstrip().startswith("PokerStars ")
    raise InputError(f"{site}not a hand history that Feltwatch reads, a photo or a video. {what_is_read}")


def hands_in(file: str, kind: Format, text: Iterable[str]) -> Iterator[Unread]:
    """`text` is the file's lines, or for OHH any chunks of it. An OHH hand is headed by its place in the file."""
    if kind == "ohh":
        hands = ohh_hands(text)
        if not any(map(HAND_KEY.search, first := list(islice(hands, 2)))):
            raise InputError(NOT_OHH)
        yield from (Unread(file, f"#{number}", hand) for number, hand in enumerate(chain(first, hands), 1))
    else:
        yield from (Unread(file, *hand) for hand in (phh_hands if kind == "phh" else logged_hands)(text))
