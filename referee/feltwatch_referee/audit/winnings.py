"""Compares what a hand should have paid with what its history records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.chips.pots import Pot, payouts, split_pots
from feltwatch_engine.text import listing
from feltwatch_referee.audit.history_replay import Ending
from feltwatch_referee.formats.history import UNKNOWN_STACK, History, Result

_MOST_RAKE = 10  # per cent of the pot that may be missing from a file that states no rake; no room takes more


@dataclass(frozen=True)
class Winnings:
    """What each player in the betting takes from the pots, after the rake."""

    won: list[int]
    rake: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _raked(pots: Sequence[Pot], rake: int) -> Iterator[Pot]:
    """The rake comes out of the main pot first."""
    for pot in pots:
        taken = min(rake, pot.amount)
        rake -= taken
        yield replace(pot, amount=pot.amount - taken) if taken else pot


def _due(betting: Betting, ending: Ending, rake: int) -> list[int]:
    totals = payouts(split_pots(list(_raked(ending.pots, rake)), ending.showdowns, betting.structure.chip))
    return [totals.get(label, 0) for label in betting.names]


def _whole_shares(pot: Pot, ending: Ending, chip: int) -> Counter[str]:
    """What each winner gets of a pot before any odd chip, whichever way it is cut."""
    shown = [name for name in pot.players if ending.showdowns and name in ending.showdowns[0].hands]
    boards = [list(filter(None, showdown.winners(shown))) for showdown in ending.showdowns] if shown else []
    shares = Counter[str]()
    for halves in boards or [[list(pot.players)]]:
        for names in halves:
            shares.update(
                dict.fromkeys(names, pot.amount // chip // (max(len(boards), 1) * len(halves) * len(names)) * chip)
            )
    return shares


def _is_another_cut(recorded: Sequence[int | Decimal], betting: Betting, ending: Ending, rake: int) -> bool:
    """Whether these winnings differ only in who has the odd chips, and in which pots bore the rake."""
    least, most, chip = Counter[str](), Counter[str](), betting.structure.chip
    for pot in ending.pots:
        shares = _whole_shares(pot, ending, chip)
        least.update(_whole_shares(replace(pot, amount=max(0, pot.amount - rake)), ending, chip))
        most.update({name: share + pot.amount - shares.total() for name, share in shares.items()})
    within = all(least[name] <= amount <= most[name] for name, amount in zip(betting.names, recorded, strict=True))
    return within and sum(recorded) == betting.pot - rake and not any(amount % 1 for amount in recorded)


def _readings(history: History, result: Result, betting: Betting, due: Sequence[int]) -> list[list[int | Decimal]]:
    """The winnings that the file may mean, since some count an uncalled bet as won. One that it hides is as due."""
    amounts = zip((result.amounts[who] for who in history.in_turn), history.in_turn, strict=True)
    recorded: list[int | Decimal] = []
    for n, (amount, who) in enumerate(amounts):
        if amount is None or (result.are_stacks and history.stacks[who] >= UNKNOWN_STACK):
            recorded.append(due[n])
        else:
            recorded.append(
                amount - result.are_stacks * (history.stacks[who] - betting.starting[n] + betting.stacks[n])
            )
    if result.are_stacks or not any(betting.returned):
        return [recorded]
    return [recorded, [amount - back for amount, back in zip(recorded, betting.returned, strict=True)]]


def _mismatches(history: History, result: Result, betting: Betting, due: Sequence[int]) -> Iterator[str]:
    number, readings = history.units.number, _readings(history, result, betting, due)
    for n, who in enumerate(history.in_turn):
        if all(reading[n] != due[n] for reading in readings) and (amount := result.amounts[who]) is not None:
            kept = history.stacks[who] - betting.starting[n] + betting.stacks[n]
            should = f"finish with {number(kept + due[n])}" if result.are_stacks else f"collect {number(due[n])}"
            written = number(amount) if isinstance(amount, int) else amount.scaleb(-history.units.digits)
            yield f"{history.labels[who]} should {should}, but the file has {written}"


def _other_faults(history: History, result: Result, betting: Betting) -> Iterator[str]:
    """What is wrong with the record apart from the winnings of those who played."""
    number = history.units.number
    for who, amount in enumerate(result.amounts):
        if amount and who not in history.in_turn:
            yield f"{history.labels[who]} was not in the hand, but collects {number(int(amount))}"
    if result.pot is not None and result.pot - betting.pot not in (
        0,
        back := sum(betting.returned),
        -(result.rake or 0),
        back - (result.rake or 0),
    ):
        yield f"the pot comes to {number(betting.pot)}, but the file has {number(result.pot)}"


def _moved(history: History, betting: Betting, due: Sequence[int], recorded: Sequence[int | Decimal]) -> str:
    gains = [(name, int(amount) - ours) for name, ours, amount in zip(betting.names, due, recorded, strict=True)]
    write = history.units.number
    return listing([f"{name} has {write(abs(gain))} {'more' if gain > 0 else 'less'}" for name, gain in gains if gain])


def _rake(result: Result, recorded: Sequence[int | Decimal], betting: Betting) -> int:
    missing = betting.pot - sum(recorded)
    plausible = 0 < missing <= betting.pot * _MOST_RAKE // 100
    return int(missing) * plausible if result.rake is None else result.rake


def compare_winnings(history: History, betting: Betting, ending: Ending) -> Winnings:
    """Where the file only cuts a pot another way, the winnings are the file's, and a note says so."""
    result, stated = history.result, history.result.rake or 0 if history.result else 0
    due = _due(betting, ending, stated)
    if result is None:
        return Winnings(due)
    faults, readings = list(_other_faults(history, result, betting)), _readings(history, result, betting, due)
    if due in readings:
        return Winnings(due, stated, faults)
    notes = []
    for recorded in readings:
        if not _is_another_cut(recorded, betting, ending, rake := _rake(result, recorded, betting)):
            continue
        ours, cause = (
            _due(betting, ending, rake),
            "the odd chip" + " and which pot bore the rake" * bool(rake and ending.pots[1:]),
        )
        notes = [f"The {history.units.number(rake)} that the file leaves out is taken to be the rake."] * (
            rake != stated
        )
        notes += [f"It differs only by {cause}: {_moved(history, betting, ours, recorded)}."] * (ours != recorded)
        if history.by_own_rules or rake:
            return Winnings(list(map(int, recorded)), rake, faults, notes)
    return Winnings(due, stated, [*_mismatches(history, result, betting, due), *faults], notes)
