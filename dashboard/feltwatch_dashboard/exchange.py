"""Helpers that every part of the API uses to read a request and write its answer."""

import inspect
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from types import NoneType
from typing import Any, TypeVar, get_type_hints

import segno
from flask import Response, abort, jsonify, request
from pydantic import TypeAdapter, create_model

from feltwatch_dashboard.services import venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import validated
from feltwatch_referee.table.actions import Strict
from feltwatch_referee.views.standings import Snapshot
from feltwatch_vision.capture.phone import LARGEST_PICTURE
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


def _posted_json() -> object:
    try:
        return request.get_json()
    except RecursionError:
        raise InputError("the request is nested too deeply") from None


def typed(view: Callable[..., object]) -> Callable[..., Response]:
    """Makes a JSON route that is checked and written by the function's annotations, as the scripts' types are.

    Its keyword-only parameters are the keys of the posted JSON, or else a parameter called `body` is all of it.
    A function that returns nothing is answered with `Done`.
    """
    hints = get_type_hints(view, include_extras=True)
    keys: dict[str, Any] = {
        name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(view).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    title = f"{view.__name__.title().replace('_', '')}Request"
    body = create_model(title, __base__=Strict, **keys) if keys else hints.get("body")
    shape = Done if hints["return"] is NoneType else hints["return"]
    written: tuple[object, bytes] = (None, b"")

    @wraps(view)
    def route(**arguments: object) -> Response:
        nonlocal written
        if body:
            posted = validated(_adapter(body), _posted_json())
            arguments |= dict(posted) if keys else {"body": posted}
        answer, last = view(**arguments), written
        if shape is Done:
            answer = Done(venue().changes.revision)
        if answer is None:
            return Response(b"null\n", mimetype="application/json")
        if answer is not last[0]:  # many phones are sent the same snapshot, so it is encoded only once
            written = last = (answer, jsonify(to_json(answer, shape)).get_data())
        return Response(last[1], mimetype="application/json")

    route.__dict__["shapes"] = body, shape
    return route


def unless_unchanged(snapshot: Callable[[], Polled]) -> Polled | None:
    """None if the page already has this revision. Pages poll in this way, and so hold no connection or thread."""
    return None if request.args.get("since", type=int) == venue().changes.revision else snapshot()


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


def posted_picture() -> bytes:
    """The JPEG that a phone's camera sent."""
    request.max_content_length = LARGEST_PICTURE
    return request.get_data()


def query_number(name: str) -> int | None:
    number = request.args.get(name, type=int)
    if name in request.args and not (number and 0 < number < 2**62):
        raise InputError(f"there is no such {name}")
    return number
