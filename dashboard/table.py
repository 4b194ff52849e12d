"""The API for the table: snapshots out, the dealer's actions in."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from dashboard.access import Role, allow
from dashboard.services import referee
from engine.errors import InputError

blueprint = Blueprint("table", __name__, url_prefix="/api")


def unless_unchanged(snapshot: Callable[[], dict[str, Any]]) -> Response:
    """Pages poll with the revision they have, so that no connection or thread is held."""
    if request.args.get("since", type=int) == referee().revision:
        return Response(status=204)
    return jsonify(snapshot())


def session_asked() -> int | None:
    session = request.args.get("session", type=int)
    if "session" in request.args and not (session and 0 < session < 2**62):
        raise InputError("there is no such session")
    return session


def field(name: str, kind: type | tuple[type, ...]) -> Any:
    body = request.get_json()
    if not isinstance(body, dict) or name not in body or not isinstance(body[name], kind):
        raise InputError(f"the request needs a valid {name!r}")
    return body[name]


@blueprint.get("/state")
@allow(Role.DEALER)
def state() -> Response:
    return unless_unchanged(lambda: referee().snapshot(for_dealer=True))


@blueprint.get("/public-state")
@allow(Role.VIEWER)
def public_state() -> Response:
    return unless_unchanged(lambda: referee().snapshot(for_dealer=False))


@blueprint.get("/hands")
@allow(Role.DEALER)
def hands() -> Response:
    return jsonify(referee().finished_hands())


@blueprint.get("/hands/<int(max=1000000000):hand>/state")
@allow(Role.DEALER)
def hand_state(hand: int) -> Response:
    return unless_unchanged(lambda: referee().hand_snapshot(hand))


@blueprint.get("/history")
@allow(Role.DEALER)
def history() -> Response:
    return unless_unchanged(lambda: referee().history(session_asked()))


@blueprint.get("/pictures/<int(max=1000000000):picture>.jpg")
@allow(Role.DEALER)
def picture(picture: int) -> Response:
    return Response(referee().picture(picture) or abort(404, "there is no such picture"), mimetype="image/jpeg")


@blueprint.post("/actions")
@allow(Role.DEALER)
def act() -> Response:
    referee().act(request.get_json())
    return jsonify(revision=referee().revision)


@blueprint.post("/pause")
@allow(Role.DEALER)
def pause() -> Response:
    referee().pause(field("paused", bool))
    return jsonify(revision=referee().revision)
