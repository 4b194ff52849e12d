"""The API for a player's page."""

from flask import Blueprint

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, query_number, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee
from feltwatch_referee.views.player import PlayerView

blueprint = Blueprint("players", __name__, url_prefix="/api")


@blueprint.get(f"/players/<{ID}:player>")
@allow(Role.DEALER, "year")
@typed
def player(player: int) -> PlayerView | None:
    return unless_unchanged(lambda: referee().snapshots.player(player, query_number("year")))
