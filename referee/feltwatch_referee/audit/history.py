"""Rules a PHH history, and compares the result with the one that the file records."""

from feltwatch_engine.cards import card_names
from feltwatch_engine.evaluation.reasons import explain
from feltwatch_engine.hand.bets import replay_betting
from feltwatch_engine.hand.events import BOARD
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import judge_hand, known_cards, rule
from feltwatch_engine.hand.state import Hand
from feltwatch_referee.formats.phh import UNKNOWN_STACK, History
from feltwatch_referee.formats.phh_events import import_history
from feltwatch_referee.wire.records import AuditedHistory


def _mismatches(history: History, stacks: list[int], won: list[int], returned: list[int]) -> list[str]:
    number = history.units.number
    if history.finishing_stacks is not None:
        return [
            f"{label} should finish with {number(stack)}, but the file has {recorded}"
            for label, stack, recorded in zip(history.labels, stacks, history.finishing_stacks, strict=True)
            if recorded.is_finite() and stack < UNKNOWN_STACK // 2 and recorded != number(stack)
        ]
    return [
        f"{label} should collect {number(amount)}, but the file has {recorded}"
        for label, amount, back, recorded in zip(history.labels, won, returned, history.winnings or [], strict=False)
        if recorded not in (number(amount), number(amount + back))  # some files count an uncalled bet as won
    ]


def _add_result(audited: AuditedHistory, history: History, hand: Hand) -> None:
    ruling, betting = rule(hand), replay_betting(hand)
    if not (betting and ruling.payout and ruling.payout.net is not None):
        audited["problems"] = [problem.text for problem in ruling.problems]
        return
    # A hand that was shown down is described, even if all its rivals then mucked.
    if showdowns := ruling.showdowns or (judge_hand(hand) if len(betting.live) > 1 else ()):
        audited["status"], audited["why"] = "ruled", explain(showdowns[0])
        audited["high"], audited["low"] = showdowns[0].winners()
    else:
        audited["status"], audited["why"] = ruling.status, ruling.sentence
        audited["high"] = [hand.seat(seat).name for seat in ruling.high]
    stacks = [stack + ruling.payout.net[seat] for seat, stack in hand.stacks.items()]
    won = [ruling.payout.received.get(seat, 0) for seat in hand.stacks]
    audited["problems"] = _mismatches(history, stacks, won, betting.returned)
    audited["finishing_stacks"] = [history.units.number(s) if s < UNKNOWN_STACK // 2 else None for s in stacks]


def audit_history(history: History) -> AuditedHistory:
    """An action that breaks the rules, or a payout that differs from the file's, is a problem in the result."""
    imported = import_history(history)
    hand = replay_hand(imported.entries)
    audited = AuditedHistory(
        game=history.game.key,
        players=history.names,
        board=card_names(known_cards(hand, BOARD)),
        shown={seat.name: card_names(known_cards(hand, seat.place)) for seat in hand.contenders()},
        status="needs-review",
        high=[],
        low=[],
        why="",
        problems=[imported.refusal] if imported.refusal else [],
        finishing_stacks=None,
        agrees=None,
    )
    if not imported.refusal:
        _add_result(audited, history, hand)
    if history.finishing_stacks is not None or history.winnings is not None:
        audited["agrees"] = not audited["problems"]
    return audited
