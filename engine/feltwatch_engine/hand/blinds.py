"""The rule for missed blinds: the big blind moves on by one player, and whoever it passes must post."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from feltwatch_engine.chips.stakes import Posts, big_blind_of
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import Blinds, Seat, round_the_table, starting_at


def _after(seat: int, order: Sequence[int]) -> list[int]:
    """Every seat in turn from the left of this one, which comes last."""
    first, *rest = starting_at(seat, order)
    return [*rest, first]


def _playing(hand: Hand) -> list[int]:
    """From the left of the button. In a hand that is bet, a player needs chips."""
    dealt = [seat.number for seat in hand.clockwise() if seat.dealt_in]
    return [seat for seat in dealt if hand.stacks.get(seat) or not hand.moves_stacks]


def button_for(blinds: Blinds | None, order: Sequence[int], playing: Collection[int]) -> int | None:
    """Who acts last. When the button is dead, that is the player on its right. None if the blinds do not say."""
    if blinds is None or blinds.big not in order or len(playing) < 2:
        return None
    _, *others = (seat for seat in _after(blinds.big, order) if seat in playing)
    return others[-2] if others[-1] == blinds.big and len(others) > 1 else others[-1]


def repeats_big_blind(last: Hand, button: int, order: Sequence[int], playing: Collection[int]) -> bool:
    """Whether this button would give the big blind to the seat that posted it in the last hand."""
    game, before = last.bet_as or last.game, _playing(last)
    if last.void or not game.limits or game.button_blind or min(len(before), len(playing)) < 2:
        return False
    in_turn = [seat for seat in _after(button, order) if seat in playing]
    return in_turn[big_blind_of(Posts(), len(in_turn))] == before[big_blind_of(posts_of(last), len(before))]


def button_due(hand: Hand, dealt: Collection[int]) -> int | None:
    """Whose turn it is for the button, if these seats are dealt in. None unless the blinds say."""
    playing = [seat for seat in dealt if hand.stacks.get(seat) or not hand.moves_stacks]
    return button_for(hand.blinds, [seat.number for seat in hand.clockwise()], playing)


def has_dead_button(hand: Hand) -> bool:
    """Whether the player who acts last did so in the hand before too."""
    return bool(hand.blinds and hand.button == hand.blinds.button == button_due(hand, _playing(hand)))


def posts_of(hand: Hand) -> Posts:
    """The forced bets as the dealer gave them, or else as the blinds call for them."""
    follows_blinds = hand.stakes.missed_blinds or hand.stakes.tournament
    if hand.entered_posts or (blinds := hand.blinds) is None or not follows_blinds:
        return hand.entered_posts or Posts()
    if len(playing := _playing(hand)) <= 2 or (hand.bet_as or hand.game).button_blind:
        return Posts()
    posts = Posts(no_small_blind=hand.button == button_due(hand, playing) and blinds.big not in playing)
    if hand.stakes.tournament:  # the button and the small blind may be dead, but nobody posts to come in
        return posts
    big = playing[big_blind_of(posts, len(playing))]
    live = tuple(sorted(seat for seat in playing if seat not in blinds.paid_up and seat != big))
    dead = tuple(sorted(seat for seat in playing if seat in blinds.missed + blinds.owe_small and seat != big))
    return Posts(no_small_blind=posts.no_small_blind, live=live, dead=dead)


def blinds_after(last: Hand, seats: Sequence[Seat]) -> Blinds | None:
    """Where the blinds stand after the last hand. What a player owes moves with them to their present seat."""
    playing, before = _playing(last), last.blinds
    if len(playing) < 2 or (last.void and before is None):
        return None
    if before and last.void:
        big, paid_up, missed = before.big, set(before.paid_up), set(before.missed)
        owe_small = set(before.owe_small)
    else:
        big, order = playing[big_blind_of(posts_of(last), len(playing))], round_the_table(last.seats.values())
        on_its_way = _after(before.big, [seat.number for seat in order]) if before else []
        passed = set(takewhile(lambda seat: seat != big, on_its_way))
        paid_up, missed = (set(before.paid_up), set(before.missed)) if before else (set(), set())
        game = last.bet_as or last.game
        had_blinds = game.limits and not game.button_blind and not posts_of(last).bomb
        square = {seat for seat in playing if had_blinds or before is None or seat in paid_up}
        paid_up, missed = (paid_up - passed) | square, (missed | (paid_up & passed)) - square
        away = {before.big} - set(playing) if before and had_blinds else set()
        owe_small = ({*before.owe_small, *away} & paid_up) - set(playing if had_blinds else ()) if before else set()

    def now(numbers: set[int]) -> tuple[int, ...]:
        players = {last.seat(number).player for number in numbers}
        return tuple(seat.number for seat in seats if seat.player and seat.player in players)

    button = before.button if before and last.void else last.button
    return Blinds(big, button, now(paid_up), now(missed), now(owe_small))
