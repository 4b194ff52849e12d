"""Builds what a camera would have seen of a hand, with no film and no network. Lengths are card widths."""

import cmath
import math
from dataclasses import replace
from random import Random

from benchmarks.playback import SightingPlayback, empty_scan
from feltwatch_engine.cards import DECK, card_names
from feltwatch_engine.games import GAMES
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.ruling import known_cards, rule
from feltwatch_engine.hand.values import BOARDS, HouseRules, Seat
from feltwatch_referee.cameras.recording.table_events import table_events
from feltwatch_referee.following.constraints import constraints_of
from feltwatch_referee.following.first_rounds import find_first_rounds
from feltwatch_referee.following.follower import follow
from feltwatch_referee.following.search import search
from feltwatch_referee.following.tracks import find_tracks
from feltwatch_referee.referee import Referee
from feltwatch_referee.table.set_up import set_game
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.sightings import Sighting, Sightings
from tests.support import BOARD, HANDS, Night

MUCK = -4.0
POT = 1.5 + 0.1j
UPRIGHT = 0.15j
LATER = 1e6


class Table:
    """An oval table. Each method is one deed, and moves `now` on. `hand` is what the camera has made of them so far."""

    def __init__(self, game="omaha", seats=3, due=1, **rules):
        turns = (cmath.rect(1, math.pi / 2 + math.tau * n / seats) for n in range(seats))
        self.seats = {n: complex(7 * turn.real, 4 * turn.imag) for n, turn in enumerate(turns, 1)}
        self.seen, self.now, self.dealt = [], 1.0, []
        people = tuple(Seat(n, f"Seat {n}", n, f"Seat {n}", True) for n in self.seats)
        self.opening = ev.HandOpened(GAMES[game].key, people, due, HouseRules(**rules))
        self._hand, self._told, self.public, self.boundary = self.opening.new_hand(), 0.0, set(), None

    def wait(self, seconds):
        self.now += seconds

    def put(self, kind, at, extent=1.3 + 1.6j, **reading):
        self.seen.append(Sighting(len(self.seen) + 1, kind, at, extent, self.now, LATER, **reading))

    def card(self, name, at, degrees=0, whole=True):
        """A name such as "Qs/Qc" is a doubt between two."""
        step = UPRIGHT * cmath.rect(1, math.radians(degrees))
        self.put("card", at, step, guesses=tuple(name.split("/")), sure="/" not in name, whole=whole)

    def take(self, which, bare_after=0.3):
        """Ends the sightings that `which` picks. With `bare_after` None they are only covered."""
        for n, seen in enumerate(self.seen):
            if seen.until == LATER and which(seen):
                self.seen[n] = replace(seen, until=self.now, left=None if bare_after is None else self.now + bare_after)

    def take_cards(self, names, **how):
        self.take(lambda seen: seen.guesses and seen.guesses[0] in names.split(), **how)

    def take_backs(self, seat, **how):
        self.take(lambda seen: seen.kind == "backs" and abs(seen.at - self.seats[seat]) < 1, **how)

    def backs(self, seat):
        self.put("backs", self.seats[seat])

    def deal(self, button=1, seats=None, puck=None, look=10, unseen=None):
        """Two cards each are sighted, whatever the game. Then people take a while to look at them."""
        if puck:
            self.put("button", self.seats[puck] + 1.3, 0.8 + 0.8j)
        for seat in 2 * sorted(seats or self.seats, key=lambda seat: (seat <= button, seat)):
            self.wait(0.3)
            self.take_backs(seat, bare_after=0)
            if seat != unseen:
                self.backs(seat)
        self.wait(look)

    def onto_muck(self, source=None):
        if source is not None:
            self.put("backs", (source + MUCK) / 2)
            self.take(lambda seen: seen is self.seen[-1], 0)
        self.wait(0.4)
        self.take(lambda seen: seen.kind == "backs" and seen.at == MUCK, 0)
        self.put("backs", MUCK, 2 + 2j, came_from=source)

    def fold(self, *seats):
        for seat in seats:
            self.take_backs(seat)
            self.wait(0.1)
            self.onto_muck(self.seats[seat])
            self.wait(1.2)

    def board(self, cards, burn=True, down=0.0, first=None):
        if burn:
            self.onto_muck()
        self.wait(1)
        for n, name in enumerate(cards.split(), len(self.dealt) if first is None else first):
            self.card(name, complex(1.15 * (n - 2), down))
        self.dealt += cards.split() if first is None else []
        self.wait(2)

    def run_out(self, board=BOARD, **how):
        cards = board.split()
        for street in (cards[:3], cards[3:4], cards[4:]):
            if street and street[-1] not in self.dealt:
                self.board(" ".join(street), **how)

    def lay(self, cards, at):
        names = cards.split()
        for n, name in enumerate(names):
            self.card(name, at + 0.4 * (n - (len(names) - 1) / 2), 4 * n, whole=name == names[-1])

    def show(self, seat, cards=None, at=None, keeps_backs=False):
        if not keeps_backs:
            self.take_backs(seat)
        self.wait(0.6)
        self.lay(cards or HANDS[seat], self.seats[seat] if at is None else at)
        self.wait(1.5)

    def turn_down(self, seat, cards=None):
        self.take_cards(cards or HANDS[seat])
        self.wait(0.4)
        self.backs(seat)
        self.wait(1)

    def shuffle(self, at):
        self.put("backs", at)
        self.wait(4)
        self.take(lambda seen: seen is self.seen[-1])
        self.wait(1.2)

    def bet(self):
        """Everyone puts out a bet, and they are gathered into the pot."""
        for at in self.seats.values():
            self.put("chips", at * (1 - 1.6 / abs(at)), 0.8 + 0.8j)
        self.wait(1.5)
        self.take(lambda seen: seen.kind == "chips" and abs(seen.at - POT) > 1.2, bare_after=2)
        self.wait(0.5)
        for _ in range(2):
            self.put(
                "chips", POT + 0.3j * (sum(s.kind == "chips" and s.until == LATER for s in self.seen) - 1), 0.8 + 0.8j
            )
        self.wait(2)

    def pay(self, seat, by=None, lands=True):
        """The pot goes to a seat. The hand that moves it goes back to whoever it is `by`."""
        for n, seen in enumerate(self.seen):
            if seen.kind == "chips" and seen.until == LATER:
                self.seen[n] = replace(seen, until=self.now, left=self.now + 2, drawn_to=self.seats[by or seat])
        self.wait(0.6)
        if lands:
            self.put("chips", 0.9 * self.seats[seat], 0.8 + 0.8j)
        self.wait(2.2)

    def sweep(self):
        self.wait(3)
        self.take(lambda seen: seen.kind != "button")
        self.wait(2)
        return self.result

    def sightings(self):
        return tuple(replace(seen, lain=seen.until - seen.since) for seen in self.seen)

    def log(self, now=None):
        now = self.now if now is None else now
        return Sightings(self.sightings(), now, 0j, self.seats).before(now)

    def look(self, now):
        """Brings the hand up to a moment, as the recorder would, and notes every card that viewers could then see."""
        hand, telling = self._hand, follow(self.log(now), constraints_of(self._hand))
        self.boundary = telling.boundary
        for event in [*table_events(hand, telling, False), *[ev.HandClosed()] * bool(telling.boundary)]:
            self.say(event, "camera")
        places = [*hand.board_places, *(seat.place for seat in hand.seats.values() if hand.is_tabled(seat))]
        self.public |= {str(card) for place in places for card in known_cards(hand, place)}

    def say(self, event, author="dealer"):
        event.apply(self._hand, author)
        self._hand.next_slot = max(self._hand.slots, default=0) + 1

    @property
    def hand(self):
        while self._told < self.now and not self._hand.closed:
            self._told = min(self._told + 0.5, self.now)
            self.look(self._told)
        return self._hand

    @property
    def ruling(self):
        return rule(self.hand)

    @property
    def result(self):
        """The outcome and the winners, or the questions."""
        ruling = self.ruling
        return [problem.text for problem in ruling.problems] or (ruling.outcome, *ruling.high, *ruling.leaders)

    def cards(self, place):
        return " ".join(card_names(known_cards(self.hand, f"seat:{place}" if isinstance(place, int) else place)))

    def slot(self, name):
        return next(slot.id for slot in self.hand.slots.values() if str(slot.card) == name and slot.fate == "held")


def likeliest(table):
    """The best hypothesis, whether or not it is sure enough to be announced."""
    log, constraints = table.log(), constraints_of(table.hand)
    return search(find_tracks(log, constraints), find_first_rounds(log), log, constraints)[0]


def random_hand(rng: Random, chips=False):
    """A table on which one hand was played and swept, and who won it. With `chips`, the winner draws in a pot."""
    game = GAMES[rng.choice(("holdem", "omaha", "omaha8", "bigo"))]
    table, deck = Table(game.key, rng.randint(2, 6)), card_names(rng.sample(DECK, len(DECK)))
    holes = {seat: " ".join(deck.pop() for _ in range(game.hole)) for seat in table.seats}
    live, board = list(table.seats), [deck.pop() for _ in range(5)]
    table.deal(rng.choice(live))
    if chips:
        table.bet()
    if rng.random() < 0.3:
        table.show(seat := rng.choice(live), holes[seat][:2], keeps_backs=True)
        table.take_cards(holes[seat])
    for street in ([], board[:3], board[3:4], board[4:]):
        if street and (len(live) > 1 or rng.random() < 0.3):
            table.board(" ".join(street))
        for seat in [seat for seat in live if rng.random() < 0.2]:
            if len(live) > 1:
                live.remove(seat)
                table.fold(seat)
    truth = table.opening.new_hand()
    for place, names in ((BOARDS[0], board), *((f"seat:{seat}", holes[seat].split()) for seat in live)):
        for name in names:
            ev.CardPlaced(len(truth.slots) + 1, place, name).apply(truth, "dealer")
    for seat in live if len(live) > 1 else ():
        table.show(seat, holes[seat], at=table.seats[seat] * rng.uniform(0.6, 1))
    winners = set(rule(replace(truth, closed=True)).shares) if len(live) > 1 else set(live)
    if chips:
        table.pay(min(winners), lands=rng.random() < 0.8)
    if len(live) == 1 and rng.random() < 0.5:
        table.wait(1)
        table.fold(live[0])  # the winner's cards go in too
    table.wait(3)
    table.take(lambda seen: True)
    table.wait(2.5)
    return table, winners, deck


def disturb(table, rng: Random, unused):
    """Drops, delays and invents sightings, as a poor camera would."""
    kept = [seen for seen in table.seen if rng.random() > 0.05]
    late = [replace(s, since=min(s.until, s.since + rng.uniform(0, 0.6))) if rng.random() < 0.3 else s for s in kept]
    for number in range(len(table.seen) + 1, len(table.seen) + 1 + rng.randint(0, 8)):
        at, since = complex(rng.uniform(-8, 8), rng.uniform(-5, 5)), rng.uniform(0, table.now - 3)
        until, step = since + rng.uniform(0, 0.8), UPRIGHT * cmath.rect(1, rng.uniform(0, math.tau))
        card = Sighting(number, "card", at, step, since, until, 0, until + 0.2, (unused.pop(),), rng.random() < 0.5)
        late.append(rng.choice((card, replace(card, kind="backs", extent=1.3 + 1.6j, guesses=(), sure=False))))
    table.seen = sorted(late, key=lambda seen: seen.since)


def nonsense(rng: Random):
    """A table with sightings of every kind, anywhere and at any time, and the cards that they name."""
    table = Table(rng.choice(list(GAMES)), rng.randint(2, 4), turn_swap=rng.random() < 0.5, river_swap=True)
    names, spots = card_names(rng.sample(DECK, 16)), [0j, 0j, MUCK, *table.seats.values()]
    for number in range(1, rng.randint(2, 70)):
        kind, since = rng.choice(["card"] * 5 + ["backs"] * 3 + ["faces", "button", "faint"]), rng.uniform(0, 15)
        at, until = rng.choice(spots) + complex(rng.gauss(0, 1.2), rng.gauss(0, 0.3)), since + rng.expovariate(0.2)
        left = rng.choice((None, until, until + 1))
        seen = Sighting(number, kind, at, 1.3 + 1.6j, since, rng.choice((since, until, until)), 0, left)
        if kind == "card":
            step, guesses = UPRIGHT * cmath.rect(1, rng.gauss(0, 0.3)), tuple(rng.sample(names, 2))
            seen = replace(seen, extent=step, guesses=guesses, sure=rng.random() < 0.8, whole=rng.random() < 0.7)
        table.seen.append(seen)
    return table, set(names)


class SightedNight(Night):
    """A whole referee, with nobody seated and nothing drawn, that is shown a `Table`'s sightings."""

    def __init__(self, folder=None, seats=4, game="omaha", names=()):
        self.referee, self.table, self._watched = Referee(Venue(folder)), Table(game, seats), 0.0
        set_game(self.referee.table, GAMES[game])
        self.referee.intake.use_sighting_tracker(SightingPlayback(self.table.sightings))
        if names:
            self.do("line-up", names=names, game=game)

    def watch(self):
        while self._watched < self.table.now:
            self._watched += 0.5
            self.referee.intake.observe(scan := empty_scan(self._watched), scan.small)
        self.table.now = self._watched

    def clear(self):
        self.table.wait(3)
        self.table.take(lambda seen: True)
        self.table.wait(4)
        self.table.dealt = []
        self.watch()
        if self.referee.table.live:  # with no board and no sure winner, it waits for the next deal
            self.table.wait(30)
            self.watch()
        return self.booked[-1]

    def fold_to(self, winner, chairs=None, button=None):
        """Deals to these of the table's chairs, of which all but one fold. Returns the booked hand."""
        chairs = chairs or [*self.table.seats]
        self.table.deal(button or chairs[-1], chairs)
        self.table.fold(*(chair for chair in chairs if chair != winner))
        return self.clear()
