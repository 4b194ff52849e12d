"""The API behind Tonight, the screen that starts a night."""

from flask import Blueprint, abort, request

from feltwatch_dashboard.access import allow, is_host_machine
from feltwatch_dashboard.exchange import typed
from feltwatch_dashboard.films import Folder, list_folder
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee, venue
from feltwatch_referee.views.regulars import Regular, regulars

blueprint = Blueprint("tonight", __name__, url_prefix="/api")


@blueprint.get("/regulars")
@allow(Role.DEALER)
@typed
def list_regulars() -> list[Regular]:
    with venue().changes.lock:
        return regulars(referee().table)


@blueprint.get("/films")
@allow(Role.DEALER, "folder")
@typed
def films() -> Folder:
    if not is_host_machine():
        abort(403, "a video can be picked only on the laptop that it is on")
    return list_folder(request.args.get("folder"))
