"""Every action that concerns a tournament."""

from feltwatch_referee.venue.tournament.advice import AcceptAdvice, MovePlayer
from feltwatch_referee.venue.tournament.clock_actions import MoveClock, RunClock
from feltwatch_referee.venue.tournament.deal_actions import DropDeal, MakeDeal
from feltwatch_referee.venue.tournament.knock_outs import GiveBounty, KnockOutPlayers, TakeBackKnockOut
from feltwatch_referee.venue.tournament.league_actions import ChooseLeagueFormula
from feltwatch_referee.venue.tournament.proposals import DeclineKnockOut
from feltwatch_referee.venue.tournament.purchase_actions import (
    BuyTournamentChips,
    ChangePurchaseCash,
    CountTournamentStack,
    Enter,
    RemovePurchase,
)
from feltwatch_referee.venue.tournament.rules_actions import (
    ChangeTournamentRules,
    DeleteSavedTournament,
    SaveTournament,
)
from feltwatch_referee.venue.tournament.starting import CancelTournament, StartTournament
from feltwatch_referee.venue.tournament.steps import UndoTournamentStep

AnyTournamentAction = (
    StartTournament | CancelTournament | ChangeTournamentRules | SaveTournament | DeleteSavedTournament | RunClock
    | MoveClock | Enter | BuyTournamentChips | RemovePurchase | ChangePurchaseCash | CountTournamentStack
    | KnockOutPlayers | TakeBackKnockOut | GiveBounty | MakeDeal | DropDeal | AcceptAdvice | MovePlayer
    | DeclineKnockOut | UndoTournamentStep | ChooseLeagueFormula
)  # fmt: skip
