"""What can happen in a session, outside its hands. Each event says how it is stored, and what it changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from feltwatch_engine.chips.bank import BANK, AmendedChips, BankEntry
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.event import Event
from feltwatch_engine.games import MOST_SEATS, Game, StoredGame, find_game
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.hand.values import HouseRules
from feltwatch_engine.past_night import PastNight
from feltwatch_engine.rotation import Rotation
from feltwatch_engine.session import FIRST_TABLE, BankLine, Session, TableSetUp
from feltwatch_engine.text import short_name

NameOf = Callable[[int], str]


class SessionEvent(Event, ABC, kind=None, undo=None):
    @abstractmethod
    def apply(self, session: Session) -> Session:
        """The session after the event. Raises InputError if the event does not fit it."""

    def apply_undone(self, session: Session) -> Session:
        """The session after the event, when the event has since been undone."""
        return session

    def concerns(self, table: int, session: Session) -> bool:
        """Whether that table's dealer may undo it."""
        return True

    def undo_label(self, name_of: NameOf, request: Sequence["SessionEvent"]) -> str:
        """`request` is all the events that came with this one. `{name}` is the name of the event's `player`."""
        player = getattr(self, "player", None)
        if player and len(request) > 1:
            return "the change of seats"
        return (self.undo or "").format(name=player and short_name(name_of(player)))


@dataclass(frozen=True)
class TableEvent(SessionEvent, kind=None, undo=None):
    """An event at one of the tables."""

    table: int = field(default=FIRST_TABLE, kw_only=True)

    def concerns(self, table: int, session: Session) -> bool:
        return table == self.table


@dataclass(frozen=True)
class TableOpened(TableEvent, kind="table-opened/1", undo=None):
    """An empty table is added, with the first one's game, rules and stakes."""

    def apply(self, session: Session) -> Session:
        first = session.table(FIRST_TABLE)
        opened = TableSetUp(first.game, rules=first.rules, stakes=first.stakes)
        return replace(session, tables=dict(sorted(({self.table: opened} | session.tables).items())))


@dataclass(frozen=True)
class TableClosed(TableEvent, kind="table-closed/1", undo=None):
    """Whoever sat there now waits for a seat."""

    def apply(self, session: Session) -> Session:
        if self.table == FIRST_TABLE:
            raise InputError("the first table cannot be closed")
        others = {number: table for number, table in session.tables.items() if number != self.table}
        return replace(session, tables=others, waiting=(*session.waiting, *session.table(self.table).seated.values()))


@dataclass(frozen=True)
class PlayerArrived(SessionEvent, kind="player-arrived/1", undo="adding {name}"):
    """A player is here tonight, and has no seat. One who had a seat gives it up."""

    player: int

    def apply(self, session: Session) -> Session:
        session = session.without(self.player)
        return replace(session, waiting=(*session.waiting, self.player))


@dataclass(frozen=True)
class PlayerSeated(TableEvent, kind="player-seated/1", undo="seating {name}"):
    """A player takes a seat, from wherever they were. Within one table, moving onto a taken seat trades places."""

    player: int
    seat: int

    def apply(self, session: Session) -> Session:
        if not 1 <= self.seat <= MOST_SEATS:
            raise InputError(f"seats run from 1 to {MOST_SEATS}, not {self.seat}")
        table = session.table(self.table)
        seated = {seat: other for seat, other in table.seated.items() if other != self.player}
        if self.seat in seated:
            if self.player not in table.seated.values():
                raise InputError(f"seat {self.seat} is taken")
            seated[table.seat_of(self.player)] = seated[self.seat]
        seated[self.seat] = self.player
        return session.without(self.player).with_table(self.table, seated=seated, sitting_out=table.sitting_out)


@dataclass(frozen=True)
class PlayerLeft(TableEvent, kind="player-left/1", undo="{name}'s leaving"):
    """A player goes home, from a seat at this table or from waiting for one."""

    player: int

    def apply(self, session: Session) -> Session:
        if self.player not in session.waiting:
            session.table(self.table).seat_of(self.player)
        return session.without(self.player)


@dataclass(frozen=True)
class PlayerSatOut(TableEvent, kind="player-sat-out/1", undo="sitting {name} out"):
    player: int
    out: bool

    def apply(self, session: Session) -> Session:
        (table := session.table(self.table)).seat_of(self.player)
        out = table.sitting_out | {self.player} if self.out else table.sitting_out - {self.player}
        return session.with_table(self.table, sitting_out=out)

    def undo_label(self, name_of: NameOf, request: Sequence[SessionEvent]) -> str:
        return super().undo_label(name_of, request) if self.out else f"sitting {short_name(name_of(self.player))} in"


@dataclass(frozen=True)
class GameChosen(TableEvent, kind="game-chosen/1", undo="the change of game"):
    """In a rotation, the choice holds once the table has dealt `after_hand` hands, until the games next change."""

    game: StoredGame
    after_hand: int | None = None

    def apply(self, session: Session) -> Session:
        return session.with_table(self.table, game=find_game(self.game), chosen_after=self.after_hand)


@dataclass(frozen=True)
class RotationChosen(TableEvent, kind="rotation-chosen/1", undo="the list of games"):
    rotation: Rotation | None

    def apply(self, session: Session) -> Session:
        count = session.table(self.table).rotations + 1
        return session.with_table(self.table, rotation=self.rotation, rotations=count, chosen_after=None)


@dataclass(frozen=True)
class RulesChosen(TableEvent, kind="rules-chosen/1", undo="the house rule"):
    rules: HouseRules

    def apply(self, session: Session) -> Session:
        return session.with_table(self.table, rules=self.rules)


@dataclass(frozen=True)
class ButtonSet(TableEvent, kind="button-set/1", undo="moving the button"):
    """The dealer gave a seat the button, for the hand that comes once the table has dealt `after_hand` hands."""

    seat: int
    after_hand: int

    def apply(self, session: Session) -> Session:
        return session.with_table(self.table, buttons_set={self.after_hand: self.seat})


@dataclass(frozen=True)
class StakesChosen(TableEvent, kind="stakes-chosen/1", undo="the stakes"):
    """Blinds and betting rules are each table's own. A change to how the ledger is kept applies to every table."""

    stakes: Stakes

    def apply(self, session: Session) -> Session:
        for table in [self.table] if self.stakes.shares_a_ledger_with(session.stakes) else session.tables:
            session = session.with_table(table, stakes=self.stakes)
        return session


@dataclass(frozen=True)
class HouseGamesSet(SessionEvent, kind="house-games-set/1", undo="the house game"):
    """Every game of the house's own that can be chosen. It replaces the last such list."""

    games: tuple[Game, ...]

    def apply(self, session: Session) -> Session:
        return replace(session, house_games=self.games)


@dataclass(frozen=True)
class BankerChosen(SessionEvent, kind="banker-chosen/1", undo="the banker"):
    """Who keeps the bank: a player, or BANK for someone who is not playing. A `carried` one is the last session's."""

    player: int
    carried: bool = False

    def apply(self, session: Session) -> Session:
        return replace(session, banker=self.player, banker_is_carried=self.carried)


@dataclass(frozen=True)
class RoundingChosen(SessionEvent, kind="rounding-chosen/1", undo="the rounding"):
    """Payments are in multiples of this many minor units."""

    unit: int

    def apply(self, session: Session) -> Session:
        return replace(session, rounding=self.unit)


@dataclass(frozen=True)
class SettlingChosen(SessionEvent, kind="settling-chosen/1", undo="the way to settle"):
    """Whether everyone settles with the host, who is whoever keeps the bank, or else in the fewest payments."""

    with_host: bool

    def apply(self, session: Session) -> Session:
        return replace(session, settles_with_host=self.with_host)


@dataclass(frozen=True)
class ColoursValued(SessionEvent, kind="colours-valued/1", undo="the chips' values"):
    """What a chip of each colour is worth, for counting."""

    values: dict[str, int]

    def apply(self, session: Session) -> Session:
        return replace(session, colours=self.values)


@dataclass(frozen=True)
class MoneyEntered(BankEntry, SessionEvent, kind="money-entered/1", undo="the entry"):
    def apply(self, session: Session) -> Session:
        return replace(session, bank=(*session.bank, BankLine(self, self)))

    def apply_undone(self, session: Session) -> Session:
        """The entry keeps its number, since later corrections refer to entries by number."""
        return replace(session, bank=(*session.bank, BankLine(self, replace(self, cash=0), struck=True)))

    def concerns(self, table: int, session: Session) -> bool:
        return session.table_of(self.player) in (None, table)

    def undo_label(self, name_of: NameOf, request: Sequence[SessionEvent]) -> str:
        whose = "the" if len(request) > 1 or self.player == BANK else f"{short_name(name_of(self.player))}'s"
        words = {"missed-buy-in": "buy-in", "side-bet": "side bet", "side-bet-in-chips": "side bet"}
        what = "payment" if self.kind == "amendment-in-chips" else words.get(self.kind, self.kind)
        return f"{whose} {what}{'s' * (len(request) > 1)}"


@dataclass(frozen=True)
class MoneyChanged(SessionEvent, kind="money-changed/1", undo="the changed entry"):
    """A correction to an entry. Entries are numbered from 0 within the session."""

    entry: int
    amount: int
    struck: bool
    cash: int = 0

    def apply(self, session: Session) -> Session:
        if not 0 <= self.entry < len(bank := session.bank):
            raise InputError(f"there is no entry {self.entry} in the bank")
        first = bank[self.entry].first
        line = BankLine(first, replace(first, amount=self.amount, cash=self.cash), self.struck)
        return replace(session, bank=(*bank[: self.entry], line, *bank[self.entry + 1 :]))


@dataclass(frozen=True)
class ChipsAmended(SessionEvent, kind="chips-amended/1", undo=None):
    chips: AmendedChips

    def apply(self, session: Session) -> Session:
        return replace(session, amended=session.amended | {self.chips.hand: self.chips})


@dataclass(frozen=True)
class PastNightEntered(SessionEvent, kind="past-night-entered/1", undo=None):
    """All that is known of a past night, in place of anything entered before. With no `night`, it is removed."""

    night: PastNight | None

    def apply(self, session: Session) -> Session:
        currency = self.night and self.night.currency
        stakes = Stakes("cash", currency=currency) if currency else Stakes()
        return Session(past=self.night).with_table(FIRST_TABLE, stakes=stakes)


class PeopleEvent(SessionEvent, kind=None, undo=None):
    """A change to who a player is. It holds in every session, so `People` takes it up, and not the session."""

    def apply(self, session: Session) -> Session:
        return session


@dataclass(frozen=True)
class PlayerRenamed(PeopleEvent, kind="player-renamed/1", undo=None):
    """The same person, under another name."""

    player: int
    was: str
    name: str


@dataclass(frozen=True)
class PlayerMerged(PeopleEvent, kind="player-merged/1", undo=None):
    """A record is the same person as another. With no `into`, it stands alone again."""

    player: int
    into: int | None


@dataclass(frozen=True)
class OccupantNamed(PeopleEvent, kind="occupant-named/1", undo=None):
    """The host has said who an unnamed occupant is. Someone new keeps the occupant's record as their own."""

    occupant: int
    player: int


@dataclass(frozen=True)
class SessionUndone(SessionEvent, kind="table-undone/1", undo=None):
    """Cancels everything that one request did to the session."""

    request: str

    def apply(self, session: Session) -> Session:
        """Nothing is reversed here: a replay leaves that request's events out."""
        return session


@dataclass(frozen=True)
class SessionEntry:
    """A line of a session's log, with its place in the store."""

    event: SessionEvent
    author: Author
    request: str
    seq: int


def undone_requests(entries: Iterable[SessionEntry]) -> set[str]:
    return {entry.event.request for entry in entries if isinstance(entry.event, SessionUndone)}


def replay_session(entries: Sequence[SessionEntry]) -> Session:
    session, undone = Session(), undone_requests(entries)
    for entry in entries:
        session = entry.event.apply_undone(session) if entry.request in undone else entry.event.apply(session)
    return session
