"""Times exact odds, in process and warm, beside a loop over phevaluator. Needs the test extra."""

import time
from collections.abc import Callable
from itertools import combinations
from statistics import median

from phevaluator import evaluate_omaha_cards

from feltwatch_engine.cards import DECK, parse_cards
from feltwatch_engine.evaluation.odds import Odds, find_odds
from feltwatch_engine.games import GAMES

HEADS_UP = ("As Ah 8d 3c", "Ks Kh Qs Jh")
FOUR_WAY = ("As 2s 3d Kh Qh", "Ac 2c 4h 5h Jd", "Kd Ks Td 9d 8s", "7c 7s 6c 5d 3s")


def odds(game: str, hands: tuple[str, ...], board: str = "") -> Odds:
    return find_odds(GAMES[game], {hand: parse_cards(hand) for hand in hands}, parse_cards(board))


def wins_by_phevaluator() -> int:
    """With cards already numbered, which is its fastest use."""
    first, second = ([DECK.index(card) for card in parse_cards(hand)] for hand in HEADS_UP)
    boards = combinations([card for card in range(len(DECK)) if card not in first + second], 5)
    return sum(evaluate_omaha_cards(*board, *first) < evaluate_omaha_cards(*board, *second) for board in boards)


def milliseconds(work: Callable[[], object], rounds: int = 15) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def main() -> None:
    print(f"The first call, which builds the tables: {milliseconds(lambda: odds('omaha', HEADS_UP), 1):.0f} ms")
    found = odds("omaha", HEADS_UP)
    assert round(found.chances[HEADS_UP[0]].win * found.boards) == wins_by_phevaluator()
    ours, theirs = milliseconds(lambda: odds("omaha", HEADS_UP)), milliseconds(wins_by_phevaluator, 3)
    print(f"Heads-up pre-flop Omaha: {ours:.1f} ms; phevaluator {theirs:.0f} ms, {theirs / ours:.0f} times as long")
    print(f"Four-way Big O flop, with outs: {milliseconds(lambda: odds('bigo', FOUR_WAY, '8h 6d 2h')):.1f} ms")
    print(f"Four-way Big O pre-flop: {milliseconds(lambda: odds('bigo', FOUR_WAY)):.1f} ms")


if __name__ == "__main__":
    main()
