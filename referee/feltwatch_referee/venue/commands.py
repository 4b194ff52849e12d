"""One request from the dealer: parsed, aimed at the right hand, and carried out."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.authority import Author
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.session_events import RulesChosen, SessionUndone
from feltwatch_engine.validation import validated
from feltwatch_referee.books.hands import StoredHand
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import HandAction, Id, Strict, TableAction
from feltwatch_referee.table.added_bet_actions import AnyAddedBetAction
from feltwatch_referee.table.chip_actions import AnyChipAction
from feltwatch_referee.table.game_actions import AnyGameAction
from feltwatch_referee.table.hand_actions import AnyHandAction, Award, ChangeGame, ChangeRule, Undo
from feltwatch_referee.table.line_up_actions import AnyTableAction
from feltwatch_referee.table.place_actions import AnySeatAction
from feltwatch_referee.table.seen_bet_actions import AnySeenBetAction
from feltwatch_referee.table.table import Table
from feltwatch_referee.table.undo import next_undo
from feltwatch_referee.venue.actions import SessionAction, VenueAction
from feltwatch_referee.venue.bank_actions import AnyBankAction
from feltwatch_referee.venue.night_start import StartNight
from feltwatch_referee.venue.people_actions import AnyPeopleAction
from feltwatch_referee.venue.settling_actions import AnySettlingAction, SayWhereChipsAre
from feltwatch_referee.venue.table_actions import AnyVenueAction
from feltwatch_referee.venue.tournament.actions import AnyTournamentAction
from feltwatch_referee.venue.tournament.clock_actions import MoveClock
from feltwatch_referee.venue.tournament.guard import keeping_the_tournament_whole
from feltwatch_referee.venue.tournament.rules_actions import ChangeTournamentRules
from feltwatch_referee.venue.tournament.starting import StartTournament
from feltwatch_referee.venue.tournament.steps import undo_step
from feltwatch_referee.venue.venue import Venue

AnyAction = (
    AnyHandAction | AnyChipAction | AnySeenBetAction | AnyTableAction | AnySeatAction | AnyPeopleAction
    | AnyBankAction | AnySettlingAction | AnyGameAction | AnyVenueAction | StartNight | AnyTournamentAction
    | AnyAddedBetAction
)  # fmt: skip


class Seen(Strict):
    """What a page had shown: the last event, the session, and the number of any hand.

    `page` is the id it gave itself.
    """

    seq: Annotated[int, Field(ge=0, lt=2**62)]
    page: Annotated[str, Field(min_length=1, max_length=100)]
    session: Id
    number: Id | None = None


class Command(Strict):
    """One request. With no `hand`, a hand action is for the hand being played, and some open one."""

    request: Annotated[str, Field(min_length=1, max_length=500)]
    hand: Id | None = None
    seen: Seen | None = None
    action: Annotated[AnyAction, Field(discriminator="do")]


_COMMAND = TypeAdapter(Command)


def parse_command(data: object) -> Command:
    return validated(_COMMAND, data)


def _set_for_the_table(table: Table, action: HandAction, origin: Origin) -> None:
    if isinstance(action, ChangeGame):
        table.choose_game(table.find_game(action.game), origin)
    elif isinstance(action, ChangeRule):
        table.record(RulesChosen(action.applied_to(table.set_up.rules)), origin)


def _hand_meant(table: Table, hand: int | None, action: HandAction) -> StoredHand | None:
    if hand or table.live:
        return table.hands.load(hand) if hand else table.live
    unclaimed = table.last and rule(table.last.hand).outcome == "unclaimed"
    return table.last if unclaimed and isinstance(action, Award) and not action.new else None


def _change_hand(table: Table, hand: int | None, action: HandAction, origin: Origin) -> None:
    stored, following = _hand_meant(table, hand, action), replace(origin, author="referee")
    if stored is None or not stored.hand.closed:
        _set_for_the_table(table, action, following if stored else origin)
    if stored is None:
        if isinstance(action, ChangeGame | ChangeRule):
            return
        if not action.opens_hand:
            raise InputError("no hand is being played")
        if len(table.set_up.dealt_in) < 2:
            raise InputError("a hand needs two players: add them first")
        stored = table.begin_hand(origin)
    changed = table.hands.append(stored, action.events(stored, table), origin).hand
    # Undoing a change of game or rules on a live hand takes the table back with it.
    if not changed.closed and not stored.hand.closed:
        if changed.chosen not in (stored.hand.chosen, table.set_up.game):
            table.choose_game(changed.chosen, following)
        if changed.rules not in (stored.hand.rules, table.set_up.rules):
            table.record(RulesChosen(changed.rules), following)
    if not changed.closed:
        table.hands.discard_if_blank(table.live)


def _change_all_night(table: Table, hand: int | None, action: ChangeRule, origin: Origin) -> None:
    if hand is None or table.hands.load(hand).row.session == table.books.session_id:
        waiting = (
            table.hands.load(record["id"]) for record in table.changes.store.needing_review(table.books.session_id)
        )
        for stored in [stored for stored in waiting if stored.row.id != hand and stored.row.table == table.number]:
            if any(problem.rule == action.rule for problem in find_problems(stored.hand)):
                _change_hand(table, stored.row.id, action, origin)
        if hand and table.hands.load(hand).hand.closed:
            _change_hand(table, None, action, origin)
    _change_hand(table, hand, action, origin)


def _undo(venue: Venue, table: Table, hand: int | None, action: Undo, origin: Origin) -> None:
    if (target := next_undo(table, hand)) is None:
        raise InputError("there is nothing of the dealer's to undo")
    if action.request not in (None, target.request):
        raise InputError(f"the last change is now {target.what}: look again")
    if target.hand:
        _change_hand(table, target.hand, action, origin)
    elif target.in_tournament:
        undo_step(venue, origin)
    else:
        table.books.record(SessionUndone(target.request), origin)


def _refuse_if_stale(table: Table, command: Command) -> None:
    """Refuses a request from a screen that has missed a change, so that two people do not both do the same thing."""
    seen, on_a_hand = command.seen, isinstance(command.action, HandAction)
    if seen is None:
        return
    if table.changes.store.dealt_elsewhere(seen.seq, seen.page, table.number, on_a_hand):
        raise InputError("another screen has just made a change: look at it, then repeat this if it is still needed")
    if command.hand or isinstance(command.action, SessionAction | AnyPeopleAction | SayWhereChipsAre):
        return  # these name what they are for
    if seen.session != table.books.session_id:
        raise InputError("that night has been closed")
    # The number of the hand to come grows as other tables deal, so a lower one may still mean the same hand.
    number = table.live.row.number if table.live else table.hands.next_number
    shown = seen.number if on_a_hand else None
    if shown and (shown > number or table.changes.store.has_booked_since(seen.session, table.number, shown)):
        raise InputError("the hand has been finished since this screen was drawn: look again")


def _can_be_opened_again(table: Table, live: StoredHand, action: AnyAction) -> bool:
    """Not if that could give it a tournament's new blinds, which are for the next hand."""
    stakes = live.hand.stakes
    may_get_new_blinds = stakes != table.next_stakes or isinstance(action, MoveClock | ChangeTournamentRules)
    return live.is_only_dealt and not (stakes.tournament and table.in_tournament and may_get_new_blinds)


def _dispatch(venue: Venue, table: Table, hand: int | None, action: AnyAction, origin: Origin) -> None:
    if isinstance(action, VenueAction):
        action.carry_out(venue, origin)
    elif isinstance(action, StartNight | StartTournament):
        action.carry_out(venue, table, origin)
    elif isinstance(action, TableAction):
        action.carry_out(table, origin)
    elif isinstance(action, Undo):
        _undo(venue, table, hand, action, origin)
    elif isinstance(action, ChangeRule) and action.all_night:
        _change_all_night(table, hand, action, origin)
    else:
        _change_hand(table, hand, action, origin)


def carry_out(venue: Venue, table: Table, command: Command, author: Author, device: str | None) -> None:
    """`table` is the one whose screen sent it. A hand that it names is changed at that hand's own table."""
    own = venue.store.hand(command.hand).table if command.hand and isinstance(command.action, HandAction) else None
    if own and own in venue.books.session().tables:
        table = venue.table(own)
    _refuse_if_stale(table, command)
    origin = Origin(author, command.request, device=device, page=command.seen.page if command.seen else None)
    action = command.action
    if isinstance(action, SessionAction) and command.seen and not action.session:
        action = action.model_copy(update={"session": command.seen.session})
    # A hand that has only been dealt is dropped. The camera opens it again, with whatever this changes.
    if (live := table.live) and not isinstance(action, HandAction) and _can_be_opened_again(table, live, action):
        venue.hands.discard(live)
    with keeping_the_tournament_whole(venue):
        _dispatch(venue, table, command.hand, action, origin)
    for each in venue.tables:
        each.update_chips(origin)
