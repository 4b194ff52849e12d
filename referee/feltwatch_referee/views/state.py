"""The whole night as pages show it."""

from dataclasses import asdict

from feltwatch_engine.games import GAMES
from feltwatch_engine.hand.events import Entry
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import rule
from feltwatch_referee.actions.hand import undoable
from feltwatch_referee.evidence.steps import picture_view
from feltwatch_referee.formats.export import why_no_phh
from feltwatch_referee.journal import Journal, StoredHand
from feltwatch_referee.storage.store import Json, Search
from feltwatch_referee.views.hand import hand_view
from feltwatch_referee.views.ledger import standings

_HANDS_A_PAGE = 50


def _ledger(journal: Journal, session: int) -> Json:
    books = journal.books(session)
    return {
        "ledger": standings(journal, session),
        "stakes": asdict(books.session.stakes),
        "has_money": books.has_money,
    }


def _stored(journal: Journal, stored: StoredHand, for_dealer: bool) -> Json:
    view: Json = {"id": stored.row.id, "number": stored.row.number, "time": stored.row.opened}
    if for_dealer:
        pictures = [picture_view(kept) for kept in journal.store.album.of_hand(stored.row.id) if not kept.pruned]
        view |= {"pictures": pictures, "flagged": stored.hand.flagged, "can_undo": bool(undoable(stored, journal))}
    return view | hand_view(stored.hand, for_dealer)


def _coming(journal: Journal, for_dealer: bool) -> Json:
    hand = replay_hand([Entry(journal.next_opening(), "dealer", "")])
    return {"id": None, "number": journal.hands_begun + 1, **hand_view(hand, for_dealer)}


def _common(journal: Journal, status: Json, for_dealer: bool) -> Json:
    live, last = journal.live, journal.last
    return {
        "paused": status["paused"],
        "session": journal.session_id,
        "hand": _stored(journal, live, for_dealer) if live else _coming(journal, for_dealer),
        "last_hand": _stored(journal, last, for_dealer) if last and not live else None,
        **_ledger(journal, journal.session_id),
    }


def public_view(journal: Journal, status: Json) -> Json:
    return _common(journal, status, for_dealer=False)


def dealer_view(journal: Journal, status: Json) -> Json:
    session, waiting = journal.session, journal.store.needing_review(journal.session_id)
    return _common(journal, status, for_dealer=True) | {
        "camera": status["camera"],
        "troubles": status["troubles"],
        "stream": {"delay": 0, "hidden": False} | (journal.store.setting("stream") or {}),
        "layout": journal.layout.to_json() if journal.layout else None,
        "games": [asdict(game) for game in GAMES.values()],
        "seats": [asdict(seat) for seat in journal.seats()],
        "next_button": journal.next_opening().button,
        "overfull": session.game.too_many(len(session.dealt_in)),
        "review": [{key: record[key] for key in ("id", "number", "problems")} for record in waiting],
    }


def amending_view(journal: Journal, status: Json, hand: int) -> Json:
    stored = journal.load(hand)
    return dealer_view(journal, status) | {
        "no_phh": why_no_phh(stored.hand, rule(stored.hand).status),
        "session": stored.row.session,
        "hand": _stored(journal, stored, for_dealer=True),
        "last_hand": None,
        **_ledger(journal, stored.row.session),
    }


def history_view(journal: Journal, search: Search) -> Json:
    chosen, hands = search.session or journal.session_id, journal.store.search(search, _HANDS_A_PAGE + 1)
    return {
        "session": chosen,
        "sessions": journal.sessions,
        **_ledger(journal, chosen),
        "hands": hands[:_HANDS_A_PAGE],
        "more": len(hands) > _HANDS_A_PAGE,
        "players": sorted(journal.names.items(), key=lambda player: player[1].casefold()),
        "game_names": {key: game.name for key, game in GAMES.items()},
    }
