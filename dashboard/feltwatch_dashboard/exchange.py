"""Reading a request and shaping an answer, as every part of the API does."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, jsonify, request
from pydantic import TypeAdapter, ValidationError

from feltwatch_dashboard.services import referee
from feltwatch_engine.errors import InputError
from feltwatch_engine.text import check_nesting

Shape = TypeVar("Shape")
ID = "int(min=1, max=1000000000)"


def unchanged() -> Response:
    """Not status 204 or 304: waitress closes the connection after those, so every poll would open a new one."""
    return jsonify(None)


def unless_unchanged(snapshot: Callable[[], dict[str, Any]]) -> Response:
    """Pages poll with the revision they have, so that no connection or thread is held."""
    if request.args.get("since", type=int) == referee().changes.revision:
        return unchanged()
    return jsonify(snapshot())


def done() -> Response:
    return jsonify(revision=referee().changes.revision)


def download(content: str | bytes, name: str, kind: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f"attachment; filename=feltwatch-{name}"})


def number_asked(name: str) -> int | None:
    number = request.args.get(name, type=int)
    if name in request.args and not (number and 0 < number < 2**62):
        raise InputError(f"there is no such {name}")
    return number


def body() -> object:
    if request.is_json:
        check_nesting(request.get_data(as_text=True))
    return request.get_json()


def field(name: str, kind: type | tuple[type, ...]) -> Any:
    sent = body()
    if not isinstance(sent, dict) or name not in sent or not isinstance(sent[name], kind):
        raise InputError(f"the request needs a valid {name!r}")
    return sent[name]


def validated(shape: TypeAdapter[Shape], sent: object) -> Shape:
    try:
        return shape.validate_python(sent)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}") from None
