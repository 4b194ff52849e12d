"""One table of a venue."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.games import Game, find_game, to_store
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.blinds import blinds_after
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.turns import first_in_turn, turns_after, turns_among
from feltwatch_engine.hand.values import Blinds, Seat, Turn, round_the_table, starting_at
from feltwatch_engine.session import TableSetUp
from feltwatch_engine.session_events import GameChosen, TableEvent
from feltwatch_engine.tournament_events import ClockStartedByHand
from feltwatch_referee.books.books import Books
from feltwatch_referee.books.hands import Hands, StoredHand
from feltwatch_referee.books.naming import seat_with
from feltwatch_referee.storage.changes import Changes
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.clock import SteadyClock
from feltwatch_referee.table.seating import Place, Seating
from feltwatch_referee.table.settings import TableSettings
from feltwatch_referee.table.status import Status


class Table:
    """Its seats, its hand, and the host's choices for it. It keeps no state of its own: that is in the books.

    Changes are made inside a transaction of `changes`.
    """

    def __init__(self, number: int, books: Books, hands: Hands, changes: Changes, venue_status: Status) -> None:
        self.number, self.books, self.hands, self.changes = number, books, hands, changes
        self.settings, self.status = TableSettings(changes, number), Status(changes, venue_status)
        self.now = SteadyClock()

    @property
    def is_open(self) -> bool:
        return self.number in self.books.open_tables

    @property
    def set_up(self) -> TableSetUp:
        return self.books.session().tables.get(self.number) or TableSetUp()

    @property
    def in_tournament(self) -> bool:
        return self.number in self.books.session().tournament_tables

    @property
    def next_stakes(self) -> Stakes:
        """Those of a hand that begins now."""
        session = self.books.session()
        if session.tournament and self.in_tournament:
            return session.tournament.stakes_at(self.books.now(), session.stakes.currency)
        return self.set_up.stakes

    @property
    def chip_values(self) -> dict[str, int]:
        """What a chip of each colour is worth here. It is empty unless the camera is to count the bets."""
        with self.changes.lock:
            return self.books.session().colours if self.next_stakes.counts_bets else {}

    def estimated_stacks(self, hand: Hand) -> dict[int, int]:
        """What each seat began the table's live hand with, or would begin its next with, as far as that is known."""
        with self.changes.lock:
            estimates = self.books.estimated_stacks(hand, self.live.row if self.live else None)
        return hand.stacks or {seat: stack.amount for seat, stack in estimates.items() if stack.amount}

    @property
    def seating(self) -> Seating:
        return self.settings.seating.get()

    @property
    def last(self) -> StoredHand | None:
        return self.hands.last_at(self.number)

    @property
    def live(self) -> StoredHand | None:
        return last if (last := self.last) and not last.hand.closed else None

    @property
    def hands_begun(self) -> int:
        return self.hands.dealt_at(self.number)

    @property
    def next_game(self) -> Game:
        return self.set_up.next_game(self.hands_begun, self.last.hand if self.last else None).game

    def seats(self, at_least: int = 0) -> tuple[Seat, ...]:
        """Every seat that has a place or a player, and any between them. All who want to play are `dealt_in`."""
        seating, people, dealt_in = self.seating, self.books.people, self.set_up.dealt_in
        seated = self.set_up.seated | {n: place.stand_in for n, place in seating.places.items() if place.stand_in}
        bearings = seating.bearings(count := max((at_least, *seated, *seating.places)))

        labels = {number: seating.label(number) for number in range(1, count + 1)}
        seats = (Seat(n, label, None, label, n in dealt_in, bearings.get(n)) for n, label in labels.items())
        return tuple(seat_with(seat, seated[seat.number], people) if seat.number in seated else seat for seat in seats)

    def _is_betting_elsewhere(self, player: int) -> bool:
        """A player who has been moved in the middle of a hand finishes it, since one stack cannot be in two."""
        records = self.books.people.records(player)
        elsewhere = (live.hand for live in self.hands.live if live.row.table != self.number)
        return any(s.player in records and hand.stacks.get(s.number) for hand in elsewhere for s in hand.seats.values())

    def _tournament_stacks(self, seats: Iterable[Seat], in_hand: int | None = None) -> dict[int, int]:
        stack, players = self.books.ledger().tournament_stack, {s.number: s.player for s in seats if s.player}
        return {n: 0 if self._is_betting_elsewhere(p) else stack(p, in_hand) for n, p in players.items()}

    def _stacks(self, seats: Iterable[Seat], stakes: Stakes) -> dict[int, int]:
        if not stakes.keeps_stacks:
            return {}
        if stakes.tournament:
            return self._tournament_stacks(seats)
        return {seat.number: self.books.ledger().stack(seat.player) for seat in seats if seat.player}

    def _stacks_for(self, live: StoredHand) -> dict[int, int]:
        """Chips that wait for the next hand are left out, unless a player who was seen with cards has no others."""
        hand, ledger = live.hand, self.books.ledger()
        stacks = self._stacks(hand.seats.values(), self.set_up.stakes)
        seen = {*hand.deal_seen, *(seat.number for seat in hand.contenders())}
        for seat, stack in stacks.items():
            bought = ledger.buy_ins_in_play(ledger.people.person(hand.seat(seat).player or 0))
            playable = max(0, stack - sum(entry.amount for entry in bought if entry.after_hand == live.row.id))
            stacks[seat] = playable or (stack if seat in seen else 0)
        return stacks

    def _turns_after(self, last: Hand | None, seats: Sequence[Seat]) -> dict[int, Turn]:
        """By present seat, since a player's turn moves with them."""
        person, theirs = self.books.people.person, {}
        if last:
            theirs = {person(p): turn for seat, turn in turns_after(last).items() if (p := last.seat(seat).player)}
        known = {s.number: theirs[person(s.player)] for s in seats if s.player and person(s.player) in theirs}
        return turns_among(self.set_up.dealt_in, known)

    def tournament_blinds_after(self, last: Hand | None) -> Blinds | None:
        """Where a hand left the blinds, if it was one of the tournament that the table is playing."""
        tournament, played = self.books.session().tournament, last.stakes.tournament if last else None
        is_the_same = self.in_tournament and tournament and played and played.started == tournament.started
        return blinds_after(last, ()) if last and is_the_same else None

    def opening_after(self, last: Hand | None, hands_begun: int) -> ev.HandOpened:
        """The game, seats, button and rules of the hand that would come after so many, of which `last` is the last."""
        set_up, stakes, left_off = self.set_up, self.next_stakes, self.tournament_blinds_after(last)
        seats = self.seats(left_off.big if left_off else 0)  # the blinds move on from a seat, even if it is now empty
        stacks, coming = self._stacks(seats, stakes), set_up.next_game(hands_begun, last)
        wanting, most, turns = set_up.dealt_in, coming.game.most_players, self._turns_after(last, seats)
        able = [seat for seat in wanting if stacks.get(seat) and coming.game.limits] or wanting
        order = [seat.number for seat in round_the_table(seats)]

        def dealt_with(button: int) -> list[int]:
            first, *rest = starting_at(button, order) or [button]
            return sorted(first_in_turn(turns, [*rest, first]), key=lambda seat: seat not in able)[:most]

        def playing_with(button: int) -> list[int]:
            return [seat for seat in dealt_with(button) if seat in able]

        # Nobody who is made to sit out owes a blind for it.
        is_crowded = len(wanting) > most or bool(last and last.turns and last.players > last.game.most_players)
        tracks_blinds = stakes.missed_blinds and stakes.keeps_stacks and not is_crowded
        blinds = blinds_after(last, seats) if last and tracks_blinds else None if is_crowded else left_off
        button = set_up.next_button(order, playing_with, hands_begun, last, blinds, stakes.keeps_stacks)
        dealt = dealt_with(button)
        seats = tuple(replace(seat, dealt_in=seat.number in dealt) for seat in seats)
        turns = turns if len(wanting) > most or any(turn.sat_out for turn in turns.values()) else {}
        game, choices = to_store(coming.game), tuple(map(to_store, coming.choices))
        return ev.HandOpened(game, seats, button, set_up.rules, stakes, stacks, blinds, coming.stint, choices, turns)

    def next_opening(self) -> ev.HandOpened:
        with self.changes.lock:
            return self.opening_after(self.last.hand if self.last else None, self.hands_begun)

    def record(self, event: TableEvent, origin: Origin) -> None:
        self.books.record(replace(event, table=self.number), origin)

    def find_game(self, name: str) -> Game:
        with self.changes.lock:
            return find_game(name, self.books.session().house_games)

    def choose_game(self, game: Game, origin: Origin) -> None:
        """In a rotation the choice is for the hand being played, so it stands even if that hand is dealt again."""
        self.record(GameChosen(to_store(game), self.hands_begun - bool(self.live)), origin)

    def set_place(self, seat: int, place: Place | None) -> None:
        self.settings.seating.stage(self.seating.with_place(seat, place))

    def begin_hand(self, origin: Origin) -> StoredHand:
        if self.in_tournament and (tournament := self.books.session().tournament) and not tournament.clock.is_started:
            self.books.record(ClockStartedByHand(self.books.now()), Origin.fresh("referee"))
        return self.hands.begin(self.number, self.next_opening(), origin)

    def _chips_for(self, live: StoredHand) -> ev.ChipsSet:
        """A tournament's hand keeps the blinds that it began with."""
        hand = live.hand
        if not hand.stakes.tournament:
            return ev.ChipsSet(self.set_up.stakes, self._stacks_for(live))
        stacks = self._tournament_stacks(hand.seats.values(), live.row.id) if hand.stakes.keeps_stacks else {}
        return ev.ChipsSet(hand.stakes, stacks)

    def update_chips(self, origin: Origin, chips: ev.ChipsSet | None = None) -> None:
        """Gives the hand being played these stakes and stacks, or else the table's until a bet or a pot fixes them."""
        if (live := self.live) and (chips or not live.hand.has_chips_in):
            chips = chips or self._chips_for(live)
            if chips != ev.ChipsSet(live.hand.stakes, live.hand.stacks):
                self.hands.append(live, [chips], replace(origin, author="referee"))
