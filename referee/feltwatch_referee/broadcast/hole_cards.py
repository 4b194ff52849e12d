"""The hole cards that players' phones send, and the one rule for when they may go on the stream.

They are kept here alone, in memory. Nothing that rules, stores or exports a hand can import this module.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from feltwatch_engine.cards import Card
from feltwatch_engine.errors import InputError
from feltwatch_referee.broadcast.delay import Clock
from feltwatch_referee.venue.secret import new_key
from feltwatch_referee.views.hand import HandView
from feltwatch_referee.views.rerun import held_on, whole_boards
from feltwatch_referee.views.snapshots import Snapshots

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class Missed:
    """A hand that outlasted the delay, so that its hole cards stayed face down. `needed` is the delay it needed."""

    number: int
    needed: int


@dataclass(repr=False)
class _Deal:
    """One deal's hole cards, by player. `ended` is the hand as it was booked, at `over_at`.

    It `began` when its hand opened, or when the first cards came if that was sooner. It is `due` on the stream one
    delay later: the delay that was set then, so that shortening it shows no card sooner.
    """

    session: int
    name: str = field(default_factory=new_key)
    cards: dict[int, Cards] = field(default_factory=dict)
    ordinal: int = 0  # its hand's place among those that its table has dealt in the session
    began: float = inf
    due: float = inf
    over_at: float = inf
    ended: HandView | None = None

    def begin(self, now: float, delay: float) -> None:
        if self.began == inf:
            self.began, self.due = now, now + delay


def _consistent(hand: HandView, given: dict[int, Cards]) -> dict[int, Cards]:
    """The cards by seat, less any player's that clash with the table or with another player's.

    This waits for the hand's end, since refusing a card sooner would tell its sender who else holds it.
    """
    held, elsewhere = {}, [str(card) for card in {card for board in whole_boards(hand) for card in board}]
    for seat in hand.seats:
        cards, tabled = given.get(seat.player or 0, ()), held_on(seat, 0)
        if seat.dealt_in and len(cards) == hand.game.dealt and {*tabled} <= {*map(str, cards)}:
            held[seat.number] = cards
        else:
            elsewhere += tabled
        elsewhere += [swap.taken for swap in seat.swaps]
    copies = Counter([*elsewhere, *(str(card) for cards in held.values() for card in cards)])
    return {seat: cards for seat, cards in held.items() if all(copies[str(card)] == 1 for card in cards)}


class HoleCards:
    """Accepts cards at any time, and gives none out, even to their owner, except by `on_air`."""

    def __init__(self, snapshots: Snapshots, clock: Clock) -> None:
        self._snapshots, self._venue, self._clock = snapshots, snapshots.venue, clock
        self._lock = self._venue.changes.lock
        self._deals: dict[int, _Deal] = {}  # by hand
        self._next = self._current = _Deal(0)
        self._aired = set[tuple[int, int]]()  # by session and `ordinal`, since a hand that is redone gets a new id
        self._venue.changes.subscribe(self._on_change)

    def _on_change(self) -> None:
        state, session, now = self._snapshots.public(), self._venue.books.session_id, self._clock()
        hand, deal = state.last_hand or state.hand, None
        if hand.id and hand.id not in self._deals:
            self._next.begin(now, self.delay)
            self._next.ordinal = self._snapshots.table.hands_begun
            self._deals[hand.id], self._next = self._next, _Deal(session)
        if hand.id:
            deal = self._deals[hand.id]
            deal.over_at = min(deal.over_at, now) if hand.closed else inf
            deal.ended = hand if hand.closed and deal.cards else None
        if state.hand.id or self._next.session != session:
            self._next = _Deal(session)
        self._current = deal if deal and state.hand.id else self._next

    @property
    def delay(self) -> float:
        return self._venue.settings.stream.get().delay

    @property
    def deal(self) -> str:
        """A random name for the deal that is being played, or else for the next."""
        return self._current.name

    @property
    def is_exposed(self) -> bool:
        """Whether the hand being played was reopened after its cards had been on the stream."""
        table = self._snapshots.table
        return (self._current.session, table.hands_begun + (table.live is None)) in self._aired

    def has_cards_of(self, player: int) -> bool:
        return player in self._current.cards

    def hand_in(self, deal: str, player: int, cards: Sequence[Card]) -> None:
        """Takes a player's cards in place of any earlier ones. An empty list takes theirs off the stream."""
        with self._lock:
            if deal != self.deal:
                raise InputError("that hand is over, or has been dealt again")
            if cards:
                self._current.cards[player] = tuple(cards)
                self._current.begin(self._clock(), self.delay)
            else:
                self._current.cards.pop(player, None)
            self._venue.changes.publish()

    def withdraw(self, records: Sequence[int]) -> None:
        """Forgets a person's cards in every deal at this table, so that none goes on the stream from now on."""
        with self._lock:
            for deal in (self._next, self._current, *self._deals.values()):
                deal.cards = {player: cards for player, cards in deal.cards.items() if player not in records}
            self._venue.changes.publish()

    def on_air(self, hand: int | None) -> dict[int, Cards]:
        """A hand's hole cards by seat, once its deal is due on the stream, and only if it ended before that."""
        with self._lock:
            deal = self._deals.get(hand or 0)
            if not (deal and deal.ended and deal.over_at < deal.due <= self._clock()) or deal.ended.status == "void":
                return {}
            self._aired.add((deal.session, deal.ordinal))
            return _consistent(deal.ended, deal.cards)

    def missed(self) -> list[Missed]:
        """Tonight's hands whose cards stayed face down because the delay was too short, the latest first."""
        with self._lock:
            return [
                Missed(deal.ended.number, int(deal.over_at - deal.began) + 1)
                for deal in reversed(self._deals.values())
                if deal.ended and deal.cards and deal.ended.status != "void" and deal.over_at >= deal.due
                if deal.session == self._current.session
            ]
