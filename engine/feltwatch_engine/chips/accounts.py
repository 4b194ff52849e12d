"""A session's money as double entry: each entry and hand becomes movements, and every figure is a sum of those."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple

from feltwatch_engine.chips.bank import BANK, BankEntry, HighHandPrize, MoneyKind

TournamentCause = Literal["entry", "re-entry", "rebuy", "add-on", "prize", "knock-outs", "still-to-win"]
Cause = MoneyKind | TournamentCause | Literal["hands", "amendment", "points", "bounty", "high-hand", "past-night"]
NOT_POKER = ("payment", "rake", "fee", "cost", "still-to-win")
Won = Mapping[int, Mapping[int, int]]  # chips won or lost, by player and then by hand


class Purse(NamedTuple):
    """One side of a double entry. A tab holds what a party is still to receive, and may be below zero."""

    kind: Literal["tab", "stack", "pot", "difference", "prize pool"]
    party: int = BANK


POT = Purse("pot")  # what the losers give and the winners take, so it ends empty
DIFFERENCE = Purse("difference")  # chips that a count found or missed, until someone is given them
PRIZE_POOL = Purse("prize pool")  # a tournament's entries and bounties
TournamentTransfer = tuple[Cause, Purse, Purse, int, float | None]  # from the first purse to the second, with its time


class Movement(NamedTuple):
    """An amount above zero that goes from one purse to another. Sums of hands and points have no `time`."""

    session: int
    cause: Cause
    source: Purse
    destination: Purse
    amount: int
    time: float | None


@dataclass
class Account:
    """One party's sums in a session. `tab` is by cause."""

    stack: int = 0
    tab: Counter[Cause] = field(default_factory=Counter)
    holds_chips: bool = False
    is_in_a_tournament: bool = False

    @property
    def staked(self) -> int:
        """What they have put into tournaments, without the fees."""
        return -self.tab["entry"] - self.tab["re-entry"] - self.tab["rebuy"] - self.tab["add-on"]

    @property
    def winnings(self) -> int:
        """Their prizes and bounties from tournaments."""
        return self.tab["prize"] + self.tab["knock-outs"]

    @property
    def bought(self) -> int:
        return -self.tab["buy-in"] - self.tab["missed-buy-in"]

    @property
    def corrections(self) -> int:
        return self.tab["adjustment"] + self.tab["amendment"]

    @property
    def prizes(self) -> int:
        """Side bets on the tab, 7-2 bounties and the high-hand prize."""
        return self.tab["side-bet"] + self.tab["bounty"] + self.tab["high-hand"]

    @property
    def extras(self) -> int:
        return self.tab["rake"] + self.tab["fee"] + self.tab["cost"]

    @property
    def result(self) -> int:
        """What was won or lost at the table."""
        return self.stack + sum(amount for cause, amount in self.tab.items() if cause not in NOT_POKER)


def round_to_zero_sum(exact: Mapping[int, Fraction]) -> dict[int, int]:
    """Whole amounts that still sum to zero: the largest remainders are rounded up."""
    rounded = {player: floor(amount) for player, amount in exact.items()}
    for player in sorted(exact, key=lambda player: rounded[player] - exact[player])[: -sum(rounded.values())]:
        rounded[player] += 1
    return rounded


def even_shares(amount: int, parties: Sequence[int]) -> dict[int, int]:
    """The first parties take what does not divide."""
    each, odd = divmod(amount, len(parties))
    return {party: each + (place < odd) for place, party in enumerate(parties)}


def _tab(party: int) -> Purse:
    return Purse("tab", party)


def _transfers(entry: BankEntry) -> Iterator[tuple[Cause, Purse, Purse, int]]:
    """What an entry moves. Cash that is handed over moves the other way between the tabs."""
    kind, amount, own, stack = entry.kind, entry.amount, _tab(entry.player), Purse("stack", entry.player)
    match kind:
        case "buy-in" | "missed-buy-in":
            yield kind, own, stack if kind == "buy-in" else DIFFERENCE, amount
            yield "payment", _tab(BANK), own, entry.cash
        case "cash-out":
            yield kind, stack, own, amount
            yield "payment", own, _tab(BANK), entry.cash
        case "adjustment" | "rake":
            yield kind, DIFFERENCE, own, amount
        case "payment":
            yield kind, _tab(entry.payee), own, amount
        case "side-bet":
            yield kind, own, _tab(entry.payee), amount
        case "side-bet-in-chips":
            yield kind, stack, Purse("stack", entry.payee), amount
        case "amendment-in-chips":
            yield "amendment", stack, Purse("stack", entry.payee), amount
            yield "amendment", _tab(entry.payee), own, amount
        case "fee" | "cost":
            shares = even_shares(amount, entry.among) if kind == "cost" else dict.fromkeys(entry.among, amount)
            yield from ((kind, _tab(sharer), own, share) for sharer, share in shares.items())


class Accounts:
    """One session's movements, and their sums by person.

    `won` is what the hands pushed across the table, and `on_the_tab` what they gave or took without chips. `stacks` and
    `holding` go by record, since two records of one person are counted apart. `contenders` are those still playing in a
    tournament.
    """

    def __init__(
        self,
        session: int,
        entries: Iterable[BankEntry],
        won: Won,
        on_the_tab: Iterable[tuple[Cause, Mapping[int, int]]],
        prize: HighHandPrize | None,
        person: Callable[[int], int],
        tournaments: Iterable[TournamentTransfer] = (),
        contenders: Iterable[int] = (),
    ) -> None:
        self._session, self._won, self._person = session, won, person
        self._posted = Counter[int]()  # how much of each record's winnings has been moved
        self.movements: list[Movement] = []
        self.stacks, self.holding = Counter[int](), set[int]()
        self._accounts, self._present = defaultdict[int, Account](Account), dict[int, None]()
        for entry in entries:
            self._enter(entry)
        for player in [*won, *self._posted]:
            self._post_hands(player, sum(won.get(player, {}).values()))
        for cause, changes in on_the_tab:
            for player, amount in changes.items():
                self._move(cause, POT, _tab(player), amount)
        if prize:
            self._award(prize)
        for transfer in tournaments:
            self._move(*transfer)
        self.contenders = set(map(person, contenders))
        self._sum_up()

    def _move(self, cause: Cause, source: Purse, destination: Purse, amount: int, time: float | None = None) -> None:
        ends = []
        for purse, change in ((source, -amount), (destination, amount)):
            if purse.kind == "stack":
                self.stacks[purse.party] += change
            ends.append(Purse(purse.kind, self._person(purse.party)))
            if cause != "payment":  # someone who only pays off another night has not played in this one
                self._present[ends[-1].party] = None
        if amount and ends[0] != ends[1]:
            start, end = ends if amount > 0 else ends[::-1]
            self.movements.append(Movement(self._session, cause, start, end, abs(amount), time))

    def _post_hands(self, player: int, total: int) -> None:
        self._move("hands", POT, Purse("stack", player), total - self._posted[player])
        self._posted[player] = total

    def _enter(self, entry: BankEntry) -> None:
        player = entry.player
        if entry.kind in ("count", "cash-out"):
            hands = self._won.get(player, {})
            self._post_hands(player, sum(won for hand, won in hands.items() if hand <= (entry.after_hand or 0)))
            self._move("count", DIFFERENCE, Purse("stack", player), entry.amount - self.stacks[player], entry.time)
        if entry.kind in ("buy-in", "count"):
            self.holding.add(player)
        elif entry.kind == "cash-out":
            self.holding.discard(player)
        for transfer in _transfers(entry):
            self._move(*transfer, entry.time)

    def _award(self, prize: HighHandPrize) -> None:
        """The bank keeps the prize while anyone has chips, since the high hand may yet be beaten."""
        for player in prize.players:
            self._move("high-hand", _tab(player), POT, prize.stake)
        for winner, share in even_shares(prize.amount, [BANK] if self.holding else prize.winners).items():
            self._move("high-hand", POT, _tab(winner), share)

    def _sum_up(self) -> None:
        holders = set(map(self._person, self.holding))
        for player, stack in list(self.stacks.items()):
            if self._person(player) not in holders:  # a stack that has been handed in cannot change
                self._move("amendment", Purse("stack", player), _tab(player), stack)
        self.difference = 0  # how far the cash-outs, the rake and any stacks exceed the buy-ins
        for movement in self.movements:
            for purse, change in ((movement.source, -movement.amount), (movement.destination, movement.amount)):
                if purse.kind == "tab":
                    self._accounts[purse.party].tab[movement.cause] += change
                self._accounts[purse.party].stack += change * (purse.kind == "stack")
                self.difference -= change * (purse == DIFFERENCE)
        for holder in holders:
            self._accounts[holder].holds_chips = True
        for contender in self.contenders:
            self._accounts[contender].is_in_a_tournament = True
        self.players = {party: self._accounts[party] for party in self._present if party != BANK}

    def of(self, player: int) -> Account:
        return self._accounts.get(self._person(player), Account())

    @property
    def in_play(self) -> int:
        """What the chips on the table should come to."""
        return sum(account.stack for account in self.players.values()) - self.difference

    @property
    def unexplained(self) -> int:
        """How far the counts were from the computed stacks, all added up."""
        return sum(movement.amount for movement in self.movements if movement.cause == "count")

    @property
    def are_balanced(self) -> bool:
        return not (self.holding or self.difference or self.contenders)

    def tabs(self, banker: int) -> Counter[int]:
        """What each is still to receive. The bank's own tab falls to `banker`, who may be a player."""
        tabs = Counter[int]()
        for party, account in self._accounts.items():
            tabs[self._person(banker) if party == BANK else party] += account.tab.total()
        return tabs
