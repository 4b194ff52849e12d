"""The API for the table: snapshots out, the dealer's actions in."""

from flask import Blueprint, Response, abort, jsonify, request

from dashboard.access import allow
from dashboard.exchange import ID, done, field, session_asked, unless_unchanged
from dashboard.keys import Role
from dashboard.services import referee

blueprint = Blueprint("table", __name__, url_prefix="/api")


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


@blueprint.get(f"/hands/<{ID}:hand>/state")
@allow(Role.DEALER)
def hand_state(hand: int) -> Response:
    return unless_unchanged(lambda: referee().hand_snapshot(hand))


@blueprint.get("/history")
@allow(Role.DEALER)
def history() -> Response:
    return unless_unchanged(lambda: referee().history(session_asked()))


@blueprint.get(f"/pictures/<{ID}:picture>.jpg")
@allow(Role.DEALER)
def picture(picture: int) -> Response:
    return Response(referee().picture(picture) or abort(404, "there is no such picture"), mimetype="image/jpeg")


@blueprint.post("/actions")
@allow(Role.DEALER)
def act() -> Response:
    referee().act(request.get_json())
    return done()


@blueprint.post("/pause")
@allow(Role.DEALER)
def pause() -> Response:
    referee().pause(field("paused", bool))
    return done()
