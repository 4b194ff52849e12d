"""Places, prizes and bounties, worked out afresh from a tournament's facts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from feltwatch_engine.chips.accounts import even_shares
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.deals import by_chips, by_icm
from feltwatch_engine.tournament.payouts import prizes, usual_shares
from feltwatch_engine.tournament.rules import Rules
from feltwatch_engine.tournament.state import KnockOut, Tournament


@dataclass(frozen=True)
class Finish:
    """No two players have one `place`. Those who tie share the prizes of the places from `best` to `worst`."""

    player: int
    place: int
    best: int
    worst: int
    prize: int


@dataclass(frozen=True)
class Bounties:
    """What each player has `won`, and what is on the `heads` of those who are left."""

    won: Counter[int]
    heads: dict[int, int]


def payouts(rules: Rules, pool: int, entries: int, players: int) -> tuple[int, ...]:
    """The prize for each paid place. No more places are paid than there are players."""
    shares = (rules.shares or usual_shares(entries))[: max(1, players)]
    return tuple(prize for prize in prizes(pool, shares, rules.unit) if prize)


def prize_pool(tournament: Tournament) -> int:
    return sum(tournament.rules.terms(bought.kind).price for bought in tournament.sold)


def prizes_of(tournament: Tournament) -> tuple[int, ...]:
    return payouts(tournament.rules, prize_pool(tournament), tournament.entries.total(), len(tournament.entries))


def is_on_the_bubble(tournament: Tournament) -> bool:
    """Whether the next player out is the last to win nothing."""
    return tournament.deal is None and len(tournament.playing) == len(prizes_of(tournament)) + 1


def _ties(players: Sequence[int], order: Callable[[int], int]) -> list[list[int]]:
    return [list(tied) for _, tied in groupby(sorted(players, key=order), order)]


def _within_one_hand(group: Sequence[KnockOut]) -> list[list[int]]:
    """Whoever began it with more places higher."""
    are_known = all(out.stack is not None for out in group)
    order = {out.player: -(out.stack or 0) if are_known else out.rank for out in group}
    return _ties(list(order), order.__getitem__)


def _order_of_finish(tournament: Tournament) -> Iterator[list[int]]:
    """From the best, with those who tie together. Only a player's last knock-out counts, and none if they are back."""
    left, deal = tournament.left, tournament.deal
    if tournament.is_finished:
        yield from _ties(left, lambda player: -deal.stacks[player] if deal else 0)
    last = {out.player: out for out in tournament.knock_outs if out.player not in left}
    for _, group in groupby(sorted(last.values(), key=lambda out: (-out.group, out.number)), lambda out: out.group):
        yield from _within_one_hand(list(group))


def finishes(tournament: Tournament) -> list[Finish]:
    """From the best place that is decided. A late entry moves each of them down by one."""
    if tournament.cancelled is not None:
        return []
    paid, deal, found = prizes_of(tournament), tournament.deal, list[Finish]()
    for tied in _order_of_finish(tournament):
        best = len(tournament.playing) + len(found) + 1
        worst = best + len(tied) - 1
        shares = even_shares(sum(paid[best - 1 : worst]), tied)
        for place, player in enumerate(tied, best):
            prize = deal.shares[player] + deal.left * (place == 1) if deal and player in deal.shares else shares[player]
            found.append(Finish(player, place, best, worst, prize))
    return found


def bounties(tournament: Tournament) -> Bounties:
    """At the end, those who are left take their own bounties, and share any that nobody was said to have taken."""
    rules, won, unclaimed = tournament.rules, Counter[int](), 0
    if tournament.cancelled is not None:
        return Bounties(won, {})
    heads, entries_left = dict.fromkeys(tournament.entries, rules.bounty), tournament.entries.copy()
    for out in tournament.knock_outs:
        bounty, heads[out.player] = heads[out.player], rules.bounty
        entries_left[out.player] -= 1
        if not out.by:
            unclaimed += bounty
            continue
        for taker, share in even_shares(bounty, out.by).items():
            on_their_head = share // 2 if rules.progressive and entries_left[taker] else 0
            won[taker] += share - on_their_head
            heads[taker] += on_their_head
    heads = {player: heads[player] for player in tournament.left}
    if tournament.is_running:
        return Bounties(won, heads)
    won.update(heads)
    won.update(even_shares(unclaimed, tournament.left))
    return Bounties(won, {})


def knock_outs_by_player(tournament: Tournament) -> Counter[int]:
    """How many each has put out, alone or with another."""
    made = tournament.knock_outs if tournament.cancelled is None else ()
    return Counter(taker for out in made for taker in out.by)


def prizes_left(tournament: Tournament) -> tuple[int, ...]:
    return prizes_of(tournament)[: len(tournament.left)]


def most_to_leave(tournament: Tournament) -> int:
    """What a deal leaves to play for comes out of the first prize, which must stay the largest."""
    first, second, *_ = (*prizes_left(tournament), 0, 0)
    return first - second


def both_deals(tournament: Tournament, stacks: Sequence[int], left: int, unit: int) -> tuple[list[int], list[int]]:
    """Each stack's share by ICM and by chips, of the prizes that remain less what is `left` to play for."""
    if not (remaining := prizes_left(tournament)):
        raise InputError("there are no prizes to share")
    shared = (remaining[0] - left, *remaining[1:])
    if not any(shared):
        raise InputError("that leaves nothing to share")
    return by_icm(stacks, shared, unit), by_chips(stacks, shared, unit)
