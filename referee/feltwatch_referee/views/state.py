"""Builds the dealer's view of the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feltwatch_engine.games import Game
from feltwatch_engine.hand.replay import open_hand
from feltwatch_engine.hand.values import Seat
from feltwatch_engine.text import isolated
from feltwatch_referee.table.journal import Journal, StoredHand
from feltwatch_referee.table.mid_hand import mid_hand
from feltwatch_referee.table.place_actions import offered
from feltwatch_referee.table.seating import is_stand_in, middle_of
from feltwatch_referee.table.undo import next_undo
from feltwatch_referee.venue.settings import StreamOptions
from feltwatch_referee.venue.status import CameraStatus, Status, Trouble
from feltwatch_referee.views.amendments import AmendedChips, amended_chips
from feltwatch_referee.views.hand import DealerHand, HandView, dealer_hand, picture_view
from feltwatch_referee.views.history import record_named_now
from feltwatch_referee.views.rotation import RotationView, rotation_view
from feltwatch_referee.views.standings import HandLink, Snapshot


@dataclass(frozen=True)
class UndoView:
    """What Undo would take back."""

    request: str
    what: str


@dataclass(frozen=True)
class PlaceView:
    """Where a seat is, in fractions of the camera's picture, and who is known to sit there.

    While that is in doubt, it may be whoever is `offered`. It is `unnamed` if hands are going to a stand-in.
    """

    seat: int
    label: str
    x: float
    y: float
    name: str | None
    offered: str | None
    unnamed: bool


@dataclass(frozen=True)
class HandToReview(HandLink):
    problems: list[str]
    lacks_bets: bool


@dataclass(frozen=True)
class TableState(Snapshot):
    """The table. Between hands, `hand` is the one to come and `last_hand` the one booked."""

    paused: bool
    hand: HandView
    last_hand: HandView | None


@dataclass(frozen=True)
class DealerState(TableState):
    """The table as the dealer sees it. `overfull` says why the game cannot deal everyone in."""

    hand: DealerHand
    last_hand: DealerHand | None
    camera: CameraStatus
    troubles: dict[Trouble, str]
    stream: StreamOptions
    places: list[PlaceView]
    games: list[Game]
    house_games: list[str]  # their keys
    rotation: RotationView | None
    seats: Sequence[Seat]
    next_game: str
    next_button: int
    overfull: str | None
    review: list[HandToReview]
    undo: UndoView | None
    amended: AmendedChips | None
    no_phh: str | None = None  # why the hand being amended cannot be downloaded as PHH
    no_ohh: str | None = None


def stored_view(journal: Journal, stored: StoredHand) -> DealerHand:
    """The view of a hand that has begun, with its pictures and any rebuy that is waiting for its end."""
    pictures = [picture_view(picture) for picture in journal.store.album.of_hand(stored.row.id) if not picture.pruned]
    view = replace(dealer_hand(stored.hand, stored.row.number, stored.row), pictures=pictures)
    if stored.hand.closed:
        return view
    seats = [
        replace(seat, chips=replace(seat.chips, waiting=mid_hand(journal, seat.player).waiting))
        if seat.player
        else seat
        for seat in view.seats
    ]
    return replace(view, seats=seats)


def _place(journal: Journal, seat: Seat) -> PlaceView:
    x, y = middle_of(journal.seating.places[seat.number].zone)
    offer, unnamed = offered(journal, seat.number), bool(seat.player) and is_stand_in(seat.name)
    name = seat.name if seat.player and not (offer or unnamed) else None
    return PlaceView(seat.number, seat.label, x, y, name, journal.people.name(offer) if offer else None, unnamed)


def dealer_state(
    snapshot: Snapshot, journal: Journal, status: Status, stream: StreamOptions, hand: DealerHand | None
) -> DealerState:
    """With no `hand` to show, it shows the one to come, beside the one last booked."""
    session, opening, last = journal.session, journal.next_opening(), journal.last
    waiting = [record_named_now(journal, record)[0] for record in journal.store.needing_review(journal.session_id)]
    undo, shown = next_undo(journal, hand.id if hand else None), hand.id if hand else last and last.row.id
    amended = amended_chips(journal, snapshot.session) if hand is None or hand.closed else []
    coming = open_hand(opening)
    return DealerState(
        **vars(snapshot),
        paused=status.paused,
        hand=hand or dealer_hand(coming, journal.hands_begun + 1),
        last_hand=stored_view(journal, last) if last and not hand else None,
        camera=status.camera,
        troubles=status.troubles,
        stream=stream,
        places=[_place(journal, seat) for seat in opening.seats if seat.number in journal.seating.places],
        games=session.games,
        house_games=[game.key for game in session.house_games],
        rotation=rotation_view(session, journal.live.hand if journal.live else coming),
        seats=opening.seats,
        next_game=coming.game.key,
        next_button=opening.button,
        overfull=coming.game.too_many(len(session.dealt_in)),
        review=[
            HandToReview(r["id"], r["number"], r["problems"], journal.store.summary(r["id"]).lacks_bets)
            for r in waiting
        ],
        undo=UndoView(undo.request, isolated(undo.what)) if undo else None,
        amended=next((chips for chips in amended if chips.hand == shown), None),
    )
