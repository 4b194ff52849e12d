"""The odds of the hand being played, from public cards alone. A thread works them out, so no ruling waits."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.evaluation.odds import Chances, find_odds
from feltwatch_engine.evaluation.swap_odds import best_swap_equity
from feltwatch_engine.games import FLOP, STREETS, Game
from feltwatch_engine.hand.bets import replay_betting, yet_to_show
from feltwatch_engine.hand.problems import find_problems, swap_under_way
from feltwatch_engine.hand.ruling import known_cards
from feltwatch_engine.hand.state import Hand

Cards = tuple[Card, ...]
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BoardOdds:
    """One hand's chances on one board, as shares of the pot."""

    win: float
    tie: float
    high: float
    low: float
    scoop: float
    leads: bool
    outs: list[str]
    split_outs: list[str]


@dataclass(frozen=True)
class SeatOdds:
    """One hand's chances over all boards, if nobody swaps.

    While anyone may still swap, `with_swap` is its equity if it alone does, as well as it can.
    """

    equity: float
    high: float
    low: float
    with_swap: float | None
    boards: list[BoardOdds]


@dataclass(frozen=True)
class OddsQuestion:
    """All that the odds depend on."""

    game: Game
    hands: tuple[tuple[int, Cards], ...]
    boards: tuple[Cards, ...]
    dead: Cards
    swaps: tuple[tuple[int, ...], ...]  # for each hand, the streets on which it may still swap


def odds_question(hand: Hand) -> OddsQuestion | None:
    """What to work out. None while there is nothing to come, or the cards are not yet settled."""
    tabled = [seat for seat in hand.seats.values() if hand.is_tabled(seat)]
    live = [seat for seat in tabled if hand.is_live(seat)]
    boards = tuple(tuple(known_cards(hand, place)) for place in hand.board_places)
    unsettled = any(len(board) not in (hand.game.early, *STREETS) for board in boards)
    unsettled |= any(swap_under_way(hand, seat) or len(hand.held(seat.place)) > hand.game.hole for seat in live)
    swaps = tuple(hand.swaps_left(seat) for seat in live)
    if len(live) < 2 or (hand.run_out and not any(swaps)) or unsettled or find_problems(hand):
        return None
    is_followed = hand.deal_seen or any(slot.placed_by == "camera" for slot in hand.slots.values())
    if yet_to_show(hand) and (is_followed or replay_betting(hand)):
        return None  # figures that leave a live hand out would mislead. A dealer who only taps in cards marks no folds
    if any(swaps) and (hand.street < FLOP or len(boards) > 1 or hand.game.has_low):
        return None  # what a swap is worth cannot be counted here, and odds that leave it out would mislead
    # A half-shown hand is not counted as dead, or the outs would give its cards away.
    public = {*hand.board_places, *(seat.place for seat in tabled)}
    dead = [card for seat in tabled if seat not in live for card in known_cards(hand, seat.place)]
    dead += [swap.given.card for swap in hand.swaps if swap.given.card and swap.given.place in public]
    hands = tuple((seat.number, tuple(known_cards(hand, seat.place))) for seat in live)
    return OddsQuestion(hand.game, hands, boards, tuple(dead), swaps)


def _board_odds(own: Chances) -> BoardOdds:
    outs, split_outs = card_names(own.outs), card_names(own.split_outs)
    return BoardOdds(own.win, own.tie, own.high, own.low, own.scoop, own.leads, outs, split_outs)


def _seat_odds(on_boards: list[Chances], with_swap: float | None) -> SeatOdds:
    """Averages a hand's chances, since each board is worth an equal part of the pot."""
    high, low = fmean(own.high for own in on_boards), fmean(own.low for own in on_boards)
    return SeatOdds(high + low, high, low, with_swap, [_board_odds(own) for own in on_boards])


def _with_swap(question: OddsQuestion, seat: int) -> float | None:
    if not any(question.swaps):
        return None
    hands = dict(question.hands)
    streets = question.swaps[list(hands).index(seat)]
    rivals = [hole for other, hole in hands.items() if other != seat]
    return best_swap_equity(question.game, hands[seat], rivals, question.boards[0], question.dead, streets)


def odds_for(question: OddsQuestion) -> dict[int, SeatOdds]:
    hands, found = {str(seat): hole for seat, hole in question.hands}, []
    for board in question.boards:
        elsewhere = {card for other in question.boards for card in other} - set(board)
        found.append(find_odds(question.game, hands, board, (*question.dead, *elsewhere)).chances)
    return {n: _seat_odds([chances[str(n)] for chances in found], _with_swap(question, n)) for n, _ in question.hands}


class BackgroundOdds:
    """Works out one set of odds at a time on a thread of its own, and calls `on_ready` after each."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._worker = ThreadPoolExecutor(1, "odds")
        self._asked: OddsQuestion | None = None
        self._known: dict[OddsQuestion, dict[int, SeatOdds]] = {}

    def look_up(self, hand: Hand) -> dict[int, SeatOdds] | None:
        """The odds by seat number. None until they are ready: odds for other cards are never given."""
        question = odds_question(hand)
        if question and question != self._asked and question not in self._known:
            self._worker.submit(self._work, question)
        self._asked = question
        return self._known.get(question) if question else None

    def _work(self, question: OddsQuestion) -> None:
        try:
            self._known = {question: odds_for(question)}
            self._on_ready()
        except Exception:
            _log.exception("the odds could not be worked out")

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
