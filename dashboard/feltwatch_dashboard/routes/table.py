"""The API for the table: snapshots out, the dealer's actions in."""

from flask import Blueprint, Response, jsonify, request

from feltwatch_dashboard.access import allow, is_host_machine
from feltwatch_dashboard.exchange import ID, body, done, field, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee

blueprint = Blueprint("table", __name__, url_prefix="/api")


@blueprint.get("/state")
@allow(Role.DEALER)
def state() -> Response:
    return unless_unchanged(lambda: referee().snapshots.dealer())


@blueprint.get("/public-state")
@allow(Role.VIEWER)
def public_state() -> Response:
    return unless_unchanged(lambda: referee().snapshots.public())


@blueprint.get("/hands")
@allow(Role.DEALER)
def hands() -> Response:
    return jsonify(referee().archive.finished_hands())


@blueprint.get(f"/hands/<{ID}:hand>/state")
@allow(Role.DEALER)
def hand_state(hand: int) -> Response:
    return unless_unchanged(lambda: referee().snapshots.amending(hand))


@blueprint.post("/actions")
@allow(Role.DEALER)
def act() -> Response:
    referee().act(body(), None if is_host_machine() else request.remote_addr)
    return done()


@blueprint.post("/pause")
@allow(Role.DEALER)
def pause() -> Response:
    referee().intake.pause(field("paused", bool))
    return done()


@blueprint.post("/dismiss")
@allow(Role.DEALER)
def dismiss() -> Response:
    referee().status.report_trouble(field("trouble", str), None)
    return done()
