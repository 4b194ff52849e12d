"""A tournament's money, as transfers between the players' tabs and the prize pool."""

from collections.abc import Iterator

from feltwatch_engine.chips.accounts import PRIZE_POOL, Purse, TournamentTransfer
from feltwatch_engine.chips.bank import BANK
from feltwatch_engine.tournament.results import bounties, finishes
from feltwatch_engine.tournament.rules import ENTRIES
from feltwatch_engine.tournament.state import Tournament

_BANKS_TAB = Purse("tab", BANK)


def transfers(tournament: Tournament) -> Iterator[TournamentTransfer]:
    """The pool ends empty: until the tournament is over, the bank keeps whatever has not been won."""
    rules, in_pool = tournament.rules, 0
    for bought in tournament.purchases:
        tab = Purse("tab", bought.player)
        if not bought.struck and tournament.cancelled is None:
            fee = rules.fee * (bought.kind in ENTRIES)
            in_pool += (staked := rules.cost(bought.kind) - fee)
            yield bought.kind, tab, PRIZE_POOL, staked, bought.time
            yield "fee", tab, _BANKS_TAB, fee, bought.time
        yield "payment", _BANKS_TAB, tab, bought.cash, bought.time
    for finish in finishes(tournament):
        in_pool -= finish.prize
        yield "prize", PRIZE_POOL, Purse("tab", finish.player), finish.prize, None
    for player, amount in bounties(tournament).won.items():
        in_pool -= amount
        yield "knock-outs", PRIZE_POOL, Purse("tab", player), amount, None
    yield "still-to-win", PRIZE_POOL, _BANKS_TAB, in_pool, None
