"""The host's choices that outlast a restart, and hold for every table."""

from dataclasses import dataclass, field

from feltwatch_engine.chips.payment_apps import AppName
from feltwatch_engine.tournament.league import FormulaKey
from feltwatch_referee.storage.changes import Changes
from feltwatch_referee.storage.settings import Setting
from feltwatch_referee.venue.pairings import Pairing
from feltwatch_referee.venue.tournament.typed_rules import TypedRules


@dataclass(frozen=True)
class StreamOptions:
    """How far the overlay lags the table, in seconds, whether it is hidden, and whether it shows any money."""

    delay: float = 0
    hidden: bool = False
    money: bool = False


@dataclass(frozen=True)
class Branding:
    """A stream's and the TV's title and colours, and the names of its `logo` and of each player's picture."""

    title: str = ""
    accent: str = "#f2c14e"
    backdrop: str = "#151a25"
    logo: str | None = None
    portraits: dict[int, str] = field(default_factory=dict)


class VenueSettings:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self.stream = Setting(changes, "stream", StreamOptions, StreamOptions())
        self.look = Setting[dict[str, str]](changes, "look", dict[str, str], {})
        self.branding = Setting(changes, "show", Branding, Branding())
        self.keys = Setting[dict[str, str]](changes, "keys", dict[str, str], {})
        self.pairings = Setting[dict[str, Pairing]](changes, "pairings", dict[str, Pairing], {})
        self.app_names = Setting[dict[int, AppName]](changes, "app_names", dict[int, AppName], {})
        self.league_formula = Setting[FormulaKey](changes, "league_formula", FormulaKey, "outlasted")
        self.saved_tournaments = Setting[dict[str, TypedRules]](changes, "tournaments", dict[str, TypedRules], {})
        self.last_tournament = Setting[TypedRules | None](changes, "last_tournament", TypedRules | None, None)

    def art(self, name: str) -> Setting[str | None]:
        """The logo or a player's picture, in base64."""
        return Setting[str | None](self._changes, f"art:{name}", str | None, None)
