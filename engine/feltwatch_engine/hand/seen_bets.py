"""The betting as the camera saw it, under whatever a person has typed or corrected. It moves nobody's money."""

from dataclasses import dataclass, replace

from feltwatch_engine.chips.betting import BetAction, Betting
from feltwatch_engine.chips.stakes import structure_for
from feltwatch_engine.games import PRE_FLOP, RIVER
from feltwatch_engine.hand.bets import betting_so_far, bettors, last_standing
from feltwatch_engine.hand.blinds import posts_of
from feltwatch_engine.hand.state import Hand, remembered
from feltwatch_engine.hand.values import Correction, SeenBet

PLENTY = 10**18  # the stack of a player who has not been seen to go all in


@dataclass(frozen=True)
class SeenBetting:
    """`bets` are the blinds and then every action. `betting` has played them, for the `seats` in that order.

    It `fits` unless some of the camera's account had to be left out. Its stacks mean nothing.
    """

    seats: list[int]
    bets: list[SeenBet]
    betting: Betting
    fits: bool

    @property
    def actions(self) -> list[SeenBet]:
        return [bet for bet in self.bets if bet.action != "post"]

    @property
    def paid(self) -> dict[int, int]:
        """All that each seat put in, with its ante and any bet that was not called."""
        return self.paid_by(RIVER)

    def paid_by(self, street: int) -> dict[int, int]:
        """The same, up to the end of a street."""
        totals = {(bet.street, bet.seat): bet.total for bet in self.bets if bet.street <= street}
        paid = dict(zip(self.seats, self.betting.antes, strict=True))
        for seat, blind in zip(self.seats, self.betting.dead_blinds, strict=False):
            paid[seat] += blind
        for (_, seat), total in totals.items():
            paid[seat] += total
        return paid

    @property
    def pot(self) -> int:
        """With any bet that was not called."""
        return sum(self.paid.values())

    @property
    def is_sure(self) -> bool:
        """Whether the betting is complete, and all of it is sure."""
        return self.betting.over and self.fits and all(bet.sure for bet in self.bets)

    def latest_on(self, street: int) -> dict[int, SeenBet]:
        """Each seat's last action on a street, whose total is what it has in front of it."""
        return {bet.seat: bet for bet in self.bets if bet.street == street}


def _in_at_the_end(hand: Hand) -> set[int]:
    """The seats that are known to have stayed to the end. There are none until the hand has reached it."""
    if hand.void:
        return set()
    showed = {seat.number for seat in hand.contenders()} if hand.run_out else set()
    won = {*hand.awarded} or ({last.number} if (last := last_standing(hand)) else set())
    mucked = {seat for seat, street in hand.seen_folds.items() if street is None}
    return won | showed | mucked if won or len(showed) > 1 else set()


class _Reading:
    """Plays the camera's account through the rules, which say whose turn it is and what a call comes to.

    A correction can call for actions that the account lacks, and so can an account that ends before the hand does.
    Those are supplied, and are never sure.
    """

    def __init__(self, hand: Hand, seats: list[int]) -> None:
        self.hand, self.seats, self.stayed = hand, seats, _in_at_the_end(hand)
        account = [bet for bet in hand.seen_bets if bet.seat in seats]
        self.left = [bet for bet in account if bet.action != "post"]
        self.corrections = dict(hand.corrected_bets)
        self.is_bet_corrected = False  # whether a person gave the amount that is to be matched
        posts = {bet.seat: bet for bet in account if bet.action == "post"}
        self.betting = self._begin(posts)
        self.bets = [
            SeenBet(PRE_FLOP, seat, "post", blind, seat in posts and posts[seat].sure, not stack)
            for seat, blind, stack in zip(seats, self.betting.posted, self.betting.stacks, strict=True)
            if blind
        ]

    def _begin(self, posts: dict[int, SeenBet]) -> Betting:
        hand, seats = self.hand, self.seats
        structure = structure_for(hand.stakes, posts_of(hand), hand.bet_as or hand.game, seats)
        stacks = [hand.stacks[seat] if hand.moves_stacks else PLENTY for seat in seats]
        if posts and not hand.moves_stacks:
            blinds = [posts[seat].total if seat in posts else 0 for seat in seats]
            for n in (n for n, seat in enumerate(seats) if seat in posts and posts[seat].all_in):
                stacks[n], blinds[n] = blinds[n] + structure.antes[n], max(blinds[n], structure.blinds[n])
            structure = replace(structure, blinds=tuple(blinds))
        return Betting(structure, [hand.names()[seat] for seat in seats], stacks)

    def read(self) -> SeenBetting:
        hand, betting = self.hand, self.betting
        typed = betting_so_far(hand) if hand.bets and hand.moves_stacks else None
        for move in typed.moves[: len(hand.bets)] if typed else ():
            self._take_correction(self.seats[move.player])
            self._take(self.seats[move.player])
            self.is_bet_corrected |= move.total > betting.to_match
            self._act("fold" if move.action == "fold" else "call", move.total, is_sure=True)
        while betting.actor is not None and (self.stayed or self._has_more()):
            self._play(self.seats[betting.actor])
        corrected = {street for street, _, _ in hand.corrected_bets}
        fits = all(bet.street in corrected or bet.action in ("fold", "check") for bet in self.left)
        if hand.bets_accepted:
            return SeenBetting(self.seats, [replace(bet, sure=True) for bet in self.bets], betting, True)
        return SeenBetting(self.seats, self.bets, betting, fits)

    def _has_more(self) -> bool:
        """Whether the camera or a person has told of an action that may yet be taken."""
        able = {self.seats[player] for player in self.betting.with_chips}
        told = [*((bet.street, bet.seat) for bet in self.left), *(key[:2] for key in self.corrections)]
        return any(street >= self.betting.street and seat in able for street, seat in told)

    def _own(self, seat: int) -> list[SeenBet]:
        """What is left of the seat's actions on this street."""
        return [bet for bet in self.left if (bet.street, bet.seat) == (self.betting.street, seat)]

    def _take(self, seat: int) -> SeenBet | None:
        if seen := next(iter(self._own(seat)), None):
            self.left.remove(seen)
        return seen

    def _take_correction(self, seat: int) -> Correction | None:
        """That of this turn. If the camera now gives the seat fewer turns, its last takes any later correction."""
        street = self.betting.street
        turn = sum((bet.street, bet.seat) == (street, seat) and bet.action != "post" for bet in self.bets)
        keys = sorted(key for key in self.corrections if key[:2] == (street, seat))
        is_its_last = [bet.action in ("bet", "raise", "call") for bet in self._own(seat)] == [True]
        return self.corrections.pop(keys[0]) if keys and (keys[0][2] <= turn or is_its_last) else None

    def _stays(self, seat: int) -> bool:
        """Whether the seat is taken to be in the hand after this street."""
        hand, street = self.hand, self.betting.street
        if any(bet.seat == seat and bet.street > street for bet in self.left):
            return True
        if any(bet.seat == seat and bet.action == "fold" for bet in self.hand.seen_bets):
            return seat in self.stayed
        is_playing = not self.stayed and hand.mark_of(seat) == "live"
        return seat in self.stayed or is_playing or (hand.seen_folds.get(seat) or PRE_FLOP) > street

    def _play(self, seat: int) -> None:
        betting, hand = self.betting, self.hand
        if correction := self._take_correction(seat):
            if any(bet.action != "fold" for bet in self._own(seat)[:1]):
                self._take(seat)
            self.is_bet_corrected |= correction.total > betting.to_match
            self._act("call", correction.total, True, correction.all_in)
        elif (seen := self._take(seat)) is None:
            has_left = seat in hand.seen_folds or (betting.street >= hand.street and not hand.run_out)
            folds = not self._stays(seat) and (betting.options().call or has_left)
            self._act("fold" if folds else "call", 0, is_sure=False)
        elif seen.action == "fold":
            self._act("fold", 0, seen.sure)
        else:
            self._follow(seen)

    def _follow(self, seen: SeenBet) -> None:
        """Takes a check, call, bet or raise. None can be more than what a person says was put in after it."""
        betting = self.betting
        later = [c.total for key, c in self.corrections.items() if key[0] == betting.street and not c.all_in]
        is_short = seen.all_in and seen.total <= betting.to_match
        total = min([seen.total, *later]) if seen.action in ("bet", "raise") or is_short else 0
        if total > betting.to_match:
            self.is_bet_corrected = False
        follows = self.is_bet_corrected and not seen.all_in and (seen.sure or self._stays(seen.seat))
        self._act("call", total, seen.sure, seen.all_in and total == seen.total)
        if follows or self.bets[-1].total != seen.total:
            self.bets[-1] = replace(self.bets[-1], sure=follows)

    def _act(self, action: BetAction, total: int, is_sure: bool, all_in: bool = False) -> None:
        """A "call" is a bet or a raise if its total is more than there is to match, and someone can answer it."""
        betting, player, street = self.betting, self.betting.actor or 0, self.betting.street
        if all_in and total > betting.bets[player] and not self.hand.moves_stacks:
            betting.stacks[player] = total - betting.bets[player]
        total = min(total, betting.stacks[player] + betting.bets[player])
        covered = max(betting.stacks[other] + betting.bets[other] for other in betting.live if other != player)
        is_raise = action == "call" and min(total, covered) > betting.to_match
        betting.act(player, "raise" if is_raise else action, total, any_raise=True)
        move = betting.moves[-1]
        self.bets.append(SeenBet(street, self.seats[player], move.action, move.total, is_sure, move.all_in))
        self.is_bet_corrected &= betting.street == street


@remembered
def seen_betting(hand: Hand) -> SeenBetting | None:
    """None unless the camera has given an account of the betting. Callers share it, so it must only be read."""
    acted = {bet.seat for bet in hand.seen_bets}
    seats = bettors(hand) if hand.moves_stacks else [s for s in hand.clockwise() if s.dealt_in or s.number in acted]
    if not acted or len(seats) < 2 or not hand.game.limits or not hand.stakes.big_blind:
        return None
    return _Reading(hand, [seat.number for seat in seats]).read()
