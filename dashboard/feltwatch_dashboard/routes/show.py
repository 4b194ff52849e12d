"""The API for the branding: the title, colours, logo and players' pictures."""

import io
from typing import Annotated

from flask import Blueprint, Response, abort, g
from pydantic import Field

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import query_number, typed, uploaded_picture
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import venue
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_referee.table.actions import Id

blueprint = Blueprint("show", __name__)
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


@blueprint.get("/api/art/<name>.webp")
@allow(Role.VIEWER)
def art(name: str) -> Response:
    webp = BrandingEditor(venue()).picture(name) or abort(404, "there is no such picture")
    g.never_changes = True
    return Response(webp, mimetype="image/webp")


@blueprint.get("/overlay/art/<name>.webp")
@allow(Role.STREAM)
def art_for_a_stream(name: str) -> Response:
    return art(name)


@blueprint.post("/api/show")
@allow(Role.DEALER)
@typed
def set_branding(*, title: str, accent: Colour, backdrop: Colour) -> None:
    BrandingEditor(venue()).set_words(title, accent, backdrop)


@blueprint.post("/api/show/picture")
@allow(Role.DEALER, "name", "player")
@typed
def set_picture() -> None:
    """Sets a player's picture, or the logo if no player is given."""
    name, content = uploaded_picture()
    BrandingEditor(venue()).set_picture(query_number("player"), io.BytesIO(content), name)


@blueprint.post("/api/show/no-picture")
@allow(Role.DEALER)
@typed
def remove_picture(*, player: Id | None) -> None:
    """Removes a player's picture, or the logo if no player is given."""
    BrandingEditor(venue()).set_picture(player, None)
