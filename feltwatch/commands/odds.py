"""`feltwatch odds` and `feltwatch splits`."""

from typing import TYPE_CHECKING, Annotated

import typer

from feltwatch.commands.options import GameName, by_name
from feltwatch.commands.output import JsonFlag, print_json, print_table
from feltwatch.text_files import load_game
from feltwatch_engine.cards import card_names, parse_cards
from feltwatch_engine.errors import InputError

if TYPE_CHECKING:
    from feltwatch_engine.evaluation.odds import Odds

BoardSoFar = Annotated[list[str] | None, typer.Option(metavar="CARDS", help="The flop, the turn or the whole board.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="For the sampled deals.")]
_FIGURES = ("equity", "win", "tie", "high", "low", "scoop")
_DECIMALS = 5  # of a share, which is a thousandth of a percentage point


def _show_odds(found: "Odds", has_low: bool, seed: int) -> None:
    figures = _FIGURES if has_low else _FIGURES[:3]
    has_outs, rows = any(own.leads for own in found.chances.values()), []
    for name, own in found.chances.items():
        cards = [f"({card})" if card in own.split_outs else str(card) for card in own.outs]
        percentages = (f"{round(getattr(own, figure), _DECIMALS):.2%}" for figure in figures)
        rows.append([name, *percentages, *[" ".join(["leads"] * own.leads + cards)] * has_outs])
    print_table(["Player", *map(str.capitalize, figures), *["Outs"] * has_outs], rows)
    if any(own.split_outs for own in found.chances.values()):
        print("An out in brackets shares the pot.")
    if found.margin is None:
        print(f"Exact, over {found.boards:,} board{'s' * (found.boards > 1)}.")
    else:
        sampled = f"Sampled from {found.boards:,} deals with seed {seed}"
        print(f"{sampled}: each equity is within {found.margin:.2%}, 19 times in 20.")


def _print_odds_json(found: "Odds", seed: int) -> None:
    chances = found.chances.items()
    result: dict[str, object] = {"exact": found.margin is None}
    result |= {key: {name: round(getattr(own, key), _DECIMALS) for name, own in chances} for key in _FIGURES}
    result["boards"] = found.boards
    if found.margin is not None:
        result |= {"seed": seed, "margin": round(found.margin, _DECIMALS)}
    if leaders := [name for name, own in chances if own.leads]:
        result["leaders"] = leaders
        result |= {key: {n: card_names(getattr(own, key)) for n, own in chances} for key in ("outs", "split_outs")}
    print_json(result)


def odds(
    game: GameName = None,
    hand: Annotated[list[str] | None, typer.Option(metavar="NAME=CARDS|random", help="Two or more.")] = None,
    board: BoardSoFar = None,
    dead: Annotated[list[str] | None, typer.Option(metavar="CARDS", help="Cards that cannot come.")] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Give each hand's equity and outs. They are exact, unless a hand is `random`."""
    from feltwatch_engine.evaluation.odds import find_odds

    if not (game and hand):
        raise InputError("odds needs --game and at least two of --hand")
    named = [f"random {n}=random" if text.strip().lower() == "random" else text for n, text in enumerate(hand, 1)]
    written = by_name(named, "--hand", "Ann=AsKd7h7c or Bob=random")
    hands = {name: None if text.strip().lower() == "random" else parse_cards(text) for name, text in written.items()}
    chosen = load_game(game)
    found = find_odds(chosen, hands, parse_cards(" ".join(board or [])), parse_cards(" ".join(dead or [])), seed)
    if as_json:
        _print_odds_json(found, seed)
    else:
        _show_odds(found, chosen.has_low, seed)


def splits(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="The 6, 8 or 12 cards dealt.")],
    board: BoardSoFar = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the strongest N.")] = None,
    seed: Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """List the ways to set a deal of 2 or 3 Omaha Hands. The strongest is first."""
    from feltwatch_engine.evaluation.splits import MARGIN, SAMPLES, best_made, rank_splits

    dealt_board = parse_cards(" ".join(board or []))
    ways = rank_splits(parse_cards(" ".join(cards)), dealt_board, seed)
    if not as_json:
        print(f"{len(ways):,} ways. Strength is how often the best of the hands beats one random hand at the river,")
        print(f"a tie counting half: {SAMPLES:,} deals with seed {seed}, within {MARGIN:.2%} 19 times in 20.\n")
    for place, split in enumerate(ways[:top], 1):
        hands = [card_names(hole) for hole in split.hands]
        makes = best_made(split, dealt_board) or ""
        if as_json:
            line = {"place": place, "hands": hands, "strength": split.strength}
            print_json(line | {"makes": makes} if makes else line)
        else:
            print(f"{place:5}  {split.strength:7.2%}  {'  |  '.join(map(' '.join, hands))}  {makes}".rstrip())
