"""A simulated home game with the sightings that an imperfect camera would give, made without drawing any pixels."""

from dataclasses import replace
from random import Random

from feltwatch.demo.home_game import HomeGame
from feltwatch.demo.sighted_stacks import sighted_stacks
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.values import Seat
from feltwatch_referee.following.constraints import Constraints, EarlierHands, constraints_of
from feltwatch_vision.sightings import Sightings
from feltwatch_vision.simulation.sightings import DetectorFaults, SightingSimulator

_TIDY = 0.3  # the fraction of nights at which cards are left lying, and folds go to the muck
_OVERLOOKED = 0.25  # the fraction of first hands in which a seat is not found, though its cards are seen


class SightedGame(HomeGame):
    """On a fraction of nights the camera is `poor`: it misses backs, and may never see one seat, or the muck."""

    def __init__(self, seed: int, hands: int, poor: float, real_bets: bool = False) -> None:
        rng = Random(f"camera {seed}")
        super().__init__(seed, hands, is_tidy=rng.random() < _TIDY, real_bets=real_bets)
        self.faults, self._blind_seat = DetectorFaults.any(rng), 0
        self.faults = self.faults.seldom() if self._is_tidy and rng.random() < 0.6 else self.faults
        if rng.random() < poor:
            self._blind_seat = rng.choice([*self.places]) * (rng.random() < 0.5)
            spots = (self.places[self._blind_seat],) if self._blind_seat else ()
            self.faults = replace(self.faults, backs_lost=rng.random(), blind_spots=spots, muck_lost=rng.random() < 0.5)
        camera = SightingSimulator(self.film, end := self.dealer.now + 5, self.faults, seed)
        self.sightings, piles = camera.sightings(), self.cash_game.piles.record if self.cash_game else []
        self.stacks = [*sighted_stacks(piles, camera.visible, end, Random(f"stacks {seed}"))]
        self._named_players = len(self.places) * (rng.random() < 0.3)
        self.seats = {seat: at + complex(rng.gauss(0, 0.3), rng.gauss(0, 0.3)) for seat, at in self.places.items()}
        self._added_after = rng.choice((0, 0, 1, 1, 2, hands))
        self._overlooked_seat = rng.choice([*self.places]) * (rng.random() < _OVERLOOKED)
        self.middle = complex(rng.gauss(0, 0.6), rng.gauss(0, 0.5))

    def known_seats(self, number: int) -> dict[int, complex]:
        """A seat whose backs are never seen is known once it has shown a hand, or the host has added it.

        Any other may be overlooked in the first hand.
        """
        hidden = self._blind_seat * (number < self._added_after) or self._overlooked_seat * (number == 0)
        hidden *= len(self.seats) > 2 and not any(hidden in hand.dealt.shown for hand in self.hands[: number + 1])
        return {seat: at for seat, at in self.seats.items() if seat != hidden}

    def log(self, number: int, now: float) -> Sightings:
        """What would be in the log of one hand, counted from 0, if the hand before it was closed at its sweep."""
        start, end = self.hands[number - 1].swept if number else (-1.0, -1.0)
        own = (
            seen if seen.since > (end if seen.kind == "card" else start + 1) else replace(seen, counts=False)
            for seen in self.sightings
            if seen.since < now and (seen.until > end or (seen.kind != "card" and seen.since > start + 1))
        )
        return Sightings(tuple(own), now, self.middle, self.known_seats(number)).before(now)

    def opening(self, number: int) -> ev.HandOpened:
        seats = tuple(Seat(n, f"Seat {n}", n, f"Seat {n}", True) for n in self.known_seats(number))
        last = next((hand.button for hand in reversed(self.hands[:number]) if hand.winners), 0)
        button = next((seat for seat in seats if seat.number > last), seats[0])
        return ev.HandOpened(self.game.key, seats, button.number, self.rules)

    def constraints(self, number: int) -> Constraints:
        earlier = EarlierHands(self._named_players)
        backs = [seen for seen in self.sightings if seen.kind == "backs" and seen.lain > 0.2]
        for n, hand in enumerate(self.hands[:number]):
            start, end = hand.dealt_between
            first = [pile.at for pile in backs if start < pile.since < end]
            seen = [seat for seat, at in self.seats.items() if any(abs(at - place) < 1.5 for place in first)]
            lying = [pile for pile in backs if start < pile.since < hand.swept[0]]
            kept = {
                seat: any(abs(s.at - self.seats[seat]) < 2.5 and s.until > time - 5 for s in lying)
                for seat, time in hand.tabled_at.items()
                if time > end + 15 and seat != (self.dealer.customs.dealer or hand.button)
            }
            earlier = earlier.after(self.known_seats(n), hand.seats, seen, kept)
        return constraints_of(self.opening(number).new_hand(), earlier)
