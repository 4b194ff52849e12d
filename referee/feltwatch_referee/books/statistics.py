"""How each record played in one night's hands, added up, so that a player's page reads no hand."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations, product

from feltwatch_engine.hand.all_in_luck import AllIn
from feltwatch_engine.hand.conduct import Statistic
from feltwatch_referee.storage.records import Summary


@dataclass
class Counts:
    """How many `times` a player did each thing, in how many `chances`."""

    times: Counter[Statistic] = field(default_factory=Counter)
    chances: Counter[Statistic] = field(default_factory=Counter)

    def add(self, other: "Counts") -> None:
        self.times.update(other.times)
        self.chances.update(other.chances)


@dataclass
class Rivalry:
    """One player against another. A showdown is `won` or `lost` if only one of the two took anything.

    `money` is what the one won from the other, less what they lost to them, in so many `pots`.
    """

    showdowns: int = 0
    won: int = 0
    lost: int = 0
    pots: int = 0
    money: int = 0


@dataclass
class Statistics:
    """`counts` are by record and then by game, and `rivalries` by record and then by the other's.

    Each of the `all_ins` is given with its hand's id.
    """

    counts: dict[int, dict[str, Counts]] = field(default_factory=dict)
    rivalries: dict[int, dict[int, Rivalry]] = field(default_factory=dict)
    all_ins: list[tuple[int, AllIn]] = field(default_factory=list)

    def add(self, hand: int, summary: Summary) -> None:
        game = f"{summary.game}, in tournaments" if summary.in_tournament else summary.game
        for statistic, players in summary.conduct.items():
            for player, did in players.items():
                games = self.counts.setdefault(player, {})
                counts = games.get(game) or games.setdefault(game, Counts())
                counts.chances[statistic] += 1
                counts.times[statistic] += did
        for (player, won), (other, other_won) in permutations(summary.conduct.get("won-showdown", {}).items(), 2):
            rivalry = self._rivalry(player, other)
            rivalry.showdowns += 1
            rivalry.won += won > other_won
            rivalry.lost += won < other_won
        self._add_money(summary.net)
        self.all_ins += [(hand, all_in) for all_in in summary.all_in]

    def _rivalry(self, player: int, other: int) -> Rivalry:
        return self.rivalries.setdefault(player, {}).setdefault(other, Rivalry())

    def _add_money(self, net: dict[int, int]) -> None:
        """Each loser's loss goes to the winners in proportion to their gains."""
        winners, losers = ([player for player in net if sign * net[player] > 0] for sign in (1, -1))
        gained = sum(net[winner] for winner in winners)
        for winner, loser in product(winners, losers):
            amount = round(-net[loser] * net[winner] / gained)
            for rivalry, change in ((self._rivalry(winner, loser), amount), (self._rivalry(loser, winner), -amount)):
                rivalry.pots += 1
                rivalry.money += change
