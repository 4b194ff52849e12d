"""One request from the dealer: parsed, aimed at the right hand, and carried out."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from feltwatch_engine.errors import InputError
from feltwatch_engine.hand.events import ChipsSet
from feltwatch_engine.hand.problems import find_problems
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.session import RulesChosen, TableUndone
from feltwatch_engine.validation import validated
from feltwatch_referee.storage.store import Origin
from feltwatch_referee.table.actions import HandAction, Id, SessionAction, Strict, TableAction
from feltwatch_referee.table.chip_actions import AnyChipAction
from feltwatch_referee.table.game_actions import AnyGameAction
from feltwatch_referee.table.hand_actions import AnyHandAction, Award, ChangeGame, ChangeRule, Undo
from feltwatch_referee.table.journal import Journal, StoredHand
from feltwatch_referee.table.line_up_actions import AnyTableAction
from feltwatch_referee.table.people_actions import AnyPeopleAction
from feltwatch_referee.table.place_actions import AnySeatAction
from feltwatch_referee.table.undo import next_undo
from feltwatch_referee.venue.bank_actions import AnyBankAction
from feltwatch_referee.venue.settling_actions import AnySettlingAction, SayWhereChipsAre

AnyAction = (
    AnyHandAction | AnyChipAction | AnyTableAction | AnySeatAction | AnyPeopleAction | AnyBankAction | AnySettlingAction
    | AnyGameAction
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


def _set_for_the_table(journal: Journal, action: HandAction, origin: Origin) -> None:
    if isinstance(action, ChangeGame):
        game = journal.find_game(action.game)
        if reason := game.too_many(len(journal.session.dealt_in)):
            raise InputError(reason)
        journal.choose_game(game, origin)
    elif isinstance(action, ChangeRule):
        journal.record(RulesChosen(action.applied_to(journal.session.rules)), origin)


def _hand_meant(journal: Journal, hand: int | None, action: HandAction) -> StoredHand | None:
    if hand or journal.live:
        return journal.load(hand) if hand else journal.live
    unclaimed = journal.last and rule(journal.last.hand).outcome == "unclaimed"
    return journal.last if unclaimed and isinstance(action, Award) and not action.new else None


def _change_hand(journal: Journal, hand: int | None, action: HandAction, origin: Origin) -> None:
    stored, following = _hand_meant(journal, hand, action), replace(origin, author="referee")
    if stored is None or not stored.hand.closed:
        _set_for_the_table(journal, action, following if stored else origin)
    if stored is None:
        if isinstance(action, ChangeGame | ChangeRule):
            return
        if not action.opens_hand:
            raise InputError("no hand is being played")
        if len(journal.session.dealt_in) < 2:
            raise InputError("a hand needs two players: add them first")
        stored = journal.begin_hand(origin)
    changed = journal.append(stored, action.events(stored, journal), origin).hand
    # Undoing a change of game or rules on a live hand takes the table back with it.
    if not changed.closed and not stored.hand.closed:
        if changed.chosen not in (stored.hand.chosen, journal.session.game):
            journal.choose_game(changed.chosen, following)
        if changed.rules not in (stored.hand.rules, journal.session.rules):
            journal.record(RulesChosen(changed.rules), following)
    if not changed.closed:
        journal.discard_if_blank()


def _change_all_night(journal: Journal, hand: int | None, action: ChangeRule, origin: Origin) -> None:
    if hand is None or journal.load(hand).row.session == journal.session_id:
        waiting = (journal.load(record["id"]) for record in journal.store.needing_review(journal.session_id))
        for stored in [stored for stored in waiting if stored.row.id != hand]:
            if any(problem.rule == action.rule for problem in find_problems(stored.hand)):
                _change_hand(journal, stored.row.id, action, origin)
        if hand and journal.load(hand).hand.closed:
            _change_hand(journal, None, action, origin)
    _change_hand(journal, hand, action, origin)


def _undo(journal: Journal, hand: int | None, action: Undo, origin: Origin) -> None:
    if (target := next_undo(journal, hand)) is None:
        raise InputError("there is nothing of the dealer's to undo")
    if action.request not in (None, target.request):
        raise InputError(f"the last change is now {target.what}: look again")
    if target.hand:
        _change_hand(journal, target.hand, action, origin)
    else:
        journal.record(TableUndone(target.request), origin)


def _refuse_if_stale(journal: Journal, command: Command) -> None:
    """Refuses a request from a screen that has missed a change, so that two people do not both do the same thing."""
    seen, on_a_hand = command.seen, isinstance(command.action, HandAction)
    if seen is None:
        return
    if journal.store.dealt_elsewhere(seen.seq, seen.page, on_a_hand):
        raise InputError("another screen has just made a change: look at it, then repeat this if it is still needed")
    if command.hand or isinstance(command.action, SessionAction | AnyPeopleAction | SayWhereChipsAre):
        return  # these name what they are for
    if seen.session != journal.session_id:
        raise InputError("that session has been closed")
    if on_a_hand and seen.number not in (None, journal.hands_begun + (journal.live is None)):
        raise InputError("the hand has been booked since this screen was drawn: look again")


def carry_out(journal: Journal, command: Command, device: str | None = None) -> None:
    _refuse_if_stale(journal, command)
    origin = Origin("dealer", command.request, device=device, page=command.seen.page if command.seen else None)
    action = command.action
    if isinstance(action, SessionAction) and command.seen and not action.session:
        action = action.model_copy(update={"session": command.seen.session})
    if isinstance(action, TableAction):
        # A deal alone holds up no change to the table. The camera opens the hand again, as the table then is.
        if (dealt := journal.live) and dealt.is_only_dealt:
            journal.discard(dealt)
        action.carry_out(journal, origin)
    elif isinstance(action, Undo):
        _undo(journal, command.hand, action, origin)
    elif isinstance(action, ChangeRule) and action.all_night:
        _change_all_night(journal, command.hand, action, origin)
    else:
        _change_hand(journal, command.hand, action, origin)
    # The first bet, or the first pot entered, fixes a hand's stakes and stacks.
    if (live := journal.live) and not live.hand.bets and not live.hand.pots:
        journal.follow_table(ChipsSet(journal.session.stakes, journal.stacks(live.hand.seats.values())), origin)
