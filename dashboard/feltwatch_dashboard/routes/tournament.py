"""What a tournament's pages ask for: the server's time, saved rules, a proposed structure, payouts and deals."""

from dataclasses import dataclass
from math import isfinite

from flask import Blueprint, request

from feltwatch_dashboard.access import allow
from feltwatch_dashboard.exchange import query_number, typed
from feltwatch_dashboard.keys import Role
from feltwatch_dashboard.services import venue
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.payouts import prizes, usual_shares
from feltwatch_engine.tournament.proposal import Proposal, colour_ups, propose
from feltwatch_referee.venue.tournament.deal_actions import Deals, deals_from
from feltwatch_referee.venue.tournament.rules_actions import currency_or_tonights
from feltwatch_referee.venue.tournament.typed_rules import CHIPS, TypedRules, read_amount, read_chips, read_shares

blueprint = Blueprint("tournament", __name__, url_prefix="/api")
_MOST_ENTRIES = 1000


@dataclass(frozen=True)
class ServerTime:
    """In Unix seconds. A page counts a tournament's clock down against this, and never against its device's."""

    now: float


@dataclass(frozen=True)
class SavedTournaments:
    """The rules that were saved, by name, and those of the last tournament that was started.

    It `was_last_night` if the night before this one had a tournament. `most_seats` are by each game's key.
    """

    saved: list[TypedRules]
    last: TypedRules | None
    was_last_night: bool
    most_seats: dict[str, int]


@dataclass(frozen=True)
class ProposedStructure(Proposal):
    """`colour_ups` has the values that leave play, by the index of the level or break at whose start they do."""

    colour_ups: dict[int, list[int]]


@dataclass(frozen=True)
class Payouts:
    pool: int
    percentages: list[float]
    prizes: list[int]


@blueprint.get("/time")
@allow(Role.STRANGER)
@typed
def server_time() -> ServerTime:
    return ServerTime(venue().books.now())


@blueprint.get("/tournament/saved")
@allow(Role.DEALER)
@typed
def saved_tournaments() -> SavedTournaments:
    books, settings = venue().books, venue().settings
    with venue().changes.lock:
        saved = settings.saved_tournaments.get()
        return SavedTournaments(
            [saved[name] for name in sorted(saved, key=str.casefold)],
            settings.last_tournament.get(),
            any(books.session(row.id).tournaments for row in books.alike(books.session_id)[-2:-1]),
            {game.key: game.most_players for game in books.session().games},
        )


def _paired(first: str, second: str) -> list[tuple[str, str]]:
    """Two keys of the query that are repeated together."""
    if len(firsts := request.args.getlist(first)) != len(seconds := request.args.getlist(second)):
        raise InputError(f"give one {second} for each {first}")
    return list(zip(firsts, seconds, strict=True))


@blueprint.get("/tournament/proposal")
@allow(Role.DEALER, "players", "hours", "chip", "count", "antes", "extra")
@typed
def proposal() -> ProposedStructure:
    asked, case = request.args, dict[int, int]()
    for chip, count in (pair for pair in _paired("chip", "count") if "".join(pair).strip()):
        value = read_chips(chip, "a chip's value")
        case[value] = case.get(value, 0) + CHIPS.read(count, f"the number of {value:,} chips")
    hours = asked.get("hours", type=lambda text: float(text.replace(",", ".")))
    if hours is None or not isfinite(hours):
        raise InputError("give the hours as a number, such as 3.5")
    players = CHIPS.read(asked.get("players", ""), "the number of players")
    extra = read_amount(CHIPS, asked.get("extra", ""), "the number of extra stacks")
    proposed = propose(players, case, hours, asked.get("antes") == "true", extra)
    return ProposedStructure(**vars(proposed), colour_ups=colour_ups(proposed.levels, filter(case.get, case)))


@blueprint.get("/tournament/payouts")
@allow(Role.DEALER, "entries", "entry", "unit", "share", "currency")
@typed
def payouts() -> Payouts:
    asked, entries = request.args, query_number("entries") or 0
    if not 2 <= entries <= _MOST_ENTRIES:
        raise InputError(f"give the number of entries, from 2 to {_MOST_ENTRIES}")
    with venue().changes.lock:
        currency = currency_or_tonights(venue(), asked.get("currency"))
    pool = entries * read_amount(currency, asked.get("entry", ""), "the entry")
    shares = (read_shares(asked.getlist("share")) or usual_shares(entries))[:entries]
    paid = prizes(pool, shares, read_amount(currency, asked.get("unit", ""), "the rounding") or 1)
    return Payouts(pool, [float(share * 100) for share in shares], list(paid))


@blueprint.get("/tournament/deals")
@allow(Role.DEALER, "player", "stack", "left", "unit")
@typed
def deals() -> Deals:
    stacks = {CHIPS.read(player, "the player", plain=True): stack for player, stack in _paired("player", "stack")}
    with venue().changes.lock:
        return deals_from(venue(), stacks, request.args.get("left", ""), request.args.get("unit", ""))
