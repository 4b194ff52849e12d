"""The API for the ledger, the season, the pot calculator and downloads."""

import json
from dataclasses import dataclass

from flask import Blueprint, Response, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import ID, download, query_number, typed, unless_unchanged
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import referee
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.chips.betting import pot_raise_from
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange import sheets
from feltwatch_referee.exchange.hand_json import hand_json
from feltwatch_referee.exchange.ohh_export import hand_ohh, session_ohh
from feltwatch_referee.exchange.phh_export import hand_phh, session_phhs
from feltwatch_referee.venue.currencies import currency_names, find_currency
from feltwatch_referee.views.ledger import DealerLedger, PublicLedger
from feltwatch_referee.views.season import PersonView, SeasonView

blueprint = Blueprint("money", __name__, url_prefix="/api")


@dataclass(frozen=True)
class PotAnswer:
    """What a pot-sized bet or raise comes to, and the sum that gives it."""

    answer: str
    arithmetic: str


@dataclass(frozen=True)
class Sum:
    """Typed amounts as the server reads them, and their total. A blank or unclear one is None, and `error` says why."""

    amounts: list[int | None]
    total: int
    error: str | None
    currency: Currency


@blueprint.get("/ledger")
@allow(Role.DEALER, "session")
@typed
def ledger() -> DealerLedger | None:
    return unless_unchanged(lambda: referee().snapshots.ledger(query_number("session")))


@blueprint.get("/public-ledger")
@allow(Role.VIEWER)
@typed
def public_ledger() -> PublicLedger | None:
    return unless_unchanged(referee().snapshots.public_ledger)


@blueprint.get("/season")
@allow(Role.DEALER, "year")
@typed
def season() -> SeasonView | None:
    return unless_unchanged(lambda: referee().snapshots.season(query_number("year")))


@blueprint.get("/people")
@allow(Role.DEALER)
@typed
def people() -> list[PersonView]:
    return referee().snapshots.people()


@blueprint.get("/sum")
@allow(Role.DEALER, "currency", "amount")
@typed
def add_up() -> Sum:
    currency, amounts, error = find_currency(request.args.get("currency", "")), list[int | None](), None
    for text in request.args.getlist("amount"):
        try:
            amounts.append(currency.read(text) if text.strip() else None)
        except InputError as refusal:
            amounts.append(None)
            error = error or str(refusal)
    return Sum(amounts, sum(filter(None, amounts)), error, currency)


@blueprint.get("/currencies")
@allow(Role.DEALER)
@typed
def currencies() -> dict[str, str]:
    return currency_names()


@blueprint.get("/pot")
@allow(Role.DEALER, "middle", "own", "bet")
@typed
def pot() -> PotAnswer:
    currency, asked = referee().table.next_opening().stakes.currency, request.args
    middle = currency.read(asked.get("middle", "").strip() or "0", "the middle")
    own = currency.read(asked.get("own", "").strip() or "0", "the raiser's own bet")
    bets = [currency.read(text, "a bet") for text in asked.getlist("bet") if text.strip()]
    pot_raise = pot_raise_from(middle, bets, own)
    more = f", {currency.write(pot_raise.total - own)} more" * bool(own)
    answer = f"{'Raise to' if pot_raise.to_match else 'Bet'} {currency.write(pot_raise.total)}{more}"
    return PotAnswer(answer, pot_raise.arithmetic(currency.write))


@blueprint.get(f"/sessions/<{ID}:session>/<any(players, entries, movements, totals):sheet>.csv")
@allow(Role.DEALER, "decimal")
def sheet(session: int, sheet: str) -> Response:
    views = referee().snapshots
    ledger = views.ledger(session)
    rows = {
        "players": lambda: sheets.players_sheet(ledger),
        "entries": lambda: sheets.entries_sheet(ledger),
        "movements": lambda: sheets.movements_sheet(views.movements(session), ledger.stakes.currency),
        "totals": lambda: sheets.totals_sheet(views.season()),
    }[sheet]()
    content = sheets.write_csv(rows, request.args.get("decimal") == "comma")
    return download(content, f"session-{session}-{sheet}.csv", "text/csv")


@blueprint.get(f"/sessions/<{ID}:session>/hands.json")
@allow(Role.DEALER)
def download_session_json(session: int) -> Response:
    hands = [hand_json(*hand) for hand in referee().archive.exported_hands(session)]
    return download(json.dumps(hands, indent=1), f"session-{session}.json", "application/json")


@blueprint.get(f"/sessions/<{ID}:session>/hands.phhs")
@allow(Role.DEALER)
def download_session_phhs(session: int) -> Response:
    return download(session_phhs(referee().archive.exported_hands(session)), f"session-{session}.phhs", "text/plain")


@blueprint.get(f"/sessions/<{ID}:session>/hands.ohh")
@allow(Role.DEALER)
def download_session_ohh(session: int) -> Response:
    return download(session_ohh(referee().archive.exported_hands(session)), f"session-{session}.ohh", "text/plain")


@blueprint.get(f"/hands/<{ID}:hand>.ohh")
@allow(Role.DEALER)
def download_hand_ohh(hand: int) -> Response:
    return download(hand_ohh(*referee().archive.exported_hand(hand)), f"hand-{hand}.ohh", "text/plain")


@blueprint.get(f"/hands/<{ID}:hand>.json")
@allow(Role.DEALER)
def download_hand_json(hand: int) -> Response:
    content = json.dumps(hand_json(*referee().archive.exported_hand(hand)), indent=1)
    return download(content, f"hand-{hand}.json", "application/json")


@blueprint.get(f"/hands/<{ID}:hand>.phh")
@allow(Role.DEALER)
def download_hand_phh(hand: int) -> Response:
    return download(hand_phh(*referee().archive.exported_hand(hand)), f"hand-{hand}.phh", "text/plain")
