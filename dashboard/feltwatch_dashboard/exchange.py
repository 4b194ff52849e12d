"""Reading a request and shaping an answer, as every part of the API does."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar, get_type_hints

import segno
from flask import Response, abort, jsonify, request
from pydantic import TypeAdapter

from feltwatch_dashboard.services import venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import validated
from feltwatch_referee.views.standings import Snapshot
from feltwatch_vision.capture.photos import LARGEST_FILE

ID = "int(min=1, max=1000000000)"  # a converter for ids in addresses, which keeps them within what SQLite takes
Polled = TypeVar("Polled", bound=Snapshot)
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Done:
    """The answer to a request that changed something."""

    revision: int


@dataclass(frozen=True)
class Refusal:
    """The answer to a request that could not be carried out."""

    error: str


def to_json(value: object, shape: Any) -> object:
    """Plain data with only the fields that `shape` declares."""
    return _adapter(shape).dump_python(value, mode="json", warnings="error")


def _sent() -> object:
    try:
        return request.get_json()
    except RecursionError:
        raise InputError("the request is nested too deeply") from None


def typed(view: Callable[..., object]) -> Callable[..., Response]:
    """Makes a JSON route of a function, by its annotations: `body` is the checked request, and it returns the answer.

    The scripts' types are made from the same annotations.
    """
    hints = get_type_hints(view, include_extras=True)
    written: tuple[object, bytes] = (None, b"")

    @wraps(view)
    def route(**arguments: object) -> Response:
        nonlocal written
        if "body" in hints:
            arguments["body"] = validated(_adapter(hints["body"]), _sent())
        answer, last = view(**arguments), written
        if answer is None:
            return Response(b"null\n", mimetype="application/json")
        if answer is not last[0]:  # fifty phones are sent the very same snapshot
            written = last = (answer, jsonify(to_json(answer, hints["return"])).get_data())
        return Response(last[1], mimetype="application/json")

    route.__dict__["shapes"] = hints.get("body"), hints["return"]
    return route


def unless_unchanged(snapshot: Callable[[], Polled]) -> Polled | None:
    """None if the page already has this revision. Pages poll in this way, and so hold no connection or thread."""
    return None if request.args.get("since", type=int) == venue().changes.revision else snapshot()


def done() -> Done:
    return Done(venue().changes.revision)


def download(content: str | bytes, name: str, kind: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f"attachment; filename=feltwatch-{name}"})


def qr_code(link: str) -> Response:
    segno.make_qr(link).save(drawn := io.BytesIO(), "svg", light="#fff", omitsize=True)
    return Response(drawn.getvalue(), mimetype="image/svg+xml")


def uploaded_picture() -> tuple[str, bytes]:
    """The name and the bytes of the picture that is the request's body."""
    name, request.max_content_length = request.args.get("name", "the picture")[:200], LARGEST_FILE
    if (request.content_length or 0) > LARGEST_FILE:
        abort(413, f"{name}: over the limit of {LARGEST_FILE // 10**6} MB")
    return name, request.get_data()


def number_asked(name: str) -> int | None:
    number = request.args.get(name, type=int)
    if name in request.args and not (number and 0 < number < 2**62):
        raise InputError(f"there is no such {name}")
    return number
