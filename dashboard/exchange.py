"""Reading a request and shaping an answer, as every part of the API does."""

from collections.abc import Callable
from typing import Any

from flask import Response, jsonify, request

from dashboard.services import referee
from engine.errors import InputError

ID = "int(min=1, max=1000000000)"


def unchanged() -> Response:
    """Not status 204 or 304: waitress closes the connection after those, so every poll would open a new one."""
    return jsonify(None)


def unless_unchanged(snapshot: Callable[[], dict[str, Any]]) -> Response:
    """Pages poll with the revision they have, so that no connection or thread is held."""
    if request.args.get("since", type=int) == referee().revision:
        return unchanged()
    return jsonify(snapshot())


def done() -> Response:
    return jsonify(revision=referee().revision)


def download(content: str | bytes, name: str, kind: str) -> Response:
    return Response(content, mimetype=kind, headers={"Content-Disposition": f"attachment; filename=feltwatch-{name}"})


def session_asked() -> int | None:
    session = request.args.get("session", type=int)
    if "session" in request.args and not (session and 0 < session < 2**62):
        raise InputError("there is no such session")
    return session


def field(name: str, kind: type | tuple[type, ...]) -> Any:
    try:
        body = request.get_json()
    except RecursionError:
        raise InputError("the request is nested too deeply") from None
    if not isinstance(body, dict) or name not in body or not isinstance(body[name], kind):
        raise InputError(f"the request needs a valid {name!r}")
    return body[name]
