"""Splits what was paid into a main pot and side pots, and pays them out."""

from collections.abc import Mapping, Sequence

from engine.errors import InputError
from engine.showdown import Showdown


def _share_out(amount: int, winners: Sequence[str], payouts: dict[str, int]) -> None:
    each, odd = divmod(amount, len(winners))
    for place, name in enumerate(winners):
        payouts[name] += each + (place < odd)


def pay_out(showdown: Showdown, paid: Mapping[str, int]) -> dict[str, int]:
    """`paid` is in whole chips. A payer with no hand in the showdown has folded."""
    for name in showdown.readings:
        if name not in paid:
            raise InputError(f"{name!r} has a hand but no amount paid")
    levels = sorted({paid[name] for name in showdown.readings})
    for name, amount in paid.items():
        if isinstance(amount, bool) or not isinstance(amount, int) or amount < 0:
            raise InputError(f"{name!r} paid {amount!r}: amounts are whole chips, zero or more")
        if amount > levels[-1]:
            raise InputError(f"{name!r} folded but paid {amount}, more than any tabled hand")
    payouts = dict.fromkeys(paid, 0)
    for floor, level in zip([0, *levels], levels, strict=False):
        pot = sum(min(amount, level) - min(amount, floor) for amount in paid.values())
        high, low = showdown.winners(name for name in showdown.readings if paid[name] >= level)
        low_half = pot // 2 if low and low != high else 0
        _share_out(pot - low_half, high, payouts)
        if low_half:
            _share_out(low_half, low, payouts)
    return payouts
