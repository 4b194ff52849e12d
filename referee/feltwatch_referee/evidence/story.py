"""Tells a hand street by street, as it finally stands: a slip that was put right is no part of it.

It names only the board, and the cards of whole hands that were turned up and not given up.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from feltwatch_engine.cards import RANKS, SUITS, Card
from feltwatch_engine.chips.betting import Betting, Move
from feltwatch_engine.chips.pot_steps import pot_steps
from feltwatch_engine.evaluation.reasons import describe_high
from feltwatch_engine.evaluation.showdown import Showdown, make_hand
from feltwatch_engine.games import FLOP, PRE_FLOP, RIVER, STREETS, TURN, street_name
from feltwatch_engine.hand.as_typed import as_told
from feltwatch_engine.hand.bets import betting_so_far, expects_betting
from feltwatch_engine.hand.positions import in_the_deal
from feltwatch_engine.hand.ruling import Ruling, known_cards, rule
from feltwatch_engine.hand.seen_bets import SeenBetting, seen_betting
from feltwatch_engine.hand.seen_payout import Estimate, seen_payout
from feltwatch_engine.hand.state import Hand, Slot
from feltwatch_engine.hand.values import BOARD, Seat
from feltwatch_engine.text import NUMBER_WORDS, isolated, listing, mixed_number
from feltwatch_referee.views.hand import made_view

_FIRST_CARD = {FLOP: 0, TURN: FLOP, RIVER: TURN}  # of each street, counting along the board from 0
_MOST_NAMED = 4  # in the list of who was dealt in, if the betting will name them all again


@dataclass(frozen=True)
class Chapter:
    """One street, or the hand's end. `boards` has each board's new cards, and `pot` is what the betting left.

    `step` is the replay's step at which the chapter begins, counting from 0.
    """

    title: str
    boards: list[list[str | None]]
    paragraphs: list[str]
    pot: int | None
    step: int
    pot_is_about: bool = False


def words_and_cards(text: str, names: Iterable[str]) -> list[tuple[str, str | None]]:
    """The text in pieces, each with the card that follows it. A name that looks like a card stays in the text."""
    longest_first = sorted(map(re.escape, names), key=len, reverse=True)
    code, pieces, done = f"[{RANKS}][{SUITS}]", list[tuple[str, str | None]](), 0
    certain = f"(?<=the ){code}|{code}(?= {code}\\b)|(?<=\\b{code} ){code}"
    for found in re.finditer(rf"(?<!\w)(?:({certain})|{'|'.join([*longest_first, f'({code})'])})(?!\w)", text):
        if card := found[1] or found[2]:
            pieces.append((text[done : found.start()], card))
            done = found.end()
    return [*pieces, (text[done:], None)]


def _they(names: Sequence[str], verb: str) -> str:
    """Such as "Ann folds", or "Ann and Bob fold"."""
    return f"{listing(names)} {verb}{'s' * (len(names) == 1)}"


def _name(slot: Slot) -> str:
    return f"the {slot.card}" if slot.card else "an unread card"


def shown_seats(hand: Hand) -> list[Seat]:
    return [seat for seat in hand.contenders() if hand.is_tabled(seat)]


def _before_swaps(hand: Hand, seat: Seat, street: int) -> list[Slot]:
    """A seat's cards before any swap that it made on this street or later."""
    slots = hand.held(seat.place)
    for swap in reversed(hand.swaps):
        if swap.taken.street >= street:
            slots = [swap.given if slot is swap.taken else slot for slot in slots]
    return slots


def _street_of(board_size: int) -> int:
    return board_size if board_size >= FLOP else PRE_FLOP


def _deal(hand: Hand, betting: Betting | None) -> Iterator[str]:
    names, game = [seat.name for seat in in_the_deal(hand)], hand.game
    if len(names) > 1:
        counted = betting and _MOST_NAMED < len(names) < len(NUMBER_WORDS)
        yield f"{NUMBER_WORDS[len(names)].capitalize() + ' players' if counted else listing(names)} are dealt in."
    if waiting := [hand.seat(number).name for number in hand.waiting_their_turn]:
        yield f"{_they(waiting, 'sit')} this one out."
    if hand.button in hand.seats:
        yield f"{hand.seat(hand.button).name} has the button."
    if game.hands > 1:
        yield f"Each sets {game.dealt} cards into {NUMBER_WORDS[game.hands]} hands."


def _forced_bets(hand: Hand, betting: Betting) -> Iterator[str]:
    write = hand.stakes.currency.write
    if betting.structure.bomb:
        yield "It is a bomb pot."
    if all(betting.antes) and len(set(betting.antes)) == 1:
        yield f"Everyone antes {write(betting.antes[0])}."
    else:
        yield from (f"{betting.names[n]} antes {write(ante)}." for n, ante in enumerate(betting.antes) if ante)
    blinds = sorted((blind, n) for n, blind in enumerate(betting.posted) if blind)
    posts = [f"{betting.names[n]} posts {write(blind)}" for blind, n in blinds]
    posts += [
        f"{betting.names[n]} pays a missed {write(blind)}" for n, blind in enumerate(betting.dead_blinds) if blind
    ]
    if posts:
        yield f"{listing(posts)}."


def _seen(hand: Hand, betting: Betting | None) -> SeenBetting | None:
    """The camera's account, if that is the betting being told."""
    return seen if (seen := seen_betting(hand)) and seen.betting is betting else None


def _moves(hand: Hand, betting: Betting, street: int) -> Iterator[str]:
    """Players who do the same one after another share a sentence."""
    moves, seen = [move for move in betting.moves if move.street == street], _seen(hand, betting)
    unsure = [move for move, bet in zip(betting.moves, seen.actions, strict=True) if not bet.sure] if seen else []
    if len(moves) > 2 and {move.action for move in moves} == {"check"} and (betting.over or betting.street > street):
        yield "Everyone checks."
        return

    def deed(move: Move) -> tuple[str, str]:
        total = "about " * (move in unsure) + hand.stakes.currency.write(move.total)
        amounts = {"bet": f" {total}", "raise": f" to {total}"}
        if move.all_in:
            return move.action, f"{amounts.get(move.action, f' for {total}')}, all in"
        return move.action, amounts.get(move.action, "")

    for (verb, rest), alike in groupby(moves, deed):
        run = list(alike)
        if len(run) > 2 and len(betting.live) == 1 and run[-1] is betting.moves[-1] and run[0] is not betting.moves[0]:
            yield "Everyone else folds."
        else:
            yield f"{_they([betting.names[move.player] for move in run], verb)}{rest}."


def _pots(betting: Betting) -> dict[int, int]:
    """The pot at the end of each street's betting."""
    again = Betting(betting.structure, betting.names, betting.starting)
    pots = {PRE_FLOP: again.pot}
    for move in betting.moves:
        again.act(move.player, "raise" if move.action == "bet" else move.action, move.total)
        pots[move.street] = again.pot
    return pots


def _pot_after(hand: Hand, betting: Betting | None, street: int) -> Estimate | None:
    if not (seen := _seen(hand, betting)):
        pot = _pots(betting).get(street) if betting else None
        return None if pot is None else Estimate(pot, True)
    if street != PRE_FLOP and not seen.latest_on(street):
        return None
    is_over = seen.betting.over or seen.betting.street > street
    is_sure = is_over and seen.fits and all(bet.sure for bet in seen.bets if bet.street <= street)
    return Estimate(min(sum(seen.paid_by(street).values()), seen.betting.pot), is_sure)


def _left_on(history: Sequence[Hand], seat: int) -> int | None:
    """The street on which a seat gave up its hand. None if that was at the showdown, or is not known."""
    hand = history[-1]
    if hand.added_bets and expects_betting(hand):  # they tell of every fold, whatever was seen on the night
        return None
    if seat not in hand.marks:
        street = hand.seen_folds[seat]
        return None if street is None else _street_of(street)
    before = next((earlier for earlier in reversed(history) if seat not in earlier.given_up), history[0])
    return None if before.closed or before.street == RIVER else _street_of(min(before.street, hand.street))


def _departures(history: Sequence[Hand], betting: Betting | None, street: int | None) -> Iterator[str]:
    """Those who gave up on a street or, with None, at the end. The betting tells of its own folds."""
    hand = history[-1]
    told = {betting.names[move.player] for move in betting.moves if move.action == "fold"} if betting else set()
    told |= {name for name in hand.names().values() if betting and hand.added_bets and name not in betting.names}
    left = [seat for seat in hand.given_up if hand.names()[seat] not in told and _left_on(history, seat) == street]
    if folded := [hand.seat(seat).name for seat in left if hand.mark_of(seat) == "folded"]:
        yield f"{_they(folded, 'muck' if street is None and shown_seats(hand) else 'fold')}."
    yield from (f"{hand.seat(seat).name}'s hand is dead." for seat in left if hand.mark_of(seat) == "dead")


def _discards(hand: Hand, street: int) -> Iterator[str]:
    """The camera does not follow them, so they are told only once the play has gone past them."""
    if (cards := hand.game.discarded_after(street)) and (_street_of(hand.street) > street or shown_seats(hand)):
        yield "Everyone gives up one hand." if hand.game.hands > 1 else f"Everyone discards {NUMBER_WORDS[cards]}."


def _turning_up(hand: Hand, street: int) -> Iterator[str]:
    """In a game with no folding, the hands lie face up before the board is complete."""
    for seat in [] if hand.game.may_fold else shown_seats(hand):
        slots = _before_swaps(hand, seat, PRE_FLOP)
        if _street_of(min(hand.street, max(slot.street for slot in slots))) == street:
            yield f"{seat.name} turns up {' '.join(str(slot.card or '?') for slot in slots)}."


def _swaps(hand: Hand, street: int) -> Iterator[str]:
    names = {seat.place: seat.name for seat in shown_seats(hand)}
    for swap in hand.swaps:
        if swap.taken.place in names and _street_of(swap.taken.street) == street:
            yield f"{names[swap.taken.place]} swaps {_name(swap.given)} for {_name(swap.taken)}."
    if passing := [seat.name for seat in shown_seats(hand) if (seat.number, street) in hand.passes]:
        yield f"{_they(passing, 'turn')} down the swap."


def _lead(hand: Hand, ruling: Ruling, street: int) -> Iterator[str]:
    """Who was ahead when the flop or the turn was over, if everyone could see."""
    if hand.game.may_fold or hand.game.has_low or len(ruling.showdowns) != 1 or street not in (FLOP, TURN):
        return
    held = {seat.name: _before_swaps(hand, seat, street + 1) for seat in shown_seats(hand)}
    holes: dict[str, list[Card]] = {
        name: [slot.card for slot in slots if slot.card and slot.street <= street] for name, slots in held.items()
    }
    board = known_cards(hand, BOARD)[:street]
    if len(holes) > 1 and all(len({*hole, *board}) == hand.game.hole + street for hole in holes.values()):
        made = {name: make_hand(hand.game, hole, board) for name, hole in holes.items()}
        leaders, _ = Showdown(hand.game, tuple(board), made).winners()
        yield f"{_they(leaders, 'lead')} with {describe_high(made[leaders[0]].high)}."


def _new_cards(hand: Hand, street: int) -> list[list[str | None]]:
    rows = []
    for place in hand.board_places if street else ():
        first = max(_FIRST_CARD[street], 0 if place == BOARD else hand.shared or 0)
        rows.append([str(slot.card) if slot.card else None for slot in hand.board(place)[first:street]])
    return [row for row in rows if row]


def _more_boards(hand: Hand, street: int) -> Iterator[str]:
    shared = hand.shared or 0
    if hand.boards > 1 and street and _FIRST_CARD[street] <= shared < street:
        yield f"{'From here there' if shared else 'There'} are {NUMBER_WORDS[hand.boards]} boards."


def _showing(hand: Hand) -> Iterator[str]:
    boards = [known_cards(hand, place) for place in hand.board_places]
    for seat in shown_seats(hand):
        hole = known_cards(hand, seat.place)
        made = [made_view(hand.game, hole, board) for board in boards if len(hole) == hand.game.hole]
        named = [f"{one.high}{f', with {one.low} for low' if one.low else ''}" for one in made if one]
        if len(named) < len(boards):
            named = [" ".join(map(str, hole))] if hand.game.may_fold else []
        elif len(boards) > 1:
            named = [
                f"{name} on the {nth}" for name, nth in zip(named, ("first board", "second", "third"), strict=False)
            ]
        if named:
            yield f"{seat.name} {'shows' if hand.game.may_fold else 'has'} {listing(named)}."


def _winnings(hand: Hand, ruling: Ruling) -> Iterator[str]:
    pots = pot_steps(ruling.payout.split, hand.game.has_low, hand.stakes.currency.write) if ruling.payout else []
    for pot in pots:
        which = f"{pot.title.partition(':')[0]}: " if len(pots) > 1 else ""  # without who could win it
        yield f"{which}{'. '.join(pot.steps)}."
    if not (pots or expects_betting(hand)) and (seen := seen_payout(hand, ruling)):
        for seat, share in seen.received.items():
            about = "about " * (not seen.net[seat].sure)
            yield f"{hand.seat(seat).name} takes {about}{hand.stakes.currency.write(share)}."
    for points, seats in groupby(
        sorted(ruling.points, key=lambda seat: -ruling.points[seat]), ruling.points.__getitem__
    ):
        names = [hand.seat(seat).name for seat in seats]
        amount = "the point" if points == 1 == len(ruling.points) else f"{mixed_number(points)} point"
        yield f"{_they(names, 'take')} {amount}{' each' * (len(names) > 1)}."


def _paragraphs(*groups: Sequence[str] | Iterator[str]) -> list[str]:
    return [isolated(text) for sentences in groups if (text := " ".join(sentences))]


def _street(history: Sequence[Hand], ruling: Ruling, betting: Betting | None, street: int) -> Chapter:
    hand = history[-1]
    opening = [*_deal(hand, betting), *(_forced_bets(hand, betting) if betting else ())] if street == PRE_FLOP else []
    play = [*_more_boards(hand, street), *(_moves(hand, betting, street) if betting else ())]
    if betting and hand.betting_dropped and not betting.over and betting.street == street:
        play.append("The rest of the betting was not entered.")
    play += [*_departures(history, betting, street), *_discards(hand, street)]
    pot = _pot_after(hand, betting, street)
    turned_up = [[sentence] for sentence in _turning_up(hand, street)]
    return Chapter(
        f"The {street_name(street)}" if street else "The deal",
        _new_cards(hand, street),
        _paragraphs(opening, play, *turned_up, [*_swaps(hand, street), *_lead(hand, ruling, street)]),
        pot.amount if pot else None,
        next((n for n, earlier in enumerate(history) if earlier.street >= street), len(history) - 1),
        bool(pot and not pot.sure),
    )


def _ending(history: Sequence[Hand], ruling: Ruling, betting: Betting | None) -> Chapter:
    hand = history[-1]
    is_over = hand.closed or hand.run_out
    shows = [*(_showing(hand) if is_over else ()), *_departures(history, betting, None)]
    winnings = [[sentence] for sentence in _winnings(hand, ruling)] if hand.closed else []
    title = "The showdown" if len(shown_seats(hand)) > 1 else "The end"
    laid = [{slot.id for slot in earlier.slots.values() if slot.fate == "held"} for earlier in history]
    last_in_play = max((n for n, earlier in enumerate(history) if not earlier.closed), default=0)
    step = laid.index(laid[last_in_play]) if shown_seats(hand) else len(history) - 1  # when the last card went down
    return Chapter(title, [], _paragraphs(shows, *winnings), None, step)


def tell_story(history: Sequence[Hand]) -> list[Chapter]:
    """`history` is the hand as each step of its replay left it."""
    hand = as_told(history[-1])
    history = [*history[:-1], hand]
    ruling, betting = rule(hand), betting_so_far(hand) if hand.bets or expects_betting(hand) else None
    if not expects_betting(hand) and (seen := seen_betting(hand)):
        betting = seen.betting
    chapters = [*(_street(history, ruling, betting, street) for street in STREETS), _ending(history, ruling, betting)]
    return [chapter for chapter in chapters if chapter.boards or chapter.paragraphs]
