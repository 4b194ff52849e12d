"""The page of the phone that is the table's camera, and the route that takes its pictures."""

import re

from flask import Blueprint, Response, abort, jsonify, render_template, request
from pydantic import BaseModel, Field, TypeAdapter

from feltwatch_dashboard.exchange import posted_picture
from feltwatch_dashboard.services import TABLE, camera, services, venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.validation import validated
from feltwatch_vision.capture.devices import SIZES
from feltwatch_vision.capture.phone import Stamp
from feltwatch_vision.capture.sources import TABLE_PHONE

blueprint = Blueprint("camera", __name__)
_UNPAIRED = "to make it the camera, scan the code under Settings, Camera, on the laptop"
_TAKEN = "another phone is the camera: to use this one, press “Use another phone” under Settings, Camera"


class _Query(BaseModel):
    """The fields of a `Stamp`, as a picture's query gives them."""

    taken: float = Field(allow_inf_nan=False)
    turn: int = Field(0, ge=0, lt=360)
    spent: float = Field(0, ge=0, allow_inf_nan=False)


_QUERY = TypeAdapter(_Query)


def _key_and_sender() -> tuple[str, str]:
    """The camera's key and the phone's own id. They are in headers, which no other site's page can set."""
    if not re.fullmatch(r"[0-9a-f-]{8,64}", sender := request.headers.get("Phone-Sender", "")):
        raise InputError("the sender must be 8 to 64 hex digits")
    return request.headers.get("Phone-Key", ""), sender


@blueprint.get("/camera")
def page() -> str:
    return render_template("camera.html")


@blueprint.post("/picture")
def picture() -> Response:
    """Takes one picture. The answer gives only the size to send next, and nothing about the game."""
    query = validated(_QUERY, request.args.to_dict())
    tables = {served.camera.post: table for table, served in list(services().referees.items()) if served.table.is_open}
    request.environ[TABLE] = tables[venue().pairings.admit(*_key_and_sender(), tables.__contains__, _UNPAIRED, _TAKEN)]
    if camera().choice != TABLE_PHONE:
        abort(503, "the laptop is not using a phone as its camera just now")
    camera().uplink.receive(posted_picture, Stamp(query.taken, query.turn, query.spent))
    return jsonify(longest=camera().phone_size.longest(max(SIZES[camera().controls.size])))
