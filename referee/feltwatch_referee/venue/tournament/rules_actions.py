"""Changes a tournament's rules, and keeps sets of rules for other nights."""

from dataclasses import replace
from typing import Literal, get_args

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.errors import InputError
from feltwatch_engine.tournament.clock import Clock
from feltwatch_engine.tournament.results import prizes_of
from feltwatch_engine.tournament.rules import PurchaseKind, Rules
from feltwatch_engine.tournament.seating import tables_needed
from feltwatch_engine.tournament.state import Tournament
from feltwatch_engine.tournament_events import TournamentEvent, TournamentRulesChanged
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.line_up_actions import clean_name
from feltwatch_referee.venue.actions import VenueAction
from feltwatch_referee.venue.currencies import find_currency
from feltwatch_referee.venue.tournament.steps import TournamentAction, latest, require_no_deal
from feltwatch_referee.venue.tournament.tables import require_room_in_the_game
from feltwatch_referee.venue.tournament.typed_rules import TypedRules
from feltwatch_referee.venue.venue import Venue

MOST_SAVED = 50


def _require_sound(tournament: Tournament, rules: Rules) -> None:
    was, has_begun = tournament.rules, tournament.clock.is_started
    for kind in (kind for kind in get_args(PurchaseKind) if tournament.times_bought(kind)):
        if (offer := rules.offer(kind)) is None:
            raise InputError(f"somebody has already had a{'n' * (kind == 'add-on')} {kind}: remove it first")
        if has_begun and offer.chips != was.terms(kind).chips:
            raise InputError(f"the chips for each {kind} cannot change, since some are already in play")
    if has_begun and (was.entered, rules.entered) == ("nothing", "actions"):
        raise InputError("bets can be entered only from the first hand, since the stacks are no longer known")
    if tables_needed(len(tournament.playing), rules.seats) > len(tournament.tables):
        raise InputError(f"the players would not fit at the tournament's tables with {rules.seats} seats at each")
    if prizes_of(replace(tournament, rules=rules)) != prizes_of(tournament):
        require_no_deal(tournament)


def _clock_under(rules: Rules, tournament: Tournament, now: float) -> Clock:
    """It stays in the level of the same number, even if a break has been added or taken out before that."""
    clock, was = tournament.clock.at(now, tournament.rules.levels), tournament.rules
    if rules.levels == was.levels:
        return tournament.clock
    number, on_a_break = was.number_of(clock.index), was.levels[clock.index].is_break
    for index, level in enumerate(rules.levels):
        if (rules.number_of(index), level.is_break) == (number, on_a_break):
            return replace(clock, index=index, elapsed=min(clock.elapsed, 60 * level.minutes))
    later = (index for index in range(len(rules.levels)) if rules.number_of(index) > number)
    return replace(clock, index=next(later, len(rules.levels) - 1), elapsed=0)


class ChangeTournamentRules(TournamentAction):
    """A new price holds for all that has been sold too. Cash that was handed over stays as it was."""

    do: Literal["tournament-rules"]
    rules: TypedRules

    def event(self, venue: Venue, origin: Origin) -> TournamentEvent:
        tournament, rules = latest(venue), self.rules.read(venue.books.session().stakes.currency)
        _require_sound(tournament, rules)
        for number in venue.books.session().tournament_tables if rules.seats > tournament.rules.seats else ():
            require_room_in_the_game(venue.table(number), rules.seats)
        venue.settings.last_tournament.stage(self.rules)
        return TournamentRulesChanged(rules, _clock_under(rules, tournament, venue.books.now()))


class SaveTournament(VenueAction):
    """Keeps rules under their name, in place of any that had it. They are checked in the `currency`, or the night's."""

    do: Literal["save-tournament"]
    rules: TypedRules
    currency: str | None = None

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        name = self.rules.read(currency_or_tonights(venue, self.currency)).name
        saved = venue.settings.saved_tournaments.get()
        others = {other: rules for other, rules in saved.items() if other.casefold() != name.casefold()}
        if len(others) >= MOST_SAVED:
            raise InputError(f"at most {MOST_SAVED} tournaments can be saved: delete one first")
        venue.settings.saved_tournaments.stage(others | {name: self.rules.model_copy(update={"name": name})})


class DeleteSavedTournament(VenueAction):
    do: Literal["delete-saved-tournament"]
    name: str

    def carry_out(self, venue: Venue, origin: Origin) -> None:
        saved = dict(venue.settings.saved_tournaments.get())
        if saved.pop(name := clean_name(self.name), None) is None:
            raise InputError(f"no tournament is saved as {name!r}")
        venue.settings.saved_tournaments.stage(saved)


def currency_or_tonights(venue: Venue, code: str | None) -> Currency:
    """Tonight's form may have a currency that the night does not have yet."""
    return venue.books.session().stakes.currency if code is None else find_currency(code)
