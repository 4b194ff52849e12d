"""Says in plain words why a hand won, and why one that looks better did not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from feltwatch_engine.cards import SUIT_NAMES, Card
from feltwatch_engine.evaluation.ranking import TALLY, Category, High, Low, low_ranks, order_of
from feltwatch_engine.evaluation.showdown import Showdown
from feltwatch_engine.text import NUMBER_WORDS, isolated, listing

BOARD_NAMES = ("First board", "Second board", "Third board")
_RANK_WORDS = ("", "ace", *NUMBER_WORDS[2:], "jack", "queen", "king", "ace")


@dataclass(frozen=True)
class Misread:
    """A hand that a player seems to have and does not: a flush, some other high hand, or a low."""

    kind: Literal["flush", "high", "low"]
    text: str


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{_RANK_WORDS[rank]}s"


def _a(words: str) -> str:
    return f"an {words}" if words[0] in "ae8" else f"a {words}"


def describe_high(high: High) -> str:
    first, second = high.ranks[:2]
    match high.category:
        case Category.HIGH_CARD:
            return f"{_RANK_WORDS[first]} high"
        case Category.PAIR:
            return f"a pair of {_plural(first)}"
        case Category.TWO_PAIR:
            return f"two pair, {_plural(first)} and {_plural(second)}"
        case Category.THREE_OF_A_KIND:
            return f"three {_plural(first)}"
        case Category.FULL_HOUSE:
            return f"a full house, {_plural(first)} full of {_plural(second)}"
        case Category.FOUR_OF_A_KIND:
            return f"four {_plural(first)}"
        case Category.STRAIGHT_FLUSH if _RANK_WORDS[first] == "ace":
            return "a royal flush"
        case _:
            return _a(f"{_RANK_WORDS[first]}-high {high.category.label}")


def _kind(high: High) -> str:
    return high.category.label if high.category is Category.THREE_OF_A_KIND else _a(high.category.label)


def describe_low(low: Low) -> str:
    return "-".join("A" if rank == 1 else str(rank) for rank in low)


def _flush_misread(name: str, hole: Sequence[Card], board: Sequence[Card]) -> str | None:
    hole_suits, board_suits = [card.suit for card in hole], [card.suit for card in board]
    for suit, word in SUIT_NAMES.items():
        held, shared = hole_suits.count(suit), board_suits.count(suit)
        if held + shared >= 5 and held < 2:
            holding = "only one" if held else "none"
            return f"{NUMBER_WORDS[shared]} {word}s on the board, but {name} holds {holding}: no flush"
        if held + shared >= 5 and shared < 3:
            showing = f"only {NUMBER_WORDS[shared]}" if shared else "none"
            return f"{name} holds {NUMBER_WORDS[held]} {word}s, but the board has {showing}: no flush"
    return None


def _apparent_high(showdown: Showdown, name: str) -> High:
    """What the player would have if any five cards could play."""
    tallies = [TALLY[card] for card in showdown.hands[name].hole + showdown.board]
    return max(order_of(showdown.game).highs(map(sum, combinations(tallies, 5))))


def _high_misread(name: str, hole: Sequence[Card], board: Sequence[Card], apparent: High) -> str:
    missed = f"no {apparent.category.label}"
    rank, held = Counter(card.rank for card in hole).most_common(1)[0]
    if apparent.category is Category.STRAIGHT:
        on_board = {card.rank for card in board} | low_ranks(board)
        if (fitting := len(on_board & set(apparent.ranks))) >= 4:
            return f"{NUMBER_WORDS[fitting]} to a straight on the board, but {name} has no two cards that fit: {missed}"
    elif held > 2 and rank in apparent.ranks[:2]:
        return f"{name} holds {NUMBER_WORDS[held]} {_plural(rank)}, but only two can play: {missed}"
    return f"{name} must play exactly two hole cards with three from the board: {missed}"


def misread(showdown: Showdown, name: str) -> Misread | None:
    """The hand this player seems to have, but does not under the two-and-three rule."""
    if showdown.game.plays != "exactly two":
        return None
    made, board = showdown.hands[name], showdown.board
    if made.high.category < Category.FLUSH and (text := _flush_misread(name, made.hole, board)):
        return Misread("flush", text)
    if (apparent := _apparent_high(showdown, name)).place > made.high.place:
        kind: Literal["flush", "high"] = "flush" if apparent.category is Category.FLUSH else "high"
        return Misread(kind, _high_misread(name, made.hole, board, apparent))
    if showdown.game.has_low and not made.low and len(low_ranks(board)) >= 3 and len(low_ranks(made.hole + board)) >= 5:
        return Misread("low", f"{name} has no two low cards that go with three on the board: no low")
    return None


def _likeliest_misread(showdown: Showdown) -> Misread | None:
    """A misread hand that would have won something, or else any false flush."""
    high, _ = showdown.winners()
    best = showdown.hands[high[0]].high
    misreads = {name: found for name in showdown.hands if (found := misread(showdown, name))}
    for name, found in misreads.items():
        if found.kind == "low" or (name not in high and _apparent_high(showdown, name) >= best):
            return found
    return next((found for found in misreads.values() if found.kind == "flush"), None)


def _high_clause(showdown: Showdown, winners: list[str], verb: str, briefly: bool) -> str:
    best = showdown.hands[winners[0]].high
    clause = f"{listing(winners)} {verb} with {describe_high(best)}"
    losers = [name for name in showdown.hands if name not in winners]
    if briefly or not losers:
        return clause
    runner_up = max(losers, key=lambda name: showdown.hands[name].high)
    second = showdown.hands[runner_up].high
    if describe_high(second) != describe_high(best):
        beaten = describe_high(second).removeprefix("a ").removeprefix("an ")
        upset = f", since in {showdown.game.name} {_kind(best)} beats {_kind(second)}"
        return f"{clause}, over {runner_up}'s {beaten}{upset * (best.category < second.category)}"
    won, lost = next(pair for pair in zip(best.ranks, second.ranks, strict=True) if pair[0] != pair[1])
    decider = "next card" if best.category is Category.FLUSH else "kicker"
    return f"{clause}, beating {runner_up} on the {decider}, {_RANK_WORDS[won]} against {_RANK_WORDS[lost]}"


def explain(showdown: Showdown, briefly: bool = False) -> str:
    """One sentence on who wins what. Unless `briefly`, it adds what was beaten, and the likeliest misread hand."""
    high, low = showdown.winners()
    one = len(high) == 1
    if low:
        best_low = describe_low(showdown.hands[low[0]].low or ())
        if one and low == high:
            clauses = [f"{high[0]} scoops with {describe_high(showdown.hands[high[0]].high)} and {_a(best_low)} low"]
        else:
            clauses = [
                _high_clause(showdown, high, "takes the high" if one else "share the high", briefly),
                f"{listing(low)} {'takes' if len(low) == 1 else 'share'} the low with {best_low}",
            ]
    else:
        clauses = [_high_clause(showdown, high, "wins" if one else "tie", briefly)]
        if showdown.game.has_low:
            impossible = "no low is possible without three low ranks on the board"
            clauses.append("nobody has a low" if len(low_ranks(showdown.board)) >= 3 else impossible)
    argument = None if briefly else _likeliest_misread(showdown)
    return isolated("; ".join([*clauses, argument.text] if argument else clauses) + ".")


def explain_lead(showdowns: Sequence[Showdown]) -> str:
    """What is in front for the high, while a swap may still change that. Empty if there are several boards."""
    high, _ = showdowns[0].winners()
    clause = _high_clause(showdowns[0], high, "is ahead" if len(high) == 1 else "are ahead", briefly=False)
    return isolated(f"{clause}.") if len(showdowns) == 1 else ""


def explain_boards(showdowns: Sequence[Showdown]) -> str:
    if len(showdowns) == 1:
        return explain(showdowns[0])
    briefly = len(showdowns) > 2  # or the three sentences would not fit on the screen
    return " ".join(f"{name}: {explain(on, briefly)}" for name, on in zip(BOARD_NAMES, showdowns, strict=False))


def uncontested(name: str) -> str:
    return isolated(f"{name} wins: everyone else has folded or mucked.")
