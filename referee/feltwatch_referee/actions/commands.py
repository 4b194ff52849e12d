"""One request from the dealer: parsed, aimed at the right hand, and carried out."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from feltwatch_engine.errors import InputError
from feltwatch_engine.games import find_game
from feltwatch_engine.hand.events import ChipsSet
from feltwatch_engine.session import GameChosen, RulesChosen
from feltwatch_engine.validation import validated
from feltwatch_referee.actions.bank import AnyBankAction
from feltwatch_referee.actions.base import HandAction, Strict, TableAction
from feltwatch_referee.actions.chips import AnyChipAction
from feltwatch_referee.actions.hand import AnyHandAction, ChangeGame, ChangeRule
from feltwatch_referee.actions.table import AnyTableAction
from feltwatch_referee.journal import Journal
from feltwatch_referee.storage.store import Origin


class Seen(Strict):
    """The last event that a page had shown, and the id that the page gave itself."""

    seq: Annotated[int, Field(ge=0, lt=2**62)]
    page: Annotated[str, Field(min_length=1, max_length=100)]


class Command(Strict):
    """One request. With no `hand`, a hand action is for the hand being played, and some open one."""

    request: Annotated[str, Field(min_length=1, max_length=500)]
    hand: Annotated[int, Field(ge=1, lt=2**62)] | None = None
    seen: Seen | None = None
    action: Annotated[AnyHandAction | AnyChipAction | AnyTableAction | AnyBankAction, Field(discriminator="do")]


_COMMAND = TypeAdapter(Command)


def parse_command(data: object) -> Command:
    return validated(_COMMAND, data)


def _set_for_the_table(journal: Journal, action: HandAction, origin: Origin) -> None:
    if isinstance(action, ChangeGame):
        game = find_game(action.game)
        if reason := game.too_many(len(journal.session.dealt_in)):
            raise InputError(reason)
        journal.record(GameChosen(game.key), origin)
    elif isinstance(action, ChangeRule):
        journal.record(RulesChosen(action.applied_to(journal.session.rules)), origin)


def _change_hand(journal: Journal, hand: int | None, action: HandAction, origin: Origin) -> None:
    stored = journal.load(hand) if hand else journal.live
    if stored is None or not stored.hand.closed:
        _set_for_the_table(journal, action, origin)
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
        if changed.game != stored.hand.game and changed.game != journal.session.game:
            journal.record(GameChosen(changed.game.key), origin)
        if changed.rules not in (stored.hand.rules, journal.session.rules):
            journal.record(RulesChosen(changed.rules), origin)


def _refuse_if_stale(journal: Journal, command: Command) -> None:
    """Refuses a request from a screen that has missed a change, so that two people do not both do the same thing."""
    seen, on_a_hand = command.seen, isinstance(command.action, HandAction)
    if seen is None:
        return
    if journal.store.dealt_elsewhere(seen.seq, seen.page, on_a_hand):
        raise InputError("another screen has just made a change: look at it, then repeat this if it is still needed")
    if on_a_hand and command.hand is None and journal.store.swept_since(seen.seq):
        raise InputError("the hand has been booked since this screen was drawn: look again")


def carry_out(journal: Journal, command: Command, device: str | None = None) -> None:
    _refuse_if_stale(journal, command)
    origin = Origin("dealer", command.request, device=device, page=command.seen.page if command.seen else None)
    if isinstance(command.action, TableAction):
        command.action.carry_out(journal, origin)
    else:
        _change_hand(journal, command.hand, command.action, origin)
    # The first bet, or the first pot entered, fixes a hand's stakes and stacks.
    if (live := journal.live) and not live.hand.bets and not live.hand.pots:
        journal.follow_table(ChipsSet(journal.session.stakes, journal.stacks(live.hand.seats.values())), origin)
