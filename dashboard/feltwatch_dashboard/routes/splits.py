"""The API for ranking the ways to set a deal."""

from flask import Blueprint, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import typed
from feltwatch_dashboard.keys import Role
from feltwatch_engine.cards import parse_cards
from feltwatch_referee.views.splits import SplitsView, splits_view

blueprint = Blueprint("splits", __name__, url_prefix="/api")


@blueprint.get("/splits")
@allow(Role.DEALER, "cards", "board")
@typed
def splits() -> SplitsView:
    return splits_view(parse_cards(request.args.get("cards", "")), parse_cards(request.args.get("board", "")))
