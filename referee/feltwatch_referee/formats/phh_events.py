"""Turns a PHH history into the events that a dealer would have entered, so it is ruled like any other hand.

A dealer may enter cards and bets in any order, but a history must keep the game's. That order is checked here.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from feltwatch_engine.cards import Card
from feltwatch_engine.chips.betting import BetAction, Betting
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, RIVER, street_name
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.replay import apply_event, open_hand
from feltwatch_engine.hand.ruling import known_cards
from feltwatch_engine.text import listing
from feltwatch_referee.formats.phh import UNKNOWN_STACK, History, HistoryAction


@dataclass(frozen=True)
class ImportedHand:
    """The events as far as the history holds, and why it goes no further. Only a whole hand is closed."""

    entries: list[ev.Entry]
    refusal: str | None


def _opening(history: History) -> ev.HandOpened:
    structure, players = history.structure, enumerate(zip(history.labels, history.names, strict=True), 1)
    seats = tuple(ev.Seat(number, label, number, name, True) for number, (label, name) in players)
    small_blind = min(filter(None, structure.blinds), default=0)
    stakes = Stakes(
        "actions", history.units, structure.chip, 0, small_blind, structure.small_bet, limit=structure.limit
    )
    stacks = dict(enumerate(history.stacks, 1))
    return ev.HandOpened(history.game.key, seats, len(seats), ev.HouseRules(), stakes, stacks, structure)


class _Importer:
    """Hole cards are held back until they are tabled, since an event would put them face up."""

    def __init__(self, history: History) -> None:
        def write(amount: int) -> str:
            return "any amount" if amount > UNKNOWN_STACK // 2 else str(history.units.number(amount))

        opening = _opening(history)
        self.entries = [ev.Entry(opening, "dealer", "0")]
        self._hand, self._game, self._seats = open_hand(opening), history.game, opening.seats
        self._betting = Betting(history.structure, history.labels, history.stacks, write)
        self._holes: list[list[Card | None]] = [[] for _ in history.names]
        self._has_shown: set[int] = set()

    def _add(self, event: ev.HandEvent) -> None:
        apply_event(self._hand, event, "dealer")
        self.entries.append(ev.Entry(event, "dealer", str(len(self.entries))))

    def _place(self, place: str, cards: Iterable[Card | None]) -> None:
        for card in cards:
            self._add(ev.CardPlaced(len(self._hand.slots) + 1, place, str(card) if card else None))

    def _waiting(self) -> str:
        return f"{self._seats[self._betting.actor or 0].label} still to act"

    def take(self, action: HistoryAction) -> None:
        """Raises InputError if the action breaks a rule."""
        match action.verb:
            case "deal hole":
                self._deal_hole(action.player, action.cards)
            case "deal board":
                self._deal_board(action.cards)
            case "show" | "muck":
                self._show_or_muck(action.player, action.cards, action.verb == "show")
            case verb:
                self._bet(action.player, verb, action.amount)
        for card in filter(None, action.cards):
            if known_cards(self._hand, ev.BOARD).count(card) + sum(hole.count(card) for hole in self._holes) > 1:
                raise InputError(f"{card} is dealt twice")

    def _deal_hole(self, player: int, cards: Sequence[Card | None]) -> None:
        label = self._seats[player].label
        if self._betting.moves or self._hand.street:
            raise InputError(f"{label} is dealt cards after the betting began")
        self._holes[player] += cards
        if len(self._holes[player]) > self._game.hole:
            raise InputError(f"{label} is dealt more than the {self._game.hole} cards of {self._game.name}")

    def _deal_board(self, cards: Sequence[Card | None]) -> None:
        betting, size = self._betting, self._hand.street + len(cards)
        if size > RIVER:
            raise InputError(f"the board has {size} cards")
        if not betting.over and size > betting.street:
            if not self._hand.street and betting.street == FLOP:
                raise InputError("the flop has too many cards")
            raise InputError(f"the {street_name(max(size, FLOP))} is dealt with {self._waiting()}")
        self._place(ev.BOARD, cards)

    def _bet(self, player: int, action: BetAction, total: int) -> None:
        betting, seat = self._betting, self._seats[player]
        for other, hole in zip(self._seats, self._holes, strict=True):
            if 0 < len(hole) < self._game.hole:
                raise InputError(f"{other.label} has {len(hole)} cards, and {self._game.name} has {self._game.hole}")
        alone = betting.over and action == "call" and betting.with_chips == [player]
        if alone and not any(move.player == player and move.street == betting.street for move in betting.moves):
            return  # a check by the only player with chips, which some histories record
        if not betting.over and self._hand.street < betting.street:
            raise InputError(f"{seat.label} acts out of turn, before the {street_name(betting.street)} is dealt")
        betting.act(player, action, total)
        self._add(ev.Acted(seat.number, action, total))

    def _show_or_muck(self, player: int, cards: Sequence[Card | None], shows: bool) -> None:
        seat = self._seats[player]
        if not self._betting.over:
            raise InputError(f"{seat.label} {'shows' if shows else 'mucks'} out of turn, with {self._waiting()}")
        known = dict.fromkeys(card for card in (*self._holes[player], *cards) if card)
        if max(len(known), len(cards)) > self._game.hole:
            raise InputError(f"{seat.label} shows cards that they were not dealt")
        self._holes[player] = [*known]
        if shows or player in self._has_shown:
            self._has_shown.add(player)
            self._table(player)
        elif self._hand.is_live(seat):
            self._add(ev.SeatMarked(seat.number, "folded"))

    def _table(self, player: int) -> None:
        seat, known = self._seats[player], [card for card in self._holes[player] if card]
        if len(known) == self._game.hole and self._hand.is_live(seat) and not self._hand.held(seat.place):
            self._place(seat.place, known)

    def let_the_cards_speak(self) -> None:
        """A known hand that reached the showdown plays, even if the history leaves out its showing."""
        if self._betting.over and len(self._betting.live) > 1:
            for player in self._betting.live:
                self._table(player)

    def close(self) -> None:
        """Raises InputError if the history does not say enough to find the winner."""
        if not self._betting.over:
            raise InputError(f"the history stops with {self._waiting()}")
        left, board = [seat for seat in self._seats if self._hand.is_live(seat)], known_cards(self._hand, ev.BOARD)
        if len(left) > 1 and (unknown := [seat.label for seat in left if not self._hand.is_tabled(seat)]):
            raise InputError(f"the cards of {listing(unknown)} are not known at the showdown")
        if len(left) > 1 and len(board) < RIVER:
            raise InputError(f"only {len(board)} of the board's {RIVER} cards are known at the showdown")
        self._add(ev.HandClosed())


def import_history(history: History) -> ImportedHand:
    importer, refusal = _Importer(history), None
    for action in history.actions:
        try:
            importer.take(action)
        except InputError as error:
            refusal = f"action {action.number}, {action.text!r}: {error}"
            break
    importer.let_the_cards_speak()
    if refusal is None:
        try:
            importer.close()
        except InputError as error:
            refusal = str(error)
    return ImportedHand(importer.entries, refusal)
