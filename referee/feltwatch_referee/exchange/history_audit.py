"""Works out who won in a hand history, and compares that with the result that the file records."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from feltwatch_engine.cards import card_names
from feltwatch_engine.chips.betting import Betting
from feltwatch_engine.evaluation.reasons import explain_boards, uncontested
from feltwatch_engine.evaluation.showdown import overall_winners
from feltwatch_referee.exchange.findings import Finding
from feltwatch_referee.exchange.history import UNKNOWN_STACK, History
from feltwatch_referee.exchange.history_replay import Ending, Replay
from feltwatch_referee.exchange.winnings import compare_winnings, pot_problems
from feltwatch_referee.storage.records import Verdict, add_boards


class AuditedHistory(Verdict):
    """A hand from a hand history, by players' names.

    `agrees` is None if the file records no result, or one that is `short` by what may be a rake.
    """

    players: list[str]
    finishing_stacks: list[int | Decimal | None] | None
    agrees: bool | None
    rake: int | Decimal
    short: int | Decimal
    notes: list[str]


def finding(hand: AuditedHistory | str) -> Finding:
    """Of an audited hand, or of the reason why one could not be read."""
    if isinstance(hand, str):
        return "unread"
    if hand["agrees"] is None:
        return "review" if hand["problems"] else "short" if hand["short"] else "no result"
    if hand["problems"]:
        return "rule" if hand["agrees"] else "differs"
    return "odd chip" if any("odd chip" in n for n in hand["notes"]) else "agrees"


def _add_ruling(audited: AuditedHistory, history: History, betting: Betting, ending: Ending) -> None:
    """A hand that was shown down is described, even if all its opponents then mucked."""
    names = dict(zip(history.labels, history.names, strict=True))
    showdowns = [replace(s, hands={names[label]: made for label, made in s.hands.items()}) for s in ending.showdowns]
    if showdowns:
        audited["status"], audited["why"] = "ruled", explain_boards(showdowns)
        audited["high"], audited["low"] = overall_winners(showdowns)
    else:
        winner = names[ending.pots[0].players[0] if ending.pots else betting.names[betting.live[0]]]
        audited["status"], audited["why"], audited["high"] = "no-showdown", uncontested(winner), [winner]


def _replayed(history: History) -> Replay:
    """At some sites a caller need only match a blind that was posted short. That is tried if our rule does not fit."""
    replay = Replay(history)
    if replay.error and history.from_a_site and (posted := tuple(replay.betting.posted)) != history.structure.blinds:
        lowered = Replay(replace(history, structure=replace(history.structure, blinds=posted)))
        if lowered.ending:
            lowered.broken_rules.insert(0, "a short blind lowers the call here, and by our rules it is owed in full")
            return lowered
    return replay


def audit_history(history: History) -> AuditedHistory:
    """An action that breaks the rules, or a payout that differs from the file's, is a problem in the result."""
    replay, number = _replayed(history), history.units.number
    (board, *later), betting = replay.boards, replay.betting
    audited = AuditedHistory(
        game=history.game.key,
        players=history.names,
        board=card_names(board),
        shown={history.names[history.in_turn[n]]: card_names(cards) for n, cards in replay.tabled.items()},
        status="needs-review",
        high=[],
        low=[],
        why="",
        problems=[replay.error] if replay.error else [],
        notes=list(history.deviations),
        finishing_stacks=None,
        rake=0,
        agrees=None,
        short=0,
    )
    add_boards(audited, later)
    if replay.ending:
        _add_ruling(audited, history, betting, replay.ending)
        winnings, stacks = compare_winnings(history, betting, replay.ending), history.stacks[:]
        for n, who in enumerate(history.in_turn):
            stacks[who] += betting.stacks[n] - betting.starting[n] + winnings.won[n]
        audited["finishing_stacks"] = [number(stack) if stack < UNKNOWN_STACK // 2 else None for stack in stacks]
        audited["rake"], audited["problems"] = number(winnings.rake), winnings.problems
        audited["short"] = number(winnings.rake * winnings.is_short)
        audited["notes"] += winnings.notes
    if history.result and (audited["problems"] or not audited["short"]):
        audited["agrees"] = not audited["problems"]
    of_the_pot = pot_problems(history, betting) if replay.ending else []
    audited["problems"] = replay.broken_rules + audited["problems"] + of_the_pot
    return audited


def audit_readings(standard_reading: History, readings: Iterator[History]) -> AuditedHistory:
    """Audits the hand as the standard reads it, unless that fails and another way to read the file has no problems."""
    standard = audit_history(standard_reading)
    others = map(audit_history, readings if standard["problems"] and not standard["agrees"] else ())
    return next((other for other in others if not other["problems"]), standard)
