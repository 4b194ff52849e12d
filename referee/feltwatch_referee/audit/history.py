"""Replays a PHH history through the engine, and reports illegal actions and wrong payouts."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from feltwatch_engine.cards import Card, card_names, parse_card
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import payouts, split_pots
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.reasons import explain
from feltwatch_engine.evaluation.showdown import Showdown, judge
from feltwatch_engine.games import FLOP, RIVER, street_name
from feltwatch_engine.hand.payout import pots_of
from feltwatch_engine.text import listing
from feltwatch_referee.formats.phh import MOST_PLAYERS, UNKNOWN_STACK, History, raise_amount

Cards = list[Card | None]


def _cards(text: str) -> Cards:
    return [None if "?" in name else parse_card(name) for name in re.findall(r"10.|..?", text)]


class _Replay:
    def __init__(self, history: History) -> None:
        self.history, self.game = history, replace(history.game, most_players=MOST_PLAYERS)
        self.labels = [name if name == f"p{n}" else f"p{n} ({name})" for n, name in enumerate(history.names, 1)]
        self.betting = Betting(history.structure, self.labels, history.stacks, self.write)
        self.holes: list[Cards] = [[] for _ in history.names]
        self.board: Cards = []
        self.shown: list[int] = []
        self.mucked: list[int] = []

    def write(self, amount: int) -> str:
        return "any amount" if amount > UNKNOWN_STACK // 2 else str(self.history.units.number(amount))

    def parse(self, words: list[str]) -> tuple[str, int, Cards, int] | None:
        """The verb, player, cards and amount. Raises InputError for what is not PHH at all."""

        def player(word: str) -> int:
            if word not in (numbers := [f"p{n + 1}" for n in range(len(self.labels))]):
                raise InputError(f"{' '.join(words)!r} names no player: they are p1 to {numbers[-1]}")
            return numbers.index(word)

        match words:
            case []:
                return None
            case ["d", "db", cards]:
                return "db", 0, _cards(cards), 0
            case ["d", "dh", who, cards]:
                return "dh", player(who), _cards(cards), 0
            case [who, "f" | "cc" | "sm" as verb]:
                return verb, player(who), [], 0
            case [who, "sm", cards]:
                return "show", player(who), [] if cards == "-" else _cards(cards), 0
            case [who, "cbr", _]:
                return "cbr", player(who), [], self.history.minor(raise_amount(words))
        raise InputError(f"{' '.join(words)!r} is not an action in {self.game.name}")

    def take(self, verb: str, player: int, cards: Cards, amount: int) -> None:
        if verb == "dh":
            self._deal_hole(player, cards)
        elif verb == "db":
            self._deal_board(cards)
        elif verb in ("show", "sm"):
            self._show_or_muck(player, cards, verb == "show")
        else:
            self._bet(player, verb, amount)
        known = [card for cards in (self.board, *self.holes) for card in cards if card]
        if twice := [card for card in cards if card and known.count(card) > 1]:
            raise InputError(f"{twice[0]} is dealt twice")

    def _deal_hole(self, player: int, cards: Cards) -> None:
        if self.betting.moves or self.board:
            raise InputError(f"{self.labels[player]} is dealt cards after the betting began")
        self.holes[player] += cards
        if len(self.holes[player]) > self.game.hole:
            raise InputError(f"{self.labels[player]} is dealt more than the {self.game.hole} cards of {self.game.name}")

    def _deal_board(self, cards: Cards) -> None:
        betting, size = self.betting, len(self.board) + len(cards)
        if size > RIVER:
            raise InputError(f"the board has {size} cards")
        if betting.actor is not None and size > betting.street:
            early = "the flop has too many cards" if not self.board and betting.street == FLOP else None
            raise InputError(early or f"the {street_name(max(size, FLOP))} is dealt with {self._waiting()}")
        self.board += cards

    def _waiting(self) -> str:
        return f"{self.labels[self.betting.actor or 0]} still to act"

    def _bet(self, player: int, verb: str, amount: int) -> None:
        betting = self.betting
        for label, hole in zip(self.labels, self.holes, strict=True):
            if 0 < len(hole) < self.game.hole:
                raise InputError(f"{label} has {len(hole)} cards, and {self.game.name} has {self.game.hole}")
        acted = any(move.player == player and move.street == betting.street for move in betting.moves)
        if betting.over and verb == "cc" and betting.with_chips == [player] and not acted:
            return  # a check by the only player with chips, which some histories record
        if not betting.over and len(self.board) < betting.street:
            raise InputError(
                f"{self.labels[player]} acts out of turn, before the {street_name(betting.street)} is dealt"
            )
        betting.act(player, "fold" if verb == "f" else "call" if verb == "cc" else "raise", amount)

    def _show_or_muck(self, player: int, cards: Cards, shows: bool) -> None:
        label, hole = self.labels[player], self.holes[player]
        if not self.betting.over:
            raise InputError(f"{label} {'shows' if shows else 'mucks'} out of turn, with {self._waiting()}")
        known = list(dict.fromkeys(card for card in (*hole, *cards) if card))
        if max(len(known), len(cards)) > self.game.hole:
            raise InputError(f"{label} shows cards that they were not dealt")
        self.holes[player] = [*known]
        if player in self.betting.live and player not in self.shown + self.mucked:
            (self.shown if shows else self.mucked).append(player)

    def tabled(self) -> dict[int, list[Card]]:
        """The cards speak: a hand that is known and not mucked plays, even if the history leaves out its showing."""
        holes = {player: [card for card in self.holes[player] if card] for player in self.betting.live}
        contested = self.betting.over and len(self.betting.live) > 1
        return {
            player: hole
            for player, hole in holes.items()
            if len(hole) == self.game.hole and player not in self.mucked and (contested or player in self.shown)
        }

    def showdown(self) -> Showdown | None:
        """Raises InputError if the history does not say enough to find the winner."""
        betting, tabled, board = self.betting, self.tabled(), [card for card in self.board if card]
        if not betting.over:
            raise InputError(f"the history stops with {self._waiting()}")
        left = [player for player in betting.live if player not in self.mucked]
        if len(left) > 1 and (unknown := [self.labels[player] for player in left if player not in tabled]):
            raise InputError(f"the cards of {listing(unknown)} are not known at the showdown")
        if len(left) > 1 and len(board) < RIVER:
            raise InputError(f"only {len(board)} of the board's {RIVER} cards are known at the showdown")
        if len(betting.live) == 1 or not tabled or len(board) < RIVER:
            return None
        return judge(self.game, board, {self.labels[player]: hole for player, hole in tabled.items()})


def _mismatches(replay: _Replay, stacks: list[int], won: list[int]) -> list[str] | None:
    """None when the file records no result."""
    history, number = replay.history, replay.history.units.number
    if (finishing := history.finishing_stacks) is not None:
        return [
            f"{label} should finish with {number(stack)}, but the file has {recorded}"
            for label, stack, recorded in zip(replay.labels, stacks, finishing, strict=True)
            if recorded.is_finite() and stack < UNKNOWN_STACK // 2 and recorded != number(stack)
        ]
    if history.winnings is None:
        return None
    return [
        f"{label} should collect {number(amount)}, but the file has {recorded}"
        for label, amount, back, recorded in zip(
            replay.labels, won, replay.betting.returned, history.winnings, strict=True
        )
        if recorded not in (number(amount), number(amount + back))
    ]


def _result(replay: _Replay) -> dict[str, Any]:
    history, betting, showdown = replay.history, replay.betting, replay.showdown()
    pots = pots_of(betting, [replay.labels[player] for player in replay.mucked])
    totals = payouts(split_pots(pots, [showdown] if showdown else [], history.structure.chip))
    won = [totals.get(label, 0) for label in replay.labels]
    stacks = [stack + amount for stack, amount in zip(betting.stacks, won, strict=True)]
    name = dict(zip(replay.labels, history.names, strict=True))
    if showdown:
        showdown = replace(showdown, hands={name[label]: hand for label, hand in showdown.hands.items()})
    last = [name[label] for label in pots[0].players] if pots else [history.names[betting.live[0]]]
    high, low = showdown.winners() if showdown else (last, [])
    mismatches = _mismatches(replay, stacks, won)
    finishing: list[int | Decimal | None] = [
        history.units.number(s) if s < UNKNOWN_STACK // 2 else None for s in stacks
    ]
    return {
        "status": "ruled" if showdown else "no-showdown",
        "high": high,
        "low": low,
        "why": explain(showdown) if showdown else f"{high[0]} wins: everyone else has folded or mucked.",
        "problems": mismatches or [],
        "finishing_stacks": finishing,
        "agrees": None if mismatches is None else not mismatches,
    }


def audit_history(history: History) -> dict[str, Any]:
    """Raises InputError for an action that is not PHH. One that breaks the rules is a problem in the result."""
    replay = _Replay(history)
    steps = [(n, words, step) for n, words in enumerate(history.actions, 1) if (step := replay.parse(words))]
    try:
        for number, words, step in steps:
            try:
                replay.take(*step)
            except InputError as error:
                raise InputError(f"action {number}, {' '.join(words)!r}: {error}") from None
        result = _result(replay)
    except InputError as error:
        recorded = history.finishing_stacks is not None or history.winnings is not None
        result = {"status": "needs-review", "high": [], "low": [], "why": "", "problems": [str(error)]}
        result |= {"finishing_stacks": None, "agrees": False if recorded else None}
    return {
        "game": history.game.key,
        "players": history.names,
        "board": card_names(card for card in replay.board if card),
        "shown": {history.names[player]: card_names(hole) for player, hole in replay.tabled().items()},
    } | result
