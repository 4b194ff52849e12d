"""The API for the ledger, the pot calculator and downloads."""

import json
from dataclasses import dataclass

from flask import Blueprint, Response, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, number_asked, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee
from feltwatch_engine.chips.betting import pot_raise_from
from feltwatch_referee.currencies import currency_names
from feltwatch_referee.formats.hand_json import hand_json
from feltwatch_referee.formats.phh_export import hand_phh, session_phhs
from feltwatch_referee.formats.sheets import SHEETS, ledger_csv
from feltwatch_referee.wire.ledger import DealerLedger, PublicLedger

blueprint = Blueprint("money", __name__, url_prefix="/api")


@dataclass(frozen=True)
class PotAnswer:
    """What a pot-sized bet or raise comes to, and the sum that gives it."""

    answer: str
    arithmetic: str


@blueprint.get("/ledger")
@allow(Role.DEALER)
@typed
def ledger() -> DealerLedger | None:
    return unless_unchanged(lambda: referee().snapshots.ledger(number_asked("session")))


@blueprint.get("/public-ledger")
@allow(Role.VIEWER)
@typed
def public_ledger() -> PublicLedger | None:
    return unless_unchanged(referee().snapshots.public_ledger)


@blueprint.get("/currencies")
@allow(Role.DEALER)
@typed
def currencies() -> dict[str, str]:
    return currency_names()


@blueprint.get("/pot")
@allow(Role.DEALER)
@typed
def pot() -> PotAnswer:
    currency, asked = referee().table.next_hand().stakes.currency, request.args
    middle = currency.read(asked.get("middle", "").strip() or "0", "the middle")
    own = currency.read(asked.get("own", "").strip() or "0", "the raiser's own bet")
    bets = [currency.read(text, "a bet") for text in asked.getlist("bet") if text.strip()]
    pot_raise = pot_raise_from(middle, bets, own)
    more = f", {currency.write(pot_raise.total - own)} more" * bool(own)
    answer = f"{'Raise to' if pot_raise.to_match else 'Bet'} {currency.write(pot_raise.total)}{more}"
    return PotAnswer(answer, pot_raise.arithmetic(currency.write))


@blueprint.get(f"/sessions/<{ID}:session>/<any({', '.join(SHEETS)}):sheet>.csv")
@allow(Role.DEALER)
def sheet(session: int, sheet: str) -> Response:
    content = ledger_csv(referee().snapshots.ledger(session), sheet, request.args.get("decimal") == "comma")
    return download(content, f"session-{session}-{sheet}.csv", "text/csv")


@blueprint.get(f"/sessions/<{ID}:session>/hands.json")
@allow(Role.DEALER)
def download_session_json(session: int) -> Response:
    hands = [hand_json(*hand) for hand in referee().archive.stored_hands(session)]
    return download(json.dumps(hands, indent=1), f"session-{session}.json", "application/json")


@blueprint.get(f"/sessions/<{ID}:session>/hands.phhs")
@allow(Role.DEALER)
def download_session_phhs(session: int) -> Response:
    return download(session_phhs(referee().archive.stored_hands(session)), f"session-{session}.phhs", "text/plain")


@blueprint.get(f"/hands/<{ID}:hand>.json")
@allow(Role.DEALER)
def download_hand_json(hand: int) -> Response:
    content = json.dumps(hand_json(*referee().archive.stored_hand(hand)), indent=1)
    return download(content, f"hand-{hand}.json", "application/json")


@blueprint.get(f"/hands/<{ID}:hand>.phh")
@allow(Role.DEALER)
def download_hand_phh(hand: int) -> Response:
    return download(hand_phh(*referee().archive.stored_hand(hand)), f"hand-{hand}.phh", "text/plain")
