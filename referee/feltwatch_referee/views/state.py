"""One table's whole state, as the dealer's screen is sent it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from feltwatch_engine.games import Game
from feltwatch_engine.hand.seen_payout import Estimate
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.session import FIRST_TABLE
from feltwatch_engine.text import isolated
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.books.mid_hand import mid_hand
from feltwatch_referee.table.place_actions import offered
from feltwatch_referee.table.seating import middle_of
from feltwatch_referee.table.status import CameraStatus, Trouble
from feltwatch_referee.table.table import Table
from feltwatch_referee.table.undo import next_undo
from feltwatch_referee.venue.pairings import PhoneRequest
from feltwatch_referee.venue.settings import StreamOptions
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.amendments import AmendedMoney, amended_money
from feltwatch_referee.views.hand import DealerHand, DealerSeat, HandView, dealer_hand, picture_view
from feltwatch_referee.views.history import record_named_now
from feltwatch_referee.views.rotation import RotationView, rotation_view
from feltwatch_referee.views.standings import HandLink, Snapshot
from feltwatch_referee.views.tournament import PublicTournament
from feltwatch_referee.views.tournament_desk import DealerTournament, UndoView, dealer_tournament
from feltwatch_referee.views.turns import NextLineUp, next_line_up


@dataclass(frozen=True)
class PlaceView:
    """Where a seat is, in fractions of the camera's picture, and who is known to sit there.

    If that is uncertain, the likely player is `offered`. It is `unnamed` if its hands go to an unnamed occupant.
    An `occupant` who has been named can be made unnamed again.
    """

    seat: int
    label: str
    x: float
    y: float
    name: str | None
    offered: str | None
    unnamed: bool
    occupant: int | None


@dataclass(frozen=True)
class Elsewhere:
    """A player who is here tonight, at another `table` or with no seat."""

    player: int
    name: str
    table: int | None


@dataclass(frozen=True)
class HandToReview(HandLink):
    problems: list[str]
    lacks_bets: bool


@dataclass(frozen=True)
class TableState(Snapshot):
    """The table. Between hands, `hand` is the one to come and `last_hand` the one booked.

    Every table has the night's latest `tournament`, whether or not it is one of its tables.
    """

    paused: bool
    hand: HandView
    last_hand: HandView | None
    next_line_up: NextLineUp | None
    tournament: PublicTournament | None


@dataclass(frozen=True)
class DealerState(TableState):
    """The table as the dealer sees it. Its `seats` are `dealt_in` even when it is their turn to sit out."""

    hand: DealerHand
    last_hand: DealerHand | None
    tournament: DealerTournament | None
    camera: CameraStatus
    troubles: dict[Trouble, str]
    stream: StreamOptions
    phone_requests: list[PhoneRequest]
    places: list[PlaceView]
    games: list[Game]
    house_games: list[str]  # their keys
    rotation: RotationView | None
    seats: Sequence[Seat]
    elsewhere: list[Elsewhere]
    next_game: str
    next_button: int
    review: list[HandToReview]
    undo: UndoView | None
    amended: AmendedMoney | None
    no_phh: str | None = None  # why the hand being amended cannot be downloaded as PHH
    no_ohh: str | None = None
    no_pokerstars: str | None = None


def _with_rebuy(venue: Venue, seat: DealerSeat, began: Estimate | None) -> DealerSeat:
    waiting = mid_hand(venue.hands, venue.books.ledger(), seat.player).waiting if seat.player else 0
    if began and seat.player and (now := venue.books.estimates().of(seat.player)):
        waiting = max(0, now.amount - began.amount)
    return replace(seat, chips=replace(seat.chips, waiting=waiting))


def stored_view(venue: Venue, stored: StoredHand) -> DealerHand:
    """The view of a hand that has begun, with its pictures and any rebuy that is waiting for its end."""
    pictures = [picture_view(picture) for picture in venue.store.pictures.of_hand(stored.row.id) if not picture.pruned]
    stacks = venue.books.estimated_stacks(stored.hand, stored.row)
    view = replace(dealer_hand(stored.hand, stored.row.number, stored.row, stacks), pictures=pictures)
    if stored.hand.closed:
        return view
    return replace(view, seats=[_with_rebuy(venue, seat, stacks.get(seat.number)) for seat in view.seats])


def _place(table: Table, seat: Seat) -> PlaceView:
    people, offer = table.books.people, offered(table, seat.number)
    x, y = middle_of(table.seating.places[seat.number].zone)
    name = seat.name if seat.player and not (offer or seat.unnamed) else None
    occupant = seat.player if name and people.is_occupant(seat.player or 0) else None
    return PlaceView(seat.number, seat.label, x, y, name, people.name(offer) if offer else None, seat.unnamed, occupant)


def _to_review(venue: Venue, table: Table) -> Iterator[HandToReview]:
    """This table's hands, and those of any table that has been closed."""
    other_tables = venue.books.session().tables.keys() - {table.number}
    for record in venue.store.needing_review(venue.books.session_id):
        if record.get("table", FIRST_TABLE) not in other_tables:
            problems = record_named_now(venue, record)[0]["problems"]
            yield HandToReview(record["id"], record["number"], problems, venue.store.summary(record["id"]).lacks_bets)


def _tournament(venue: Venue) -> DealerTournament | None:
    ledger = venue.books.ledger()
    return dealer_tournament(venue, ledger, ledger.session.tournament) if ledger.session.tournament else None


def dealer_state(snapshot: Snapshot, venue: Venue, table: Table, hand: DealerHand | None) -> DealerState:
    """With no `hand` to show, it shows the one to come, beside the one last booked."""
    session, status, opening, last = venue.books.session(), table.status, table.next_opening(), table.last
    tables = {player: session.table_of(player) for player in session.present}
    undo, shown = next_undo(table, hand.id if hand else None), hand.id if hand else last and last.row.id
    coming = opening.new_hand()
    return DealerState(
        **vars(snapshot),
        paused=status.paused,
        hand=hand or dealer_hand(coming, venue.hands.next_number, None, venue.books.estimated_stacks(coming, None)),
        last_hand=stored_view(venue, last) if last and not hand else None,
        next_line_up=next_line_up(table, coming),
        tournament=venue.changes.shared("tournament", lambda: _tournament(venue)),
        camera=status.camera,
        troubles=status.troubles,
        stream=venue.settings.stream.get(),
        phone_requests=[phone.request for phone in venue.pairings.waiting],
        places=[_place(table, seat) for seat in opening.seats if seat.number in table.seating.places],
        games=session.games,
        house_games=[game.key for game in session.house_games],
        rotation=rotation_view(table.set_up, table.live.hand if table.live else coming),
        seats=table.seats(),
        elsewhere=[Elsewhere(p, venue.books.people.name(p), at) for p, at in tables.items() if at != table.number],
        next_game=coming.game.key,
        next_button=opening.button,
        review=list(_to_review(venue, table)),
        undo=UndoView(undo.request, isolated(undo.what)) if undo else None,
        amended=amended_money(venue, venue.books.ledger(snapshot.session), shown) if shown else None,
    )
