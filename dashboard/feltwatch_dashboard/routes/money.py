"""The API for the ledger, the pot calculator and downloads."""

import json

from flask import Blueprint, Response, jsonify, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, number_asked, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee
from feltwatch_engine.chips.betting import pot_raise_from
from feltwatch_referee.currencies import currency_names
from feltwatch_referee.formats import export
from feltwatch_referee.formats.sheets import SHEETS, ledger_csv

blueprint = Blueprint("money", __name__, url_prefix="/api")


@blueprint.get("/ledger")
@allow(Role.DEALER)
def ledger() -> Response:
    return unless_unchanged(lambda: referee().snapshots.ledger(number_asked("session")))


@blueprint.get("/public-ledger")
@allow(Role.VIEWER)
def public_ledger() -> Response:
    return unless_unchanged(referee().snapshots.public_ledger)


@blueprint.get("/currencies")
@allow(Role.DEALER)
def currencies() -> Response:
    return jsonify(currency_names())


@blueprint.get("/pot")
@allow(Role.DEALER)
def pot() -> Response:
    currency, typed = referee().table.next_hand().stakes.currency, request.args
    middle = currency.read(typed.get("middle", "").strip() or "0", "the middle")
    own = currency.read(typed.get("own", "").strip() or "0", "the raiser's own bet")
    bets = [currency.read(text, "a bet") for text in typed.getlist("bet") if text.strip()]
    pot_raise = pot_raise_from(middle, bets, own)
    more = f", {currency.write(pot_raise.total - own)} more" * bool(own)
    answer = f"{'Raise to' if pot_raise.to_match else 'Bet'} {currency.write(pot_raise.total)}{more}"
    return jsonify(answer=answer, arithmetic=pot_raise.arithmetic(currency.write))


@blueprint.get(f"/sessions/<{ID}:session>/<any({', '.join(SHEETS)}):sheet>.csv")
@allow(Role.DEALER)
def sheet(session: int, sheet: str) -> Response:
    content = ledger_csv(referee().snapshots.ledger(session), sheet, request.args.get("decimal") == "comma")
    return download(content, f"session-{session}-{sheet}.csv", "text/csv")


@blueprint.get(f"/sessions/<{ID}:session>/hands.json")
@allow(Role.DEALER)
def session_json(session: int) -> Response:
    hands = [export.hand_json(*hand) for hand in referee().archive.stored_hands(session)]
    return download(json.dumps(hands, indent=1), f"session-{session}.json", "application/json")


@blueprint.get(f"/sessions/<{ID}:session>/hands.phhs")
@allow(Role.DEALER)
def session_phhs(session: int) -> Response:
    return download(
        export.session_phhs(referee().archive.stored_hands(session)), f"session-{session}.phhs", "text/plain"
    )


@blueprint.get(f"/hands/<{ID}:hand>.json")
@allow(Role.DEALER)
def hand_json(hand: int) -> Response:
    content = json.dumps(export.hand_json(*referee().archive.stored_hand(hand)), indent=1)
    return download(content, f"hand-{hand}.json", "application/json")


@blueprint.get(f"/hands/<{ID}:hand>.phh")
@allow(Role.DEALER)
def hand_phh(hand: int) -> Response:
    return download(export.hand_phh(*referee().archive.stored_hand(hand)), f"hand-{hand}.phh", "text/plain")
