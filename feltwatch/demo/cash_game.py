"""Simulated betting with real amounts: it is legal, the chips add up, and the stacks run on from hand to hand."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Literal, get_args

from feltwatch.demo.chip_piles import TALLEST, ChipPiles, Laying, Pile, chips_in
from feltwatch.demo.chip_set import Chips, ChipSet
from feltwatch.demo.choices import choose
from feltwatch.demo.dealer import Dealer
from feltwatch_engine.chips.betting import Betting, MoveKind
from feltwatch_engine.chips.stakes import Posts, structure_for
from feltwatch_engine.games import PRE_FLOP, Game
from feltwatch_vision.layout.zones import BOARD_ZONE
from feltwatch_vision.simulation.props import Prop
from feltwatch_vision.stacks import Run

Shares = Callable[[Collection[int]], Mapping[int, Fraction]]  # of a pot that those seats can win

_BUY_INS = (50, 75, 100, 100, 100, 150)  # big blinds
_BUYS_AGAIN = 12  # big blinds
_POT_PLACES = (4.4, 3.9 + 1j, 3.9 - 1j, 1.7j, -1.7j, 1.8 - 1.7j, 1.8 + 1.7j, -1.5 + 1.7j)  # card widths from the board
_UNTIDY_POT = 14  # piles


@dataclass(frozen=True)
class Action:
    """`total` is what the seat has put in on that street afterwards. At `time` its chips, or its cards, have landed."""

    street: int
    seat: int
    verb: MoveKind | Literal["post"]
    total: int
    time: float
    all_in: bool = False
    splashed: bool = False  # it went straight into the pot


@dataclass(frozen=True)
class HandBets:
    """The truth about one hand's chips, by seat and in minor units. `paid` and `won` include an uncalled bet."""

    actions: tuple[Action, ...]
    stacks: dict[int, int]  # before the blinds
    bought: dict[int, int]  # the part of those that was bought just before the hand
    paid: dict[int, int]
    won: dict[int, int]

    @property
    def pot(self) -> int:
        return sum(self.paid.values())


@dataclass
class _Player:
    """Someone's chips and habits. Places are in card widths from the table's middle."""

    chips: Chips
    home: complex
    bets_at: complex
    laying: Laying
    guards: bool


class CashGame:
    """The betting at a table where people are seated. A fraction of the bets is `splashed` straight into the pot."""

    def __init__(self, dealer: Dealer, chip_set: ChipSet, seats: Collection[int], splashed: float = 0.0) -> None:
        self.chip_set, self.piles = chip_set, ChipPiles(dealer, chip_set)
        self._dealer, self._rng, self._splashed = dealer, dealer.rng, splashed
        self._players = {seat: self._seat(seat) for seat in seats}
        self._pot_at = max(self._rng.sample(_POT_PLACES, 4), key=self._room_for_a_pot)
        self._seats: Sequence[int] = ()
        self._actions, self._bought, self._taken_back = list[Action](), dict[int, int](), Counter[int]()
        self._guarded: dict[int, tuple[Pile, Prop]] = {}
        for seat in seats:
            self._buy_in(seat, 0)

    def _seat(self, seat: int) -> _Player:
        rng, place = self._rng, self.piles.place_of
        home = self._dealer.toward_middle(seat, rng.uniform(-1.1, -0.5), rng.choice((-1, -1, 1)) * rng.uniform(1.6, 2))
        bets_at = self._dealer.toward_middle(seat, rng.uniform(1.3, 2.2), rng.uniform(-0.8, 0.8))
        return _Player(Chips(), place(home), place(bets_at), rng.choice(get_args(Laying)), rng.random() < 0.2)

    def _room_for_a_pot(self, at: complex) -> float:
        return min(abs(player.bets_at - at) for player in self._players.values())

    @property
    def _middle_of_the_pot(self) -> complex:
        """It is on the other side of the board from the muck."""
        board = self.piles.place_of(self._dealer.middle(BOARD_ZONE))
        is_beside = abs(self._pot_at.real) > 3
        return board + complex(self._pot_at.real * (-self._dealer.muck_side if is_beside else 1), self._pot_at.imag)

    def stack_of(self, seat: int) -> int:
        return self.chip_set.worth(self._players[seat].chips)

    def _restack(self, seat: int, time: float) -> None:
        self.piles.restack(seat, self._players[seat].chips, self._players[seat].home, time)

    def _buy_in(self, seat: int, time: float) -> None:
        self._bought[seat] = self._rng.choice(_BUY_INS) * self.chip_set.blinds[1]
        self._players[seat].chips += self.chip_set.buy(self._bought[seat])
        self._restack(seat, time)

    def post(self, game: Game, seats: Sequence[int]) -> None:
        """Begins a hand of these seats, from the button's left. After a misdeal the blinds are still out."""
        if self._seats:
            return
        for seat in seats:
            if self.stack_of(seat) < _BUYS_AGAIN * self.chip_set.blinds[1]:
                self._buy_in(seat, self._dealer.reach(self.piles.pose_at(self._players[seat].home), seat)[1])
        structure = structure_for(self.chip_set.stakes, Posts(), game, seats)
        self._seats, self._betting = seats, Betting(structure, [*map(str, seats)], [*map(self.stack_of, seats)])
        for seat, ante in zip(seats, self._betting.antes, strict=True):
            if ante:
                self._put_out(seat, ante, splashed=True)
        for blind, seat in sorted(zip(self._betting.posted, seats, strict=True)):
            if blind:
                self._actions.append(Action(PRE_FLOP, seat, "post", blind, self._put_out(seat, blind, splashed=False)))

    @property
    def is_over(self) -> bool:
        return self._betting.over

    @property
    def has_an_all_in(self) -> bool:
        return any(action.all_in for action in self._actions)

    def _put_out(self, seat: int, amount: int, splashed: bool) -> float:
        """Adds chips beside any that the player has out. Returns when they land."""
        player, rng, piles = self._players[seat], self._rng, self.piles
        if amount > self.stack_of(seat):
            self._take_back_guard(seat, self._dealer.now)
        chips = self.chip_set.take(player.chips, amount, in_small_chips=rng.random() < 0.2)
        near = player.bets_at + complex(rng.gauss(0, 0.25), rng.gauss(0, 0.25))
        near = self._middle_of_the_pot if splashed else next((p.place for p in piles.lying("bet", seat)), near)
        laying = player.laying if rng.random() < 0.7 else rng.choice(get_args(Laying))
        home = piles.pose_at(player.home)
        arrives, leaves = self._dealer.reach(home, seat, rng.uniform(0.4, 0.9), then=piles.pose_at(near))
        self._restack(seat, arrives)
        if splashed:
            piles.lay(chips, "side by side", near, ("pot", 0), leaves, (arrives, home))
        else:
            piles.lay(chips, laying, near, ("bet", seat), leaves, (arrives, home))
        return leaves

    def _guard(self, seat: int) -> None:
        """Puts a chip on the player's cards, if they lie on the table."""
        player, card = self._players[seat], self._dealer.hands[seat][-1]
        is_lying = card.gone == inf and not card.pose.height and card.times[-1] <= self._dealer.now
        if player.guards and is_lying and seat not in self._guarded and player.chips.total() > 1:
            colour, (_, leaves) = self._rng.choice([*+player.chips]), self._dealer.reach(card.pose, seat)
            player.chips[colour] -= 1
            self._restack(seat, leaves)
            guard = Pile(self.piles.place_of(card.pose), (Run(colour, 1),), "guard", seat, leaves)
            self._guarded[seat] = self.piles.put(guard, height=0.01), card

    def _take_back_guard(self, seat: int, time: float) -> None:
        guard, _ = self._guarded.pop(seat)
        self.piles.remove([guard], time)
        self._players[seat].chips += chips_in([guard])
        self._restack(seat, time)

    def _take_back_guards(self, by: float = inf) -> None:
        """Each goes back to its stack when its cards were first moved, or `by` that time."""
        for seat, (guard, card) in [*self._guarded.items()]:
            if (moved := min([by, card.gone, *(time for time in card.times if time > guard.since)])) < inf:
                self._take_back_guard(seat, moved)

    def play_round(self, folding: Collection[int], shoves: bool, fold: Callable[[int], None]) -> None:
        """One street's betting. Those in `folding` give up if they are bet into. With `shoves` the others go all in."""
        betting, dealer, rng, street = self._betting, self._dealer, self._rng, self._betting.street
        giving_up, shoves = [*map(self._seats.index, folding)], shoves and betting.structure.limit != "fixed"
        for seat in dealer.hands if street == PRE_FLOP else ():
            self._guard(seat)
        while (actor := betting.actor) is not None and betting.street == street:
            self._take_back_guards()
            dealer.wait(rng.expovariate(1.2))
            seat, out = self._seats[actor], betting.bets[actor]
            betting.act(actor, *choose(betting, rng, giving_up, shoves))
            move = betting.moves[-1]
            splashed = move.total > out and not move.all_in and rng.random() < self._splashed
            if move.action == "fold":
                fold(seat)
                time = dealer.now - 0.3
            elif move.action == "check":
                time = dealer.reach(dealer.toward_middle(seat, -0.5, 1), seat)[1] if rng.random() < 0.6 else dealer.now
            else:
                time = self._put_out(seat, move.total - out, splashed)
            self._actions.append(Action(street, seat, move.action, move.total, time, move.all_in, splashed))
        if len(betting.live) > 1:
            self._gather(street)

    def _return_uncalled(self, street: int) -> None:
        """Whoever bet more than anyone could call takes the rest back, unless it is already in the pot."""
        totals = {action.seat: action.total for action in self._actions if action.street == street}
        *_, second, seat = sorted(totals, key=totals.__getitem__)
        chips, uncalled = chips_in(out := self.piles.lying("bet", seat)), totals[seat] - totals[second]
        if 0 < uncalled <= self.chip_set.worth(chips):
            _, leaves = self._dealer.reach(self.piles.pose_at(out[0].place), seat, 1)
            self._players[seat].chips += self.chip_set.take(chips, uncalled)
            self._taken_back[seat] += uncalled
            self.piles.remove(out, leaves)
            self.piles.lay(+chips, "by colour", out[0].place, ("bet", seat), leaves)
            self._restack(seat, leaves)

    def _gather(self, street: int) -> None:
        """The dealer draws the bets into the pot, those of a seat or a few at a time, and stacks an untidy pot."""
        dealer, piles, rng = self._dealer, self.piles, self._rng
        if not piles.lying("bet"):
            return
        self._take_back_guards()
        dealer.now = max(dealer.now - 0.15, self._actions[-1].time + rng.uniform(0.6, 3) - 0.4)
        self._return_uncalled(street)
        while out := piles.lying("bet"):
            seats = sorted({pile.seat for pile in out})[: rng.randint(1, 3)]
            piles.slide([pile for pile in out if pile.seat in seats], self._middle_of_the_pot, ("pot", 0))
        if len(pot := piles.lying("pot")) > _UNTIDY_POT:
            _, leaves = dealer.reach(piles.pose_at(self._middle_of_the_pot), hold=1)
            piles.remove(pot, leaves)
            piles.lay(chips_in(pot), "by colour", self._middle_of_the_pot, ("pot", 0), leaves)

    def _winnings(self, paid: dict[int, int], shares: Shares) -> dict[int, int]:
        """Each side pot is shared among those who paid into it. The first of its winners has any odd chips."""
        live, chip = [self._seats[player] for player in self._betting.live], self._betting.structure.chip
        won, below = dict.fromkeys(paid, 0), 0
        for level in sorted({paid[seat] for seat in live}):
            pot, below = sum(min(amount, level) - min(amount, below) for amount in paid.values()), level
            split = shares([seat for seat in live if paid[seat] >= level])
            parts = {seat: pot * share // chip * chip for seat, share in split.items() if share}
            parts[next(iter(parts))] += pot - sum(parts.values())
            won |= {seat: won[seat] + part for seat, part in parts.items()}
        return {seat: amount for seat, amount in won.items() if amount}

    def pay(self, shares: Shares, pushed: bool = False) -> HandBets:
        """Ends the hand. The winners take their chips, or have them `pushed` to them, and soon stack them."""
        dealer, piles, betting = self._dealer, self.piles, self._betting
        self._take_back_guards(by=dealer.now)
        paid = dict(zip(self._seats, betting.antes, strict=True))
        for (_, seat), total in {(action.street, action.seat): action.total for action in self._actions}.items():
            paid[seat] += total
        won = self._winnings(paid := {seat: amount for seat, amount in paid.items() if amount}, shares)
        due = Counter(won) - self._taken_back
        for seat, amount in due.items():
            share = piles.lying("pot") + piles.lying("bet")
            if amount < self.chip_set.worth(chips := chips_in(share)):
                _, leaves = dealer.reach(piles.pose_at(self._middle_of_the_pot), hold=1.5)
                piles.remove(share, leaves)
                piles.lay(self.chip_set.take(chips, amount), "by colour", self._middle_of_the_pot, ("pot", 0), leaves)
                share = piles.lying("pot")
                piles.lay(+chips, "by colour", self._middle_of_the_pot, ("pot", 0), leaves)
            player = self._players[seat]
            piles.slide(share, (2 * player.home + player.bets_at) / 3, ("winnings", seat), 0 if pushed else seat)
        for seat in due:
            dealer.wait(self._rng.choice((0, 1, 2)))
            _, leaves = dealer.reach(piles.pose_at(self._players[seat].home), seat, 1)
            self._players[seat].chips += chips_in(share := piles.lying("winnings", seat))
            self.chip_set.colour_up(self._players[seat].chips, 2 * TALLEST)
            piles.remove(share, leaves)
            self._restack(seat, leaves)
        stacks = dict(zip(self._seats, betting.starting, strict=True))
        bought = {seat: self._bought.pop(seat) for seat in self._seats if seat in self._bought}
        truth = HandBets(tuple(self._actions), stacks, bought, paid, won)
        self._seats, self._actions, self._taken_back = (), [], Counter()
        return truth
