"""Tells a player's phone their part in the hand, and takes what it sends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from feltwatch_engine.cards import Card
from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import Game
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.text import isolated
from feltwatch_referee.broadcast.hole_cards import HoleCards
from feltwatch_referee.cameras.held_cards import HeldCardReader
from feltwatch_referee.cameras.loop import Camera
from feltwatch_referee.views.betting import SeatChips, Turn
from feltwatch_referee.views.hand import HandView, SeatView
from feltwatch_referee.views.snapshots import Snapshots
from feltwatch_referee.views.tournament import PublicTournament

_Act = Callable[[object, Author], None]  # carries out a request


@dataclass(frozen=True)
class SeatState:
    """One player's part in the hand being played, or the one to come.

    `deal` is a name for the current deal, which changes after a misdeal too.
    The hand is `exposed` if it was reopened after its hole cards had gone on the stream. There is a `turn` only when
    it is this player's, after so many `actions`.
    """

    revision: int
    name: str
    number: int
    game: Game
    choices: Sequence[Game]  # if it is this player's turn to pick one
    deal: str
    playing: bool
    wants_cards: bool
    has_cards: bool
    delay: float
    exposed: bool
    board: list[str]
    notice: str
    currency: Currency
    chips: SeatChips | None
    pot: int | None
    pot_is_about: bool
    turn: Turn | None
    actions: int
    player: int
    has_seat: bool  # one who is out of a tournament may only be watching
    tournament: PublicTournament | None


def _wants_cards(hand: HandView, seat: SeatView | None) -> bool:
    """Cards sent when a hand is nearly over may be the next hand's, and would go on the stream with this one."""
    return bool(seat and seat.playing and hand.street != "river" and not hand.headline)


def _choices(hand: HandView, seat: SeatView | None) -> Sequence[Game]:
    """Once there is a board card or a bet, only the dealer can say what the game is."""
    has_begun = any(hand.boards) or (hand.betting and hand.betting.actions)
    return hand.choices if seat and seat.button and not has_begun else ()


class SeatPhones:
    """A phone goes with its player, whichever seat they take."""

    def __init__(self, snapshots: Snapshots, camera: Camera, hole_cards: HoleCards, act: _Act) -> None:
        self._snapshots, self._hole_cards, self._act = snapshots, hole_cards, act
        venue = snapshots.venue
        self._books, self._lock = venue.books, venue.changes.lock
        self._reader = HeldCardReader(lambda: camera.model, venue.folder)

    def table_of(self, player: int) -> int | None:
        """The table at which a player has a seat tonight, which may be another.

        In a tournament, one who has been moved finishes their hand first, and one who is out still sees the clock.
        """
        with self._lock:
            session, ledger = self._books.session(), self._books.ledger()
            if (playing := self._snapshots.venue.hands.playing_in(player)) and playing[0].hand.stakes.tournament:
                return playing[0].row.table
            watching = min(session.tournament_tables or session.tables) if ledger.entrant(player) else None
            return session.table_of(ledger.record_of(player)) or watching

    def _seat(self, player: int) -> tuple[HandView, SeatView | None]:
        hand, records = self._snapshots.public().hand, self._books.people.records(player)
        return hand, next((seat for seat in hand.seats if seat.player in records), None)

    def state(self, player: int) -> SeatState:
        with self._lock:
            (hand, seat), cards, public = self._seat(player), self._hole_cards, self._snapshots.public()
            betting, last = self._snapshots.dealer().hand.betting, public.last_hand
            last_result = last and last.headline and isolated(f"Hand {last.number}: {last.headline}")
            return SeatState(
                revision=public.revision,
                name=self._books.people.name(player),
                number=hand.number,
                game=hand.game,
                choices=_choices(hand, seat),
                deal=cards.deal,
                playing=bool(seat and seat.playing),
                wants_cards=_wants_cards(hand, seat),
                has_cards=bool(seat and cards.has_cards_of(seat.player or 0)),
                delay=cards.delay,
                exposed=cards.is_exposed,
                board=[entry.card for board in hand.boards for entry in board if entry.card],
                notice=hand.headline or hand.notice or last_result or "",
                currency=hand.stakes.currency,
                chips=seat.chips if seat and betting else None,
                pot=betting.pot if betting else None,
                pot_is_about=bool(betting and betting.is_about),
                turn=betting.turn if betting and seat and seat.chips.to_act else None,
                actions=len(betting.actions) if betting else 0,
                player=self._books.people.person(player),
                has_seat=seat is not None,
                tournament=public.tournament,
            )

    def read(self, player: int, jpeg: Callable[[], bytes]) -> list[str]:
        """The names of the cards in the phone's own picture. The picture is not kept."""
        return self._reader.read(player, jpeg) if _wants_cards(*self._seat(player)) else []

    def hand_in(self, player: int, deal: str, cards: Sequence[Card]) -> None:
        with self._lock:
            hand, seat = self._seat(player)
            if not (seat and seat.player) or (cards and not _wants_cards(hand, seat)):
                raise InputError("cards are taken from a player who is in the hand, before the river")
            if cards and not len(cards) == len(set(cards)) == hand.game.dealt:
                raise InputError(f"{hand.game.name} deals {hand.game.dealt} different cards")
            self._hole_cards.hand_in(deal, seat.player, cards)

    def keep_off_the_stream(self, player: int) -> None:
        self._hole_cards.withdraw(self._books.people.records(player))

    def choose_game(self, player: int, request: str, number: int, game: str) -> None:
        with self._lock:
            hand, seat = self._seat(player)
            if number != hand.number or all(game != choice.key for choice in _choices(hand, seat)):
                raise InputError("that game is not yours to choose now")
            self._act_for(player, request, {"do": "game", "game": game})

    def act(self, player: int, request: str, number: int, bet: dict[str, object]) -> None:
        """Takes a player's turn in the hand with this number, as if the dealer had typed it."""
        with self._lock:
            hand, seat = self._seat(player)
            if number != hand.number:
                raise InputError("that hand is over")
            if not (seat and seat.chips.to_act):
                raise InputError("it is not your turn")
            self._act_for(player, request, {**bet, "do": "act", "seat": seat.number})

    def _act_for(self, player: int, request: str, action: dict[str, object]) -> None:
        self._act({"request": f"player:{player}:{request}", "action": action}, "phone")
