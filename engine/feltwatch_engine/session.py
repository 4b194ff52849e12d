"""The state of one night: who sits where, the game, the stakes, the button and the bank. Its events are stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from feltwatch_engine.chips.bank import BANK, ChipsStayed, MoneyChanged, MoneyEntered
from feltwatch_engine.chips.stakes import Stakes
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES, MOST_SEATS, Game, StoredGame, find_game
from feltwatch_engine.hand.blinds import button_for, repeats_big_blind
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Author, Blinds, HouseRules, Stint, starting_at
from feltwatch_engine.people import PlayerMerged, PlayerRenamed
from feltwatch_engine.rotation import Rotation


@dataclass(frozen=True)
class PlayerSeated:
    """A player joins, or moves; moving onto a taken seat trades places."""

    player: int
    seat: int


@dataclass(frozen=True)
class PlayerLeft:
    player: int


@dataclass(frozen=True)
class PlayerSatOut:
    player: int
    out: bool


@dataclass(frozen=True)
class GameChosen:
    """In a rotation, the choice holds from the hand after number `after_hand` until the games next change."""

    game: StoredGame
    after_hand: int | None = None


@dataclass(frozen=True)
class RotationChosen:
    rotation: Rotation | None


@dataclass(frozen=True)
class HouseGamesSet:
    """Every game of the house's own that can be chosen. It replaces the last such list."""

    games: tuple[Game, ...]


@dataclass(frozen=True)
class RulesChosen:
    rules: HouseRules


@dataclass(frozen=True)
class ButtonSet:
    """The dealer gave a seat the button, for the hand after hand number `after_hand`."""

    seat: int
    after_hand: int


@dataclass(frozen=True)
class StakesChosen:
    stakes: Stakes


@dataclass(frozen=True)
class BankerChosen:
    """Who keeps the bank: a player, or BANK for someone who is not playing."""

    player: int


@dataclass(frozen=True)
class RoundingChosen:
    """Payments are in multiples of this many minor units."""

    unit: int


@dataclass(frozen=True)
class ColoursValued:
    """What a chip of each colour is worth, for counting."""

    values: dict[str, int]


@dataclass(frozen=True)
class TableUndone:
    """Cancels everything that one request did to the table and the bank."""

    request: str


SessionEvent = (
    PlayerSeated | PlayerLeft | PlayerSatOut | GameChosen | RulesChosen | ButtonSet | StakesChosen | BankerChosen
    | RoundingChosen | ColoursValued | MoneyEntered | MoneyChanged | ChipsStayed | PlayerRenamed | PlayerMerged
    | TableUndone | RotationChosen | HouseGamesSet
)  # fmt: skip


@dataclass(frozen=True)
class TableEntry:
    """A line of a session's log, with its place in the store."""

    event: SessionEvent
    author: Author
    request: str
    seq: int


@dataclass(frozen=True)
class BankLine:
    """An entry as it was made, and as it stands."""

    first: MoneyEntered
    entry: MoneyEntered
    struck: bool = False


@dataclass(frozen=True)
class NextGame:
    """A hand's game and its place in any rotation. With `choices`, the button is still to pick one of them."""

    game: Game
    stint: Stint | None = None
    choices: tuple[Game, ...] = ()


@dataclass(frozen=True)
class Session:
    """One night's table and bank, as its events have left them."""

    game: Game = GAMES["omaha"]  # as last chosen; in a rotation, `next_game` says what is dealt
    chosen_after: int | None = None
    rotation: Rotation | None = None
    rotations: int = 0  # how many have been set
    house_games: tuple[Game, ...] = ()
    rules: HouseRules = field(default_factory=HouseRules)
    seated: dict[int, int] = field(default_factory=dict)  # seat to player
    sitting_out: frozenset[int] = frozenset()
    button_set: ButtonSet | None = None
    stakes: Stakes = field(default_factory=Stakes)
    banker: int = BANK
    rounding: int = 1
    colours: dict[str, int] = field(default_factory=dict)
    bank: tuple[BankLine, ...] = ()
    stayed: dict[int, ChipsStayed] = field(default_factory=dict)  # by hand

    @property
    def entries(self) -> list[MoneyEntered]:
        return [line.entry for line in self.bank if not line.struck]

    @property
    def dealt_in(self) -> list[int]:
        return sorted(seat for seat, player in self.seated.items() if player not in self.sitting_out)

    def seat_of(self, player: int) -> int:
        for seat, seated in self.seated.items():
            if seated == player:
                return seat
        raise InputError("that player is not at the table")

    @property
    def games(self) -> list[Game]:
        """All that can be chosen."""
        return [*GAMES.values(), *self.house_games]

    def next_game(self, last_hand: int, last: Hand | None) -> NextGame:
        """The game of the hand after hand number `last_hand`."""
        if (rotation := self.rotation) is None:
            return NextGame(self.game)
        stint = rotation.stint_after(self.rotations, last, players := len(self.dealt_in))
        if self.chosen_after == last_hand:
            return NextGame(self.game, stint)
        if (
            last
            and last.stint
            and (last.stint.rotation, last.stint.place) == (stint.rotation, stint.place)
            and (stint.played or last.void)
        ):
            return NextGame(last.chosen, stint, last.choices)
        listed, choices = find_game(rotation.games[stint.place]), rotation.fitting(players)
        if rotation.by != "button" or len(choices) < 2:
            return NextGame(listed, stint)
        return NextGame(last.chosen if last and last.chosen in choices else choices[0], stint, tuple(choices))

    def next_button(
        self, order: list[int], playing: list[int], last_hand: int, last: Hand | None, blinds: Blinds | None
    ) -> int:
        """The button for the hand after hand number `last_hand`. `order` is every seat, round the table."""
        if self.button_set and self.button_set.after_hand == last_hand:
            turn = starting_at(self.button_set.seat, order)
        elif by_the_blinds := button_for(blinds, order, playing):
            return by_the_blinds
        elif last is None:
            turn = order[::-1]
        else:
            turn = starting_at(last.button, order)
            turn = turn[1:] + turn[:1] if last.button in order and not last.void else turn
            # Where no blinds are entered, a table moves its button as it likes, but heads-up has only one way.
            if self.stakes.depth == "actions" or len(playing) == 2:
                turn = sorted(turn, key=lambda seat: repeats_big_blind(last, seat, order, playing))
        return next((seat for seat in turn if seat in playing), 1)

    def after(self, event: SessionEvent, undone: bool = False) -> "Session":
        """The session with one more event. An entry that is `undone` keeps its number, and is struck out."""
        match event:
            case MoneyEntered():
                return replace(self, bank=(*self.bank, BankLine(event, event, undone)))
            case _ if undone:
                return self
            case PlayerRenamed() | PlayerMerged() | TableUndone():
                return self
            case PlayerSeated(player, seat):
                return replace(self, seated=self._reseat(player, seat))
            case PlayerLeft(player):
                seat = self.seat_of(player)
                seated = {number: other for number, other in self.seated.items() if number != seat}
                return replace(self, seated=seated, sitting_out=self.sitting_out - {player})
            case PlayerSatOut(player, out):
                self.seat_of(player)
                return replace(self, sitting_out=self.sitting_out | {player} if out else self.sitting_out - {player})
            case GameChosen(game, after_hand):
                return replace(self, game=find_game(game), chosen_after=after_hand)
            case RotationChosen(rotation):
                return replace(self, rotation=rotation, rotations=self.rotations + 1, chosen_after=None)
            case HouseGamesSet(games):
                return replace(self, house_games=games)
            case RulesChosen(rules):
                return replace(self, rules=rules)
            case ButtonSet():
                return replace(self, button_set=event)
            case StakesChosen(stakes):
                return replace(self, stakes=stakes)
            case BankerChosen(player):
                return replace(self, banker=player)
            case RoundingChosen(unit):
                return replace(self, rounding=unit)
            case ColoursValued(values):
                return replace(self, colours=values)
            case ChipsStayed(hand, pushed):
                others = {other: stayed for other, stayed in self.stayed.items() if other != hand}
                return replace(self, stayed=others if pushed is None else others | {hand: event})
            case MoneyChanged(number, amount, paid, struck):
                if not 0 <= number < len(self.bank):
                    raise InputError(f"there is no entry {number} in the bank")
                first = self.bank[number].first
                line = BankLine(first, replace(first, amount=amount, paid=paid), struck)
                return replace(self, bank=(*self.bank[:number], line, *self.bank[number + 1 :]))

    def _reseat(self, player: int, seat: int) -> dict[int, int]:
        if not 1 <= seat <= MOST_SEATS:
            raise InputError(f"seats run from 1 to {MOST_SEATS}, not {seat}")
        seated = {number: other for number, other in self.seated.items() if other != player}
        if seat in seated:
            if player not in self.seated.values():
                raise InputError(f"seat {seat} is taken")
            seated[self.seat_of(player)] = seated[seat]
        return seated | {seat: player}


def undone_requests(entries: Iterable[TableEntry]) -> set[str]:
    return {entry.event.request for entry in entries if isinstance(entry.event, TableUndone)}


def replay_session(entries: Sequence[TableEntry]) -> Session:
    session, undone = Session(), undone_requests(entries)
    for entry in entries:
        session = session.after(entry.event, entry.request in undone)
    return session
