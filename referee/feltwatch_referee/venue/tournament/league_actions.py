"""What the host can say about the season's league."""

from typing import Literal

from feltwatch_engine.tournament.league import FormulaKey
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.venue.actions import VenueAction
from feltwatch_referee.venue.venue import Venue


class ChooseLeagueFormula(VenueAction):
    """It holds for every tournament, past ones included."""

    do: Literal["league-formula"]
    formula: FormulaKey

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        venue.settings.league_formula.stage(self.formula)
