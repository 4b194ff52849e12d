"""The stored form of events: a versioned kind and a JSON body. A kind, once released, is read for ever."""

import gzip
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from feltwatch_engine import people, session
from feltwatch_engine.chips import bank
from feltwatch_engine.errors import InputError
from feltwatch_engine.hand import events as ev
from feltwatch_engine.validation import first_error
from feltwatch_referee.storage.records import HandRecord, Summary
from feltwatch_vision.sightings import Log

Event = ev.HandEvent | session.SessionEvent

KINDS: dict[str, type] = {
    "hand-opened/1": ev.HandOpened,
    "card-placed/1": ev.CardPlaced,
    "card-named/1": ev.CardNamed,
    "card-removed/1": ev.CardRemoved,
    "card-lifted/1": ev.CardLifted,
    "card-swapped/1": ev.CardSwapped,
    "hand-moved/1": ev.HandMoved,
    "seat-marked/1": ev.SeatMarked,
    "seat-changed/1": ev.SeatChanged,
    "game-changed/1": ev.GameChanged,
    "rules-changed/1": ev.RulesChanged,
    "fault-flagged/1": ev.FaultFlagged,
    "question-raised/1": ev.QuestionRaised,
    "problem-accepted/1": ev.ProblemAccepted,
    "hand-awarded/1": ev.HandAwarded,
    "hand-voided/1": ev.HandVoided,
    "hand-closed/1": ev.HandClosed,
    "button-moved/1": ev.ButtonMoved,
    "boards-changed/1": ev.BoardsChanged,
    "chips-set/1": ev.ChipsSet,
    "posts-changed/1": ev.PostsChanged,
    "acted/1": ev.Acted,
    "betting-dropped/1": ev.BettingDropped,
    "pots-entered/1": ev.PotsEntered,
    "hand-flagged/1": ev.HandFlagged,
    "deal-seen/1": ev.DealSeen,
    "folds-seen/1": ev.FoldsSeen,
    "explanations-offered/1": ev.ExplanationsOffered,
    "explanation-chosen/1": ev.ExplanationChosen,
    "undone/1": ev.Undone,
    "player-seated/1": session.PlayerSeated,
    "player-left/1": session.PlayerLeft,
    "player-sat-out/1": session.PlayerSatOut,
    "game-chosen/1": session.GameChosen,
    "rotation-chosen/1": session.RotationChosen,
    "house-games-set/1": session.HouseGamesSet,
    "rules-chosen/1": session.RulesChosen,
    "button-set/1": session.ButtonSet,
    "stakes-chosen/1": session.StakesChosen,
    "banker-chosen/1": session.BankerChosen,
    "money-entered/1": bank.MoneyEntered,
    "money-changed/1": bank.MoneyChanged,
    "chips-stayed/1": bank.ChipsStayed,
    "rounding-chosen/1": session.RoundingChosen,
    "colours-valued/1": session.ColoursValued,
    "table-undone/1": session.TableUndone,
    "player-renamed/1": people.PlayerRenamed,
    "player-merged/1": people.PlayerMerged,
}
_RECORD = TypeAdapter(HandRecord)
_SUMMARY = TypeAdapter(Summary)
_LOG = TypeAdapter(Log)
_KIND_OF = {shape: kind for kind, shape in KINDS.items()}
Stored = TypeVar("Stored")


class Damaged(InputError):
    """A row of the database does not hold what was written to it."""


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    if kind not in KINDS:
        raise InputError(f"the database holds a {kind!r} event, which needs a newer Feltwatch")
    return TypeAdapter(KINDS[kind])


def encode(event: Event) -> tuple[str, str]:
    kind = _KIND_OF[type(event)]
    return kind, _adapter(kind).dump_json(event).decode()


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
