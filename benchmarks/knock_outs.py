"""Proposes knock-outs in simulated tournaments, with no pixels: python -m benchmarks.knock_outs FIRST LAST

Each is one table of four or more, at which no bet is entered. Between hands a host names the seats, confirms whoever is
really out, and puts out anyone whom three more hands have not brought a question about.
"""

import sys
import uuid
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

import numpy as np

from benchmarks.playback import SIZE, TO_TABLE, SightingPlayback, empty_scan
from benchmarks.scoring import true_seats
from feltwatch.demo.home_game import HomeGame, PlayedHand
from feltwatch.demo.sighted_game import SightedGame
from feltwatch_engine.chips.pots import build_pots, payouts, split_pots
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import judge
from feltwatch_referee.referee import Referee
from feltwatch_referee.venue.tournament import tables
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.proposed_knock_outs import PlayerName, ProposedLoser
from feltwatch_vision.plane import Plane
from feltwatch_vision.types import Array

HANDS = 7  # nobody goes out in the last two, so that there is time to miss them
_EVERY = 1.0  # seconds
_ALL_IN_ON_THE_RIVER = 0.6  # of the hands that get that far
_PATIENCE = 3  # hands
_RULES = {
    "entry": "20",
    "bounty": "5",
    "stack": "5000",
    "levels": [{"small_blind": "25", "big_blind": "50", "minutes": 20}],
}


@dataclass(frozen=True)
class Exit:
    """The hand in which a player went out, counted from 0, the seats that took the bounty, and how it ended."""

    hand: int
    by: set[int]
    how: str


class SightedTournament(SightedGame):
    """Chips change hands only in all-ins, and whoever loses their last gets no more cards. The last two play on."""

    def __init__(self, seed: int) -> None:
        self._chance, self._stacks, self.exits = Random(f"stacks {seed}"), dict[int, int](), dict[int, Exit]()
        super().__init__(seed, HANDS, poor=0)

    def _line_up(self) -> list[int]:
        seats = [seat for seat in self.places if seat not in self.exits]
        if not self.hands or self.hands[-1].winners:
            self._button = next((seat for seat in seats if seat > self._button), seats[0])
        return seats

    def _play(self) -> PlayedHand:
        hand = super()._play()
        self._stacks = self._stacks or {seat: self._chance.randint(1000, 9000) for seat in self.places}
        ending, shown = hand.how.split(",")[0], hand.dealt.shown
        if not (ending == "all-in" or (shown and self._chance.random() < _ALL_IN_ON_THE_RIVER)):
            return hand
        callers = [max(hand.folded_at, key=hand.folded_at.__getitem__)] if ending == "mucked" else []
        paid = {str(seat): self._stacks[seat] for seat in (*shown, *callers)}
        showdown = judge(self.game, hand.dealt.board, {str(seat): cards for seat, cards in shown.items()})
        split = split_pots(build_pots(paid, list(paid)), [showdown])
        stacks = self._stacks | {int(name): payouts(split).get(name, 0) for name in paid}
        if sum(map(bool, stacks.values())) >= 2 and len(self.hands) < HANDS - 2:
            self._stacks = stacks
            for name in (name for name in paid if not stacks[int(name)]):
                portions = [portions for pot, portions in split if name in pot.players][-1]
                by = {int(taker) for portion in portions if portion.half != "low" for taker in portion.shares}
                self.exits[int(name)] = Exit(len(self.hands), by, ending)
        return hand


def _in_the_picture(places: Array) -> Array:
    return np.asarray(Plane(TO_TABLE).pictured(places) / SIZE)


def _seats(people: list[PlayerName]) -> set[int]:
    return {int(person.name[1:]) for person in people}


class Host:
    """Knows the truth, and keeps the `tally`. The player in a true seat 3 is called P3."""

    def __init__(self, night: SightedTournament, referee: Referee) -> None:
        self._night, self._referee, self.tally, self._gone = night, referee, Counter[str](), set[int]()
        self.true_hands: dict[int, int] = {}  # by the id of each hand that the camera opened
        names = [f"P{seat}" for seat in night.places]
        self._do("start-night", stakes={"do": "stakes"}, game=night.game.key, names=names, paid=True,
                 tournament={"rules": _RULES | {"seats": min(9, night.game.most_players)}})  # fmt: skip

    def _do(self, action: str, **details: object) -> None:
        self._referee.act({"request": uuid.uuid4().hex, "action": {"do": action, **details}})

    def _name_the_seats(self) -> None:
        if self._referee.table.seating.places:
            true = true_seats(self._night, self._referee.table.seating, _in_the_picture)
            for place in self._referee.snapshots.dealer().places:
                if not place.name and true.get(place.label, 0) not in (0, *self._gone):
                    with suppress(InputError):  # the camera has taken one player for two
                        self._do("name-seat", seat=place.seat, name=f"P{true[place.label]}")

    def _put_out(self, seat: int, in_hand: int | None = None) -> None:
        self._gone.add(seat)
        self._do("knock-out", out=[{"player": self._referee.venue.books.people.known_as(f"P{seat}")}], in_hand=in_hand)

    def _answer(self, loser: ProposedLoser, hand: int, just_played: int) -> None:
        left = self._night.exits.get(seat := int(loser.name[1:]))
        if left and left.hand <= just_played:
            is_right, by, others = self.true_hands.get(hand) == left.hand, _seats(loser.by), _seats(loser.or_by)
            bounty = "right" if by == left.by else "offered" if left.by <= others or not by else "wrong"
            self.tally.update([f"{left.how} proposed", f"bounty {bounty}", *["at once"] * (just_played == left.hand)])
            self.tally.update({"right hand": is_right, "both right": is_right and bounty == "right"})
            self._put_out(seat, hand)
        elif loser.reason == "all-in" and self.true_hands.get(hand) == just_played:
            self.tally["survivors asked"] += 1
        elif self._night.hands[just_played].winners:  # a misdeal is no deal
            self.tally[f"false {loser.reason}"] += 1
            self._do("still-in", players=[loser.player], after_hand=hand)

    def between_hands(self, just_played: int) -> None:
        self._name_the_seats()
        tournament = self._referee.snapshots.dealer().tournament
        for proposal in tournament.proposed if tournament else ():
            for loser in proposal.out:
                self._answer(loser, proposal.hand, just_played)
        for seat, left in self._night.exits.items():
            if seat not in self._gone and just_played - left.hand >= _PATIENCE:
                self._put_out(seat)


def play_tournament(seed: int) -> Counter[str]:
    if not (table := HomeGame(seed, 0)).game.limits or len(table.places) < 4:
        return Counter()
    night = SightedTournament(seed)
    with closing(Venue(None)) as venue, patch.object(tables, "shuffle", Random(seed).shuffle):
        host = Host(night, referee := Referee(venue))
        referee.intake.use_sighting_tracker(SightingPlayback(lambda: night.sightings))
        now, ends = 0.0, [*(hand.dealt_between[0] for hand in night.hands[1:]), night.dealer.now + 3]
        for number, (hand, end) in enumerate(zip(night.hands, ends, strict=True)):
            while now + _EVERY < end:
                referee.intake.observe(scan := empty_scan(now := now + _EVERY), scan.small)
                if (live := referee.table.live) and now < hand.swept[0]:
                    host.true_hands[live.row.id] = number
            host.between_hands(number)
    exits = Counter(f"{left.how} exits" for left in night.exits.values())
    return host.tally + exits + Counter(tournaments=1, hands=len(night.hands))


def describe(t: Counter[str]) -> str:
    endings = {"all-in": "all in before the river", "showdown": "shown on the river", "mucked": "mucked on the river"}
    proposed = ", ".join(f"{t[f'{how} proposed']}/{t[f'{how} exits']} {words}" for how, words in endings.items())
    return (
        f"{t['tournaments']} tournaments, {t['hands']} hands. Knock-outs proposed: {proposed}. Of those, "
        f"{t['at once']} before the next deal, {t['right hand']} with the right hand, and {t['both right']} with the "
        f"right bounty too. {t['bounty offered']} bounties left to the host, {t['bounty wrong']} wrong. "
        f"{t['survivors asked']} who lost an all-in and survived were asked about. False proposals standing after the "
        f"next deal: {t['false all-in']} from an all-in, {t['false no-cards']} from a seat with no cards."
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with ProcessPoolExecutor() as pool:
        print(describe(sum(pool.map(play_tournament, range(int(sys.argv[1]), int(sys.argv[2]) + 1)), Counter())))
