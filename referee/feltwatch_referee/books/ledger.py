"""One session's points and money, by person."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import takewhile
from typing import TypeVar

from feltwatch_engine.chips.accounts import Accounts, Cause, round_to_zero_sum
from feltwatch_engine.chips.bank import BANK, AmendedChips, BankEntry, HighHandPrize
from feltwatch_engine.people import People
from feltwatch_engine.session import Session
from feltwatch_engine.session_events import ChipsAmended
from feltwatch_engine.tournament.money import transfers
from feltwatch_referee.storage.lines import Tally

Number = TypeVar("Number", int, Fraction)


def by_person(people: People, by_record: Mapping[int, Number]) -> dict[int, Number]:
    summed: dict[int, Number] = {}
    for record, amount in by_record.items():
        person = people.person(record)
        summed[person] = summed[person] + amount if person in summed else amount
    return summed


def _pushed(session: Session, tally: Tally) -> dict[int, dict[int, int]]:
    """The chips that really changed stacks, by record and hand. An amended hand may be booked otherwise."""
    stayed = {hand: chips.before for hand, chips in session.amended.items() if chips.in_stacks and not chips.moved}
    if not stayed:
        return tally.won
    won = {player: {h: n for h, n in hands.items() if h not in stayed} for player, hands in tally.won.items()}
    for hand, pushed in stayed.items():
        for player, amount in pushed.items():
            won.setdefault(player, {})[hand] = amount
    return won


class Ledger:
    """A session's state, with its sums. It is made again after every change."""

    def __init__(self, id: int, session: Session, tally: Tally, people: People, prize: HighHandPrize | None) -> None:
        self.id, self.session, self.tally, self.people, self.prize = id, session, tally, people, prize
        past, is_for_cash = session.past.amounts if session.past else {}, session.stakes.played_for == "cash"
        self.points = by_person(people, past if past and not is_for_cash else tally.points)
        self.scoring_hands = by_person(people, tally.scoring_hands)
        for_points = {player: net * session.stakes.point_value for player, net in tally.points_net.items()}
        on_the_tab: list[tuple[Cause, Mapping[int, int]]] = [
            *(("amendment", chips.change) for chips in session.amended.values() if not chips.moved),
            ("points", round_to_zero_sum(for_points)),
            ("bounty", tally.bounties),
            ("past-night", {player: int(amount) for player, amount in past.items() if is_for_cash}),
        ]
        self.entries = session.entries
        tournaments = (transfer for tournament in session.tournaments for transfer in transfers(tournament))
        won, contenders = _pushed(session, tally), session.tournament.playing if session.tournament else ()
        self.accounts = Accounts(id, self.entries, won, on_the_tab, prize, people.person, tournaments, contenders)
        # The record that each person entered the latest tournament with.
        self.entrants = {people.person(own): own for own in (session.tournament.entries if session.tournament else ())}
        self.players = sorted({*self.points, *self.accounts.players})
        self.banker = self._banker()
        self.tabs = self.accounts.tabs(self.banker)
        self.payments = [entry for entry in self.entries if entry.kind == "payment"]

    def _banker(self) -> int:
        """The last session's banker keeps this one's bank only if they play in it."""
        banker = self.people.person(self.session.banker)
        plays = self.accounts.of(banker).bought or banker in by_person(self.people, self.tally.points_net)
        return banker if plays or self.accounts.of(banker).staked or not self.session.banker_is_carried else BANK

    def with_amended(self, chips: AmendedChips) -> "Ledger":
        """The ledger as it would be, if that were what an amendment had done."""
        return Ledger(self.id, ChipsAmended(chips).apply(self.session), self.tally, self.people, self.prize)

    @property
    def tracks_stacks(self) -> bool:
        return self.session.stakes.keeps_stacks

    @property
    def has_money(self) -> bool:
        stakes = self.session.stakes
        return bool(stakes.played_for == "cash" or stakes.point_value or self.entries or self.accounts.movements)

    @property
    def usual_buy_in(self) -> int | None:
        """The commonest, and among equals the latest."""
        amounts = Counter(entry.amount for entry in reversed(self.entries) if entry.kind == "buy-in")
        return max(amounts, key=amounts.__getitem__, default=None)

    def buy_ins_in_play(self, player: int) -> list[BankEntry]:
        """A player's buy-ins since they last cashed out, the latest first."""
        own = (entry for entry in reversed(self.entries) if self.people.person(entry.player) == player)
        return [entry for entry in takewhile(lambda entry: entry.kind != "cash-out", own) if entry.kind == "buy-in"]

    def stack(self, player: int) -> int:
        return max(0, self.accounts.of(player).stack)

    def result(self, player: int) -> int | None:
        """What a player has won or lost. None while they hold chips that nobody has counted, or are in a tournament."""
        account = self.accounts.of(player)
        is_unknown = account.is_in_a_tournament or (account.holds_chips and not self.tracks_stacks)
        return None if is_unknown else account.result

    def entrant(self, player: int) -> int | None:
        """The record that a person entered the latest tournament with, if they did."""
        return self.entrants.get(self.people.person(player))

    def won_in_tournaments(self, player: int) -> dict[int, int]:
        """The chips that each hand gave a person, by its id."""
        won = Counter[int]()
        for record in self.people.records(player):
            won.update(self.tally.won_in_tournaments.get(record, {}))
        return won

    def tournament_stack(self, player: int, in_hand: int | None = None) -> int:
        """It is right only if every bet is entered. Chips that were bought too late for `in_hand` are left out."""
        tournament, entrant = self.session.tournament, self.entrant(player)
        if tournament is None or entrant is None or entrant not in tournament.left:
            return 0
        return tournament.stack(entrant, self.won_in_tournaments(entrant), in_hand)

    def record_of(self, player: int) -> int:
        """The record that a person plays this session under: the one that is present, or else one that holds chips."""
        records = self.people.records(player)
        if len(records) == 1:
            return records[0]
        present = (*self.session.present, *sorted(self.accounts.holding))
        return next((record for record in present if record in records), records[0])

    def is_counted_since(self, record: int, hand: int) -> bool:
        """Whether a count or a cash-out has fixed a stack with this hand's chips in it."""
        return any(
            (entry.after_hand or 0) >= hand
            for entry in self.entries
            if entry.player == record and entry.kind in ("count", "cash-out")
        )
