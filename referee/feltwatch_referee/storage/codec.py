"""The stored form of events: a versioned kind and a JSON body."""

import gzip
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine import session_events, tournament_events  # noqa: F401 (kinds are declared as they are imported)
from feltwatch_engine.errors import InputError
from feltwatch_engine.event import KINDS, Event
from feltwatch_engine.hand import events  # noqa: F401
from feltwatch_engine.validation import first_error
from feltwatch_referee.storage.records import HandRecord, Summary
from feltwatch_vision.sightings import Log

_RECORD = TypeAdapter(HandRecord)
_SUMMARY = TypeAdapter(Summary)
_LOG = TypeAdapter(Log)
Stored = TypeVar("Stored")


class Damaged(InputError):
    """A row of the database does not hold what was written to it."""


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    if kind not in KINDS:
        raise InputError(f"the database holds a {kind!r} event, which needs a newer Feltwatch")
    return TypeAdapter(KINDS[kind])


def encode(event: Event) -> tuple[str, str]:
    return event.stored_kind, _adapter(event.stored_kind).dump_json(event).decode()


def _decoded(shape: TypeAdapter[Stored], stored: str, what: str) -> Stored:
    try:
        return shape.validate_json(stored)
    except ValidationError as error:
        raise Damaged(f"{what} is damaged ({first_error(error)})") from None


def decode(kind: str, body: str) -> Any:
    return _decoded(_adapter(kind), body, f"a stored {kind} event")


def decode_record(record: str) -> HandRecord:
    return _decoded(_RECORD, record, "a booked result")


def encode_log(log: Log) -> bytes:
    return gzip.compress(_LOG.dump_json(log, exclude_defaults=True), compresslevel=1, mtime=0)


def decode_log(packed: bytes) -> Log:
    return _decoded(_LOG, gzip.decompress(packed).decode(), "a hand's sightings")


def encode_summary(summary: Summary) -> str:
    return _SUMMARY.dump_json(summary).decode()


def decode_summary(body: str) -> Summary:
    return _decoded(_SUMMARY, body, "a hand's summary")


@lru_cache(maxsize=4096)  # a season repeats the same few amounts
def decode_amount(text: str) -> Fraction:
    """An exact amount, written as `1/4` or `12.5`."""
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        raise Damaged(f"a booked amount, {text!r}, is damaged") from None
