"""Plays a history through the table's own betting, showdown and pots.

A dealer may enter cards and bets in any order, but a history must keep the game's. That order is checked here.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwatch_engine.cards import Card
from feltwatch_engine.chips.betting import BetAction, Betting
from feltwatch_engine.chips.pots import Pot
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import Showdown, check_cards, make_hand
from feltwatch_engine.games import FLOP, MOST_BOARDS, RIVER, street_name
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.text import listing
from feltwatch_referee.exchange.history import UNKNOWN_STACK, History, HistoryAction

Cards = Sequence[Card | None]


@dataclass(frozen=True)
class Ending:
    """The pots, and the showdown on each board if there was one. Players are named by their labels."""

    pots: list[Pot]
    showdowns: list[Showdown]


def _describe(action: HistoryAction, error: InputError) -> str:
    return f"action {action.number}, {action.text!r}: {error}"


class Replay:
    """A history, played for as long as it is legal. It has either an `ending`, or the `error` that stopped it.

    `broken_rules` are those that a site let its players break, which do not stop it.
    """

    def __init__(self, history: History) -> None:
        def write(amount: int) -> str:
            return "any amount" if amount > UNKNOWN_STACK // 2 else str(history.units.number(amount))

        self._history, self._game, self._write = history, history.game, write
        self._labels = [history.labels[who] for who in history.in_turn]
        self._position = {who: n for n, who in enumerate(history.in_turn)}  # the number that `Betting` uses
        stacks = [min(history.stacks[who], history.cap) for who in history.in_turn]
        self.betting = Betting(history.structure, self._labels, stacks, write)
        self.betting.dead += history.added
        self._runs: list[list[Card | None]] = [[]]  # each board's own cards
        self._holes: dict[int, list[Card | None]] = {}
        self._dealt: set[Card] = set()
        self._shown: set[int] = set()
        self._mucked: list[int] = []
        self.ending: Ending | None = None
        self.error: str | None = None
        self.broken_rules: list[str] = []
        self._folded_early: set[int] = set()
        try:
            for action in history.actions:
                self._apply(action)
            self.ending = self._ending()
        except InputError as error:
            self.error = str(error)

    @property
    def boards(self) -> list[list[Card]]:
        """The boards as far as they are known, each with the cards that it shares with the first."""
        first, *later = self._runs
        return [list(filter(None, cards)) for cards in (first, *(first[: RIVER - len(own)] + own for own in later))]

    @property
    def tabled(self) -> dict[int, list[Card]]:
        """The known hands that reached the showdown, even if the history does not record that they were shown."""
        live = self.betting.live if self.betting.over else []
        up = (who for who in live if who in self._shown or (len(live) > 1 and who not in self._mucked))
        known = ((who, list(filter(None, self._holes.get(who, ())))) for who in up)
        return {who: cards for who, cards in known if len(cards) == self._game.hole}

    def _still_to_act(self) -> str:
        return f"{self._labels[self.betting.actor or 0]} still to act"

    def _apply(self, action: HistoryAction) -> None:
        try:
            if action.verb == "deal board":
                self._deal_board(action.who, action.cards)
            elif (who := self._position.get(action.who)) is None:
                return  # cards shown by someone who was not dealt in
            elif action.verb == "deal hole":
                self._deal_hole(who, action.cards)
            elif action.verb == "show" or action.verb == "muck":
                self._show_or_muck(who, action.cards, action.verb == "show")
            else:
                self._bet(who, action, action.verb)
        except InputError as error:
            raise InputError(_describe(action, error)) from None

    def _take_from_deck(self, cards: Cards) -> None:
        for card in filter(None, cards):
            if card in self._dealt:
                raise InputError(f"{card} is dealt twice")
            self._dealt.add(card)

    def _deal_hole(self, who: int, cards: Cards) -> None:
        label, game = self._labels[who], self._game
        if self.betting.moves or self._runs[0]:
            raise InputError(f"{label} is dealt cards after the betting began")
        self._holes[who] = [*self._holes.get(who, ()), *cards]
        if len(self._holes[who]) > game.hole:
            raise InputError(f"{label} is dealt more than the {game.hole} cards of {game.name}")
        self._take_from_deck(cards)

    def _deal_board(self, board: int, cards: Cards) -> None:
        if board >= MOST_BOARDS:
            raise InputError(f"there are more than {MOST_BOARDS} boards")
        self._runs += [[] for _ in range(len(self._runs), board + 1)]
        betting, size = self.betting, len(self._runs[board]) + len(cards)
        if size > RIVER:
            raise InputError(f"the board has {size} cards")
        if not betting.over and size > betting.street:
            if not self._runs[board] and betting.street == FLOP:
                raise InputError("the flop has too many cards")
            raise InputError(f"the {street_name(max(size, FLOP))} is dealt with {self._still_to_act()}")
        self._runs[board] += cards
        self._take_from_deck(cards)

    def _bet(self, who: int, action: HistoryAction, verb: BetAction) -> None:
        betting, total = self.betting, action.total
        label, hole = self._labels[who], self._game.hole
        for other, cards in () if betting.moves else self._holes.items():
            if 0 < len(cards) < hole:
                raise InputError(f"{self._labels[other]} has {len(cards)} cards, and {self._game.name} has {hole}")
        if betting.actor is None and self._is_needless_check(who, verb):
            return
        if betting.actor is not None and len(self._runs[0]) < betting.street:
            raise InputError(f"{label} acts out of turn, before the {street_name(betting.street)} is dealt")
        before, asked = betting.bets[who], min(betting.to_match, betting.bets[who] + betting.stacks[who])
        try:
            betting.act(who, verb, total or 0)
        except InputError as error:
            self._tolerate(who, action, verb, error)
        if verb == "call" and total is not None and not (called := betting.moves[-1].total) <= total <= asked:
            given, due = self._write(total - before), self._write(called - before)
            raise InputError(f"{label} calls {given}, and the call is {due}")
        while betting.actor in self._folded_early:
            betting.act(betting.actor, "fold")

    def _tolerate(self, who: int, action: HistoryAction, verb: BetAction, error: InputError) -> None:
        """Goes on past a raise of another size, or a fold out of turn, if the history is a site's."""
        if not self._history.from_a_site:
            raise error
        if verb == "fold" and not self.betting.over and who in self.betting.with_chips:
            self._folded_early.add(who)
            self._mucked.append(who)
        else:
            self.betting.act(who, verb, action.total or 0, any_raise=True)
        self.broken_rules.append(_describe(action, error))

    def _is_needless_check(self, who: int, action: BetAction) -> bool:
        """Whether it is a check by the only player with chips, which some histories record."""
        betting = self.betting
        has_acted = any(move.player == who and move.street == betting.street for move in betting.moves)
        return betting.with_chips == [who] and (action == "check" or (action == "call" and not has_acted))

    def _show_or_muck(self, who: int, cards: Cards, shows: bool) -> None:
        label = self._labels[who]
        if not self.betting.over:
            raise InputError(f"{label} {'shows' if shows else 'mucks'} out of turn, with {self._still_to_act()}")
        held = list(filter(None, self._holes.get(who, ())))
        new = [card for card in cards if card and card not in held]
        if max(len(held) + len(new), len(cards)) > self._game.hole:
            raise InputError(f"{label} shows cards that they were not dealt")
        self._take_from_deck(new)
        self._holes[who] = [*held, *new]
        if shows:
            self._shown.add(who)
        elif who not in self._shown:
            self._mucked.append(who)

    def _ending(self) -> Ending:
        """Raises InputError if the history does not say enough to find the winner."""
        if not self.betting.over:
            raise InputError(f"the history stops with {self._still_to_act()}")
        check_cards(self._game, list(self._dealt))
        pots = pots_of(self.betting, [self._labels[who] for who in self._mucked])
        if len(self.betting.live) == 1:
            return Ending(pots, [])
        tabled, boards = self.tabled, self.boards
        never_shown = set() if self._history.from_a_site else set(self.betting.live) - self._shown - tabled.keys()
        for pot in (pot for pot in pots if len(pot.players) > 1):
            unknown = [label for label in pot.players if self._labels.index(label) not in tabled]
            if len(unknown) == len(pot.players) or any(self._labels.index(label) in never_shown for label in unknown):
                raise InputError(f"the cards of {listing(unknown)} are not known at the showdown")
            if (known := min(map(len, boards))) < RIVER:
                raise InputError(f"only {known} of the board's {RIVER} cards are known at the showdown")
        if len({len(own) for own in self._runs[1:]}) > 1:
            raise InputError("the second and third boards share different streets with the first")
        whole = boards if tabled and min(map(len, boards)) == RIVER else []
        return Ending(pots, [self._showdown(board, tabled) for board in whole])

    def _showdown(self, board: Sequence[Card], tabled: dict[int, list[Card]]) -> Showdown:
        """A history may seat more than our own tables do, so there is no cap here."""
        hands = {self._labels[who]: make_hand(self._game, cards, board) for who, cards in tabled.items()}
        return Showdown(self._game, tuple(board), hands)
