"""A tournament as the host sees it, with all that can be corrected."""

from dataclasses import dataclass
from typing import get_args

from feltwatch_engine.text import isolated
from feltwatch_engine.tournament.results import most_to_leave
from feltwatch_engine.tournament.rules import PurchaseKind
from feltwatch_engine.tournament.state import KnockOut, Purchase, Tournament
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.table.undo import next_tournament_undo
from feltwatch_referee.venue.tournament.typed_rules import TypedRules, as_typed
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.proposed_knock_outs import PlayerName, ProposedKnockOut, proposed_knock_outs
from feltwatch_referee.views.tournament import PublicTournament, public_tournament


@dataclass(frozen=True)
class UndoView:
    """What Undo would take back."""

    request: str
    what: str


@dataclass(frozen=True)
class OfferView:
    """Something that the rules put on sale, its whole `cost`, and the `players` who could have one.

    A late entry lists nobody, since it is for anyone who has not entered.
    """

    kind: PurchaseKind
    cost: int
    chips: int
    players: list[int]


@dataclass(frozen=True)
class PurchaseView(PlayerName):
    """`cash` was handed over for it, and counts even if it is `struck`. The rest of its `cost` is on the tab."""

    purchase: int
    kind: PurchaseKind
    cost: int
    cash: int
    struck: bool
    time: float


@dataclass(frozen=True)
class KnockOutView(PlayerName):
    """`hand` is the id of the hand that did it. If they `came_back`, they re-entered after it."""

    knock_out: int
    by: list[PlayerName]
    stack: int | None
    hand: int | None
    time: float
    is_automatic: bool
    came_back: bool


@dataclass(frozen=True)
class DealerTournament(PublicTournament):
    """`rules` are as a form holds them. A deal can leave at most `most_to_leave` to play for."""

    rules: TypedRules
    offers: list[OfferView]
    purchases: list[PurchaseView]
    knock_outs: list[KnockOutView]
    proposed: list[ProposedKnockOut]
    most_to_leave: int
    undo: UndoView | None


def _offer(ledger: Ledger, tournament: Tournament, kind: PurchaseKind) -> OfferView:
    terms, left = tournament.rules.terms(kind), tournament.left
    out = [player for player in tournament.entries if player not in left]
    able = {"entry": [], "re-entry": out, "rebuy": [*left, *out], "add-on": left}[kind]
    players = (player for player in able if terms.most is None or tournament.times_bought(kind, player) < terms.most)
    return OfferView(kind, tournament.rules.cost(kind), terms.chips, list(map(ledger.people.person, players)))


def _typed_rules(venue: Venue, ledger: Ledger, tournament: Tournament) -> TypedRules:
    """A plan is not among a tournament's events, so it is that of the last one which was started."""
    typed, last = as_typed(tournament.rules, ledger.session.stakes.currency), venue.settings.last_tournament.get()
    return typed.model_copy(update={"plan": last.plan if last else None})


def _purchase(ledger: Ledger, tournament: Tournament, number: int, bought: Purchase) -> PurchaseView:
    cost = tournament.rules.cost(bought.kind) if tournament.rules.offer(bought.kind) else 0
    who = (ledger.people.person(bought.player), ledger.people.name(bought.player))
    return PurchaseView(*who, number, bought.kind, cost, bought.cash, bought.struck, bought.time)


def _knock_out(ledger: Ledger, tournament: Tournament, out: KnockOut) -> KnockOutView:
    person, name = ledger.people.person, ledger.people.name
    came_back = out.player in tournament.left or out is not tournament.last_knock_out_of(out.player)
    by, how = [PlayerName(person(taker), name(taker)) for taker in out.by], (out.hand, out.time, out.is_automatic)
    return KnockOutView(person(out.player), name(out.player), out.number, by, out.stack, *how, came_back)


def dealer_tournament(venue: Venue, ledger: Ledger, tournament: Tournament) -> DealerTournament:
    is_tonights = tournament is venue.books.session().tournament
    undo = next_tournament_undo(venue.books) if is_tonights else None
    return DealerTournament(
        **vars(public_tournament(venue, ledger, tournament)),
        rules=_typed_rules(venue, ledger, tournament),
        offers=[_offer(ledger, tournament, kind) for kind in get_args(PurchaseKind) if tournament.rules.offer(kind)],
        purchases=[_purchase(ledger, tournament, number, own) for number, own in enumerate(tournament.purchases)],
        knock_outs=[_knock_out(ledger, tournament, out) for out in tournament.knock_outs],
        proposed=proposed_knock_outs(venue, ledger, tournament) if is_tonights else [],
        most_to_leave=most_to_leave(tournament),
        undo=UndoView(undo.request, isolated(undo.what)) if undo else None,
    )
