"""Builds the dealer's view of the whole table, and the list of past hands."""

from dataclasses import replace

from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.status import Status
from feltwatch_referee.storage.store import Search
from feltwatch_referee.views.hand import dealer_hand, picture_view
from feltwatch_referee.wire.hand import DealerHand
from feltwatch_referee.wire.state import DealerState, HandToReview, HistoryView, Snapshot, StreamOptions

_HANDS_A_PAGE = 50  # about what a host scrolls through before filtering


def stored_view(journal: Journal, stored: StoredHand) -> DealerHand:
    """The view of a hand that has begun, with its pictures."""
    pictures = [picture_view(picture) for picture in journal.store.album.of_hand(stored.row.id) if not picture.pruned]
    view = dealer_hand(stored.hand, stored.row.number, stored.row)
    return replace(view, pictures=pictures, can_undo=journal.undoable(stored) is not None)


def dealer_state(
    snapshot: Snapshot, journal: Journal, status: Status, stream: StreamOptions, hand: DealerHand | None
) -> DealerState:
    """With no `hand` to show, it shows the one to come, beside the one last booked."""
    session, opening, last = journal.session, journal.next_opening(), journal.last
    waiting = journal.store.needing_review(journal.session_id)
    return DealerState(
        **vars(snapshot),
        paused=status.paused,
        hand=hand or dealer_hand(replay_hand([Entry(opening, "dealer", "")]), journal.hands_begun + 1),
        last_hand=stored_view(journal, last) if last and not hand else None,
        camera=status.camera,
        troubles=status.troubles,
        stream=stream,
        layout=journal.layout,
        games=list(GAMES.values()),
        seats=opening.seats,
        next_button=opening.button,
        overfull=session.game.too_many(len(session.dealt_in)),
        review=[HandToReview(record["id"], record["number"], record["problems"]) for record in waiting],
    )


def history_view(snapshot: Snapshot, journal: Journal, search: Search) -> HistoryView:
    hands = journal.store.search(search, _HANDS_A_PAGE + 1)
    return HistoryView(
        **vars(snapshot),
        sessions=journal.sessions,
        hands=hands[:_HANDS_A_PAGE],
        more=len(hands) > _HANDS_A_PAGE,
        players=sorted(journal.names.items(), key=lambda player: player[1].casefold()),
        game_names={key: game.name for key, game in GAMES.items()},
    )
