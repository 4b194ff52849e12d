"""The state of one night: who sits where, the game, the house rules and the button. Its events are stored."""

from dataclasses import dataclass, field, replace

from engine.errors import InputError
from engine.events import HouseRules
from engine.games import GAMES, MOST_SEATS, Game, find_game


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
    game: str


@dataclass(frozen=True)
class RulesChosen:
    rules: HouseRules


@dataclass(frozen=True)
class ButtonSet:
    """Holds for the hand after hand number `after_hand`."""

    seat: int
    after_hand: int


SessionEvent = PlayerSeated | PlayerLeft | PlayerSatOut | GameChosen | RulesChosen | ButtonSet


@dataclass(frozen=True)
class Session:
    game: Game = GAMES["omaha"]
    rules: HouseRules = field(default_factory=HouseRules)
    seated: dict[int, int] = field(default_factory=dict)  # seat to player
    sitting_out: frozenset[int] = frozenset()
    button_set: ButtonSet | None = None

    @property
    def dealt_in(self) -> list[int]:
        return sorted(seat for seat, player in self.seated.items() if player not in self.sitting_out)

    def seat_of(self, player: int) -> int:
        for seat, seated in self.seated.items():
            if seated == player:
                return seat
        raise InputError("that player is not at the table")

    def next_button(self, last_hand: int, last_button: int | None, last_was_void: bool) -> int:
        """The button for the hand after hand number `last_hand`, which is 0 before the first."""
        seats = self.dealt_in or [1]
        if self.button_set and self.button_set.after_hand == last_hand:
            start = self.button_set.seat
        elif last_button is None:
            return seats[-1]
        else:
            start = last_button + (not last_was_void)
        return next((seat for seat in seats if seat >= start), seats[0])

    def after(self, event: SessionEvent) -> "Session":
        match event:
            case PlayerSeated(player, seat):
                return replace(self, seated=self._reseat(player, seat))
            case PlayerLeft(player):
                seat = self.seat_of(player)
                seated = {number: other for number, other in self.seated.items() if number != seat}
                return replace(self, seated=seated, sitting_out=self.sitting_out - {player})
            case PlayerSatOut(player, out):
                self.seat_of(player)
                return replace(self, sitting_out=self.sitting_out | {player} if out else self.sitting_out - {player})
            case GameChosen(game):
                return replace(self, game=find_game(game))
            case RulesChosen(rules):
                return replace(self, rules=rules)
            case ButtonSet():
                return replace(self, button_set=event)

    def _reseat(self, player: int, seat: int) -> dict[int, int]:
        if not 1 <= seat <= MOST_SEATS:
            raise InputError(f"seats run from 1 to {MOST_SEATS}, not {seat}")
        seated = {number: other for number, other in self.seated.items() if other != player}
        if seat in seated:
            if player not in self.seated.values():
                raise InputError(f"seat {seat} is taken")
            seated[self.seat_of(player)] = seated[seat]
        return seated | {seat: player}
