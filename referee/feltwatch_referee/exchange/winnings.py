"""Compares what a hand should have paid with what its history records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import Pot, payouts, split_pots
from feltwatch_engine.text import listing
from feltwatch_referee.exchange.history import UNKNOWN_STACK, History, Result
from feltwatch_referee.exchange.history_replay import Ending

Recorded = list[int | Decimal]  # each player's winnings, in the order of `Betting`, in minor units
_MOST_RAKE = 10  # per cent of the pot that may be missing from a file that states no rake; no room takes more


@dataclass(frozen=True)
class Winnings:
    """What each player in the betting takes from the pots, after the rake."""

    won: list[int]
    rake: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_short: bool = False  # whether the file does not state the rake, which may then be a wrong payout instead


def _after_rake(pots: Sequence[Pot], rake: int) -> Iterator[Pot]:
    """The rake comes out of the main pot first."""
    for pot in pots:
        taken = min(rake, pot.amount)
        rake -= taken
        yield replace(pot, amount=pot.amount - taken) if taken else pot


def _our_winnings(betting: Betting, ending: Ending, rake: int) -> list[int]:
    totals = payouts(split_pots(list(_after_rake(ending.pots, rake)), ending.showdowns, betting.structure.chip))
    return [totals.get(label, 0) for label in betting.names]


def _whole_shares(pot: Pot, ending: Ending, chip: int) -> Counter[str]:
    """What each winner gets of a pot before any odd chip, however the pot is split."""
    shown = [name for name in pot.players if ending.showdowns and name in ending.showdowns[0].hands]
    boards = [list(filter(None, showdown.winners(shown))) for showdown in ending.showdowns] if shown else []
    shares = Counter[str]()
    for halves in boards or [[list(pot.players)]]:
        for names in halves:
            parts = max(len(boards), 1) * len(halves) * len(names)
            shares.update(dict.fromkeys(names, pot.amount // chip // parts * chip))
    return shares


def _differs_only_by_odd_chips(recorded: Recorded, betting: Betting, ending: Ending, rake: int) -> bool:
    """Whether these winnings differ only in who has the odd chips, and in which pots bore the rake."""
    least, most, chip = Counter[str](), Counter[str](), betting.structure.chip
    for pot in ending.pots:
        shares = _whole_shares(pot, ending, chip)
        least.update(_whole_shares(replace(pot, amount=max(0, pot.amount - rake)), ending, chip))
        most.update({name: share + pot.amount - shares.total() for name, share in shares.items()})
    within = all(least[name] <= amount <= most[name] for name, amount in zip(betting.names, recorded, strict=True))
    return within and sum(recorded) == betting.pot - rake and not any(amount % 1 for amount in recorded)


def _stack_before_payout(history: History, betting: Betting, player: int) -> int:
    return history.stacks[history.in_turn[player]] - betting.starting[player] + betting.stacks[player]


def _recorded_winnings(history: History, result: Result, betting: Betting, due: Sequence[int]) -> list[Recorded]:
    """What the file may mean, since some count an uncalled bet as won. A hidden amount is taken to be what is `due`."""
    recorded: Recorded = []
    for n, who in enumerate(history.in_turn):
        if (amount := result.amounts[who]) is None or (result.are_stacks and history.stacks[who] >= UNKNOWN_STACK):
            recorded.append(due[n])
        else:
            recorded.append(amount - _stack_before_payout(history, betting, n) if result.are_stacks else amount)
    if result.are_stacks or not any(betting.returned) or result.pot == betting.pot:
        return [recorded]
    return [recorded, [amount - back for amount, back in zip(recorded, betting.returned, strict=True)]]


def _mismatches(history: History, result: Result, betting: Betting, due: Sequence[int]) -> Iterator[str]:
    number, readings = history.units.number, _recorded_winnings(history, result, betting, due)
    for n, who in enumerate(history.in_turn):
        if all(reading[n] != due[n] for reading in readings) and (amount := result.amounts[who]) is not None:
            kept = _stack_before_payout(history, betting, n)
            should = f"finish with {number(kept + due[n])}" if result.are_stacks else f"collect {number(due[n])}"
            written = number(amount) if isinstance(amount, int) else amount.scaleb(-history.units.digits)
            yield f"{history.labels[who]} should {should}, but the file has {written}"


def _paid_but_not_dealt_in(history: History, result: Result) -> Iterator[str]:
    for who, amount in enumerate(result.amounts):
        if amount and who not in history.in_turn:
            yield f"{history.labels[who]} was not in the hand, but collects {history.units.number(int(amount))}"


def pot_problems(history: History, betting: Betting) -> list[str]:
    """A file may give the pot with or without an uncalled bet, and before or after the rake."""
    if (result := history.result) is None or result.pot is None:
        return []
    possible = [betting.pot + back - rake for back in (0, sum(betting.returned)) for rake in (0, result.rake or 0)]
    ours, theirs = history.units.number(betting.pot), history.units.number(result.pot)
    return [] if result.pot in possible else [f"the pot comes to {ours}, but the file has {theirs}"]


def _rake(result: Result, recorded: Recorded, betting: Betting) -> int:
    missing = betting.pot - sum(recorded)
    plausible = 0 < missing <= betting.pot * _MOST_RAKE // 100
    return int(missing) * plausible if result.rake is None else result.rake


def _difference(history: History, betting: Betting, due: Sequence[int], recorded: Recorded) -> str:
    gains = [(name, int(amount) - ours) for name, ours, amount in zip(betting.names, due, recorded, strict=True)]
    write = history.units.number
    return listing([f"{name} has {write(abs(gain))} {'more' if gain > 0 else 'less'}" for name, gain in gains if gain])


def _accept_recorded(history: History, betting: Betting, ending: Ending, recorded: Recorded, rake: int) -> Winnings:
    due, notes = _our_winnings(betting, ending, rake), []
    if is_short := bool(history.result and rake != (history.result.rake or 0)):
        short = _difference(history, betting, _our_winnings(betting, ending, 0), recorded)
        notes.append(f"The payout is {history.units.number(rake)} short, and the file states no rake: {short}.")
    if due != recorded:
        cause = "the odd chip" + " and which pot bore the rake" * bool(rake and ending.pots[1:])
        notes.append(f"It differs only by {cause}: {_difference(history, betting, due, recorded)}.")
    return Winnings(list(map(int, recorded)), rake, [], notes, is_short)


def _is_off_by_a_chip(recorded: Recorded, due: Sequence[int], chip: int) -> bool:
    """Whether winners have a chip more or less each, as when a site splits the same money into more pots."""
    near = (abs(int(amount) - ours) <= chip * bool(ours) for amount, ours in zip(recorded, due, strict=True))
    return sum(recorded) == sum(due) and all(near) and not any(amount % 1 for amount in recorded)


def compare_winnings(history: History, betting: Betting, ending: Ending) -> Winnings:
    """If a site or a rake only changes who gets the odd chips, the file's winnings are kept, and a note says so."""
    if (result := history.result) is None:
        return Winnings(_our_winnings(betting, ending, 0))
    stated, outsiders = result.rake or 0, list(_paid_but_not_dealt_in(history, result))
    readings = _recorded_winnings(history, result, betting, due := _our_winnings(betting, ending, stated))
    if due in readings:
        return Winnings(due, stated, outsiders)
    notes: list[str] = []
    for recorded in readings:
        if _differs_only_by_odd_chips(recorded, betting, ending, rake := _rake(result, recorded, betting)):
            found = _accept_recorded(history, betting, ending, recorded, rake)
            if history.from_a_site or rake:
                return replace(found, problems=outsiders)
            notes = found.notes
        elif _is_off_by_a_chip(recorded, due, betting.structure.chip):
            notes = [f"It differs only as if by an odd chip: {_difference(history, betting, due, recorded)}."]
    return Winnings(due, stated, [*_mismatches(history, result, betting, due), *outsiders], notes)
