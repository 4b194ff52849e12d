"""Builds the dealer's view of the whole table."""

from dataclasses import replace

from feltwatch_engine.hand.events import Seat
from feltwatch_engine.hand.replay import open_hand
from feltwatch_engine.text import isolated
from feltwatch_referee.actions.seats import offered
from feltwatch_referee.actions.undo import next_undo
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.mid_hand import mid_hand
from feltwatch_referee.seating import is_stand_in, middle_of
from feltwatch_referee.status import Status
from feltwatch_referee.views.amendments import amended_chips
from feltwatch_referee.views.hand import dealer_hand, picture_view
from feltwatch_referee.views.history import record_named_now
from feltwatch_referee.views.rotation import rotation_view
from feltwatch_referee.wire.hand import DealerHand
from feltwatch_referee.wire.state import DealerState, HandToReview, PlaceView, Snapshot, StreamOptions, UndoView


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
