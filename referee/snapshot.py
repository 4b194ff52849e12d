"""The whole night as pages show it."""

from dataclasses import asdict
from fractions import Fraction

from engine.errors import InputError
from engine.events import Entry
from engine.games import GAMES
from engine.hand import fold
from referee.hand_actions import undoable
from referee.hand_view import hand_view
from referee.journal import Journal, StoredHand
from referee.store import Json


def _ledger(journal: Journal, session: int) -> list[Json]:
    amounts = journal.store.ledger(session)
    present = journal.session.seated.values() if session == journal.session_id else ()
    totals = {player: sum(amounts.get(player, []), Fraction(0)) for player in (*present, *amounts)}
    return [
        {"player": player, "name": journal.names[player], "points": str(total), "hands": len(amounts.get(player, []))}
        for player, total in sorted(totals.items(), key=lambda pair: -pair[1])
    ]


def _stored(journal: Journal, stored: StoredHand, for_dealer: bool) -> Json:
    view: Json = {"id": stored.row.id, "number": stored.row.number, "time": stored.row.opened}
    if for_dealer:
        view |= {"pictures": journal.store.pictures(stored.row.id), "can_undo": bool(undoable(stored, journal))}
    return view | hand_view(stored.hand, for_dealer)


def _coming(journal: Journal, for_dealer: bool) -> Json:
    hand = fold([Entry(journal.next_opening(), "dealer", "")])
    return {"id": None, "number": journal.hands_played + 1, **hand_view(hand, for_dealer)}


def _common(journal: Journal, status: Json, for_dealer: bool) -> Json:
    live, last = journal.live, journal.last
    return {
        "simulated": status["simulated"],
        "paused": status["paused"],
        "session": journal.session_id,
        "hand": _stored(journal, live, for_dealer) if live else _coming(journal, for_dealer),
        "last_hand": _stored(journal, last, for_dealer) if last and not live else None,
        "ledger": _ledger(journal, journal.session_id),
    }


def public_view(journal: Journal, status: Json) -> Json:
    return _common(journal, status, for_dealer=False)


def dealer_view(journal: Journal, status: Json) -> Json:
    session, waiting = journal.session, journal.store.records(journal.session_id, "needs-review")
    return _common(journal, status, for_dealer=True) | {
        "camera": status["camera"],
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
        "session": stored.row.session,
        "hand": _stored(journal, stored, for_dealer=True),
        "last_hand": None,
        "ledger": _ledger(journal, stored.row.session),
    }


def history_view(journal: Journal, session: int | None) -> Json:
    sessions, chosen = journal.store.sessions(), session or journal.session_id
    if all(known["id"] != chosen for known in sessions):
        raise InputError(f"there is no session {chosen}")
    return {
        "session": chosen,
        "sessions": sessions,
        "hands": journal.store.records(chosen),
        "ledger": _ledger(journal, chosen),
        "game_names": {key: game.name for key, game in GAMES.items()},
    }
