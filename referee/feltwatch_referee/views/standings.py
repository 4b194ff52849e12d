"""The standings and the cash box, which every page is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_referee.books.ledger import Ledger
from feltwatch_referee.books.mid_hand import MidHand, mid_hand
from feltwatch_referee.venue.venue import Venue

_STAYS_UP = 12 * 3600  # seconds for which viewers still see a closed session, so that they know whom to pay


@dataclass(frozen=True)
class Standing:
    """One person's points and money in a session. `result` leaves out fees and costs, and is None until it is known.

    Of a `stack`, some may be `in_pot` in the hand being played, or bought since it began and `waiting` for the next.
    If the camera counts the bets in place of that, `estimate` is their stack after the last hand. It is not money.
    """

    player: int
    name: str
    points: Fraction
    hands: int
    formerly: Sequence[str] = ()
    result: int | None = None
    bought: int = 0
    cashed: int = 0
    holds_chips: bool = False
    for_points: int = 0
    stack: int | None = None
    in_pot: int = 0
    waiting: int = 0
    corrections: int = 0
    extras: int = 0
    prizes: int = 0
    bought_on_the_tab: int = 0  # of the chips that they have bought since their last cash-out
    pays_cash: bool = True  # whether their next buy-in is likely to be in cash
    is_playing: bool = False  # whether they have a seat, and are not sitting out
    staked: int = 0  # in tournaments, without the fees
    winnings: int = 0  # a tournament's prizes and bounties
    is_in_a_tournament: bool = False
    estimate: Estimate | None = None


@dataclass(frozen=True)
class CashBox:
    """What the chips on the table should come to, the buy-in to offer, and what each colour is worth."""

    in_play: int
    usual_buy_in: int | None
    colours: dict[str, int]


@dataclass(frozen=True)
class HighHand:
    """The prize for the session's best hand, who holds it, and the name of that hand."""

    prize: int
    holders: list[str]
    name: str


@dataclass(frozen=True)
class HandLink:
    id: int
    number: int


@dataclass(frozen=True)
class Snapshot:
    """What every polled view has: its revision, the last event that it shows, and one session's standings."""

    revision: int
    seq: int
    simulated: bool
    session: int
    tables: list[int]  # those that are open
    ledger: list[Standing]
    stakes: Stakes
    has_money: bool
    cash_box: CashBox
    high_hand: HighHand | None


def _tonight_and_the_last(venue: Venue, ledger: Ledger) -> list[Ledger]:
    """The session, and the one before it if that was in the same currency."""
    nights = [venue.books.ledger(id) for id in [row.id for row in venue.books.sessions if row.id <= ledger.id][:2]]
    return [night for night in nights if night.session.stakes.currency == ledger.session.stakes.currency]


def _pays_cash(recent: list[Ledger], player: int) -> bool:
    """As at their last buy-in tonight, or else as at anyone's. Before the first, last time's habit holds."""
    for night in recent:
        if buy_ins := [entry for entry in night.entries if entry.kind == "buy-in"]:
            own = [entry for entry in buy_ins if night.people.person(entry.player) == player]
            return bool((own or buy_ins)[-1].cash)
    return True


def _is_playing(ledger: Ledger, player: int) -> bool:
    record = ledger.record_of(player)
    return bool((table := ledger.session.table_of(record)) and record not in ledger.session.tables[table].sitting_out)


def _standing(venue: Venue, ledger: Ledger, player: int, recent: list[Ledger]) -> Standing:
    account = ledger.accounts.of(player)
    counted = account.holds_chips and ledger.tracks_stacks
    is_estimated = account.holds_chips and ledger.session.stakes.estimates_stacks and bool(ledger.session.colours)
    chips = mid_hand(venue.hands, ledger, player) if counted and ledger.id == venue.books.session_id else MidHand()
    return Standing(
        player=player,
        name=venue.books.people.name(player),
        points=ledger.points.get(player, Fraction(0)),
        hands=ledger.scoring_hands.get(player, 0),
        formerly=venue.books.people.formerly(player),
        result=ledger.result(player) if ledger.has_money else None,
        bought=account.bought,
        cashed=account.tab["cash-out"],
        holds_chips=account.holds_chips,
        for_points=account.tab["points"],
        stack=account.stack if counted else None,
        in_pot=chips.in_pot,
        waiting=chips.waiting,
        corrections=account.corrections,
        extras=account.extras,
        prizes=account.prizes,
        bought_on_the_tab=sum(max(0, entry.amount - entry.cash) for entry in ledger.buy_ins_in_play(player)),
        pays_cash=_pays_cash(recent, player),
        is_playing=_is_playing(ledger, player),
        staked=account.staked,
        winnings=account.winnings,
        is_in_a_tournament=account.is_in_a_tournament,
        estimate=venue.books.estimates(ledger.id).of(player) if is_estimated else None,
    )


def standings(venue: Venue, ledger: Ledger) -> list[Standing]:
    """Everyone who is here or has played, the biggest winner first."""
    present = map(venue.books.people.person, ledger.session.present) if ledger.id == venue.books.session_id else ()
    recent = _tonight_and_the_last(venue, ledger)
    rows = [_standing(venue, ledger, player, recent) for player in dict.fromkeys((*present, *ledger.players))]
    return sorted(rows, key=lambda row: (-(row.result or 0), -row.points))


def cash_box(venue: Venue, ledger: Ledger) -> CashBox:
    """Until someone buys in tonight, the usual buy-in is that of the session before."""
    usual = next(filter(None, (night.usual_buy_in for night in _tonight_and_the_last(venue, ledger))), None)
    return CashBox(ledger.accounts.in_play, usual, ledger.session.colours)


def high_hand(venue: Venue, ledger: Ledger) -> HighHand | None:
    if ledger.prize and (best := venue.books.outside_tournaments(ledger.id).best):
        return HighHand(ledger.prize.amount, list(map(ledger.people.name, ledger.prize.winners)), best[1].name)
    return None


def session_for_viewers(venue: Venue, now: float) -> int:
    """The open session, or until that has begun the one just closed, since it says who pays whom."""
    books = venue.books
    unbegun = venue.hands.next_number == 1 and not (books.session().bank or books.session().tournaments)
    recent = (row for row in books.sessions[1:2] if abs(now - (row.closed or 0)) < _STAYS_UP)
    return next((row.id for row in recent if unbegun and row.simulated == venue.simulated), books.session_id)
