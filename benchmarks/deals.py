"""Times ICM in processor time, beside PokerKit's `calculate_icm`, and measures its error. Needs the test extra."""

import random
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median

from pokerkit import calculate_icm

from feltwatch_engine.tournament.deals import by_icm, icm_values

# Players and prizes. PokerKit tries every order of finish, so it is left out past ten players.
SIZES = ((3, 3), (6, 6), (10, 3), (10, 6), (10, 10), (27, 12), (100, 12), (100, 100))


def milliseconds(work: Callable[[], object]) -> float:
    """The median of as many runs as fit in about a second."""
    times: list[float] = []
    while sum(times) < 1000:
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return median(times)


def exact_values(big: int, small: int, players: int, prizes: list[int]) -> list[Fraction]:
    """ICM in fractions, for one big stack among equal small ones, which is easy to sum however many there are."""
    value, still_unplaced = Fraction(0), Fraction(1)
    for place, prize in enumerate(prizes, 1):
        takes_it = Fraction(big, big + small * (players - place))
        value += still_unplaced * takes_it * prize
        still_unplaced *= 1 - takes_it
    return [value, *[(sum(prizes) - value) / (players - 1)] * (players - 1)]


def worst_error(players: int, prizes: list[int]) -> float:
    """As a share of the prizes."""
    errors = []
    for big in (1, 3, 1000):
        pairs = zip(icm_values([big, *[1] * (players - 1)], prizes), exact_values(big, 1, players, prizes), strict=True)
        errors += [abs(Fraction(found) - exact) for found, exact in pairs]
    return float(max(errors) / sum(prizes))


def main() -> None:
    rng = random.Random(0)
    for players, places in SIZES:
        stacks = [rng.randrange(500, 50_000, 25) for _ in range(players)]
        prizes = [100_000 // place for place in range(1, places + 1)]
        line = f"{players} players, {places} prizes: {milliseconds(partial(by_icm, stacks, prizes)):.1f} ms"
        if players <= 10:
            line += f"; PokerKit {milliseconds(partial(calculate_icm, prizes, stacks)):.2f} ms"
        print(f"{line}; error {worst_error(players, prizes):.0e} of the prizes")


if __name__ == "__main__":
    main()
