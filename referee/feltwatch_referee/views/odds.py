"""The odds of the hand being played, from public cards alone. A thread works them out, so no ruling waits."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean

from feltwatch_engine.cards import Card, card_names
from feltwatch_engine.evaluation.odds import Chances, find_odds
from feltwatch_engine.evaluation.swap_odds import BestSwap, best_swap
from feltwatch_engine.games import FLOP, RIVER, STREETS, Game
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

    They are `before_swaps` while anyone still may. If this hand may swap now, `with_swap` is its equity if it alone
    swaps, as well as it can, and `swap_card` is the card to give up, unless it does as well to pass.
    """

    equity: float
    high: float
    low: float
    before_swaps: bool
    with_swap: float | None
    swap_card: str | None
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


def _best_swap(question: OddsQuestion, seat: int) -> BestSwap | None:
    hands, board = dict(question.hands), question.boards[0]
    if len(board) not in (streets := question.swaps[list(hands).index(seat)]):
        return None
    rivals = [hole for other, hole in hands.items() if other != seat]
    return best_swap(question.game, hands[seat], rivals, board, question.dead, RIVER in streets)


def _seat_odds(question: OddsQuestion, seat: int, on_boards: list[Chances]) -> SeatOdds:
    """Averages a hand's chances, since each board is worth an equal part of the pot."""
    high, low = fmean(own.high for own in on_boards), fmean(own.low for own in on_boards)
    swap, boards = _best_swap(question, seat), [_board_odds(own) for own in on_boards]
    card = str(swap.given) if swap and swap.given else None
    return SeatOdds(high + low, high, low, any(question.swaps), swap.equity if swap else None, card, boards)


def odds_for(question: OddsQuestion) -> dict[int, SeatOdds]:
    hands, found = {str(seat): hole for seat, hole in question.hands}, []
    for board in question.boards:
        elsewhere = {card for other in question.boards for card in other} - set(board)
        found.append(find_odds(question.game, hands, board, (*question.dead, *elsewhere)).chances)
    return {n: _seat_odds(question, n, [chances[str(n)] for chances in found]) for n, _ in question.hands}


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
