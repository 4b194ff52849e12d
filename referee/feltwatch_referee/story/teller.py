"""Tells the story of one hand: the best explanation of its sightings, and any rival with another winner."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf

from feltwatch_engine.cards import parse_card
from feltwatch_engine.errors import InputError
from feltwatch_engine.evaluation.showdown import judge_boards, overall_shares
from feltwatch_engine.games import RIVER, Game
from feltwatch_engine.hand.events import BOARD, BOARDS, Explanation, Laid, SeenFold, seat_place
from feltwatch_referee.story import costs
from feltwatch_referee.story.boards import find_boards
from feltwatch_referee.story.boundary import Boundary, second_deal, second_flop, swept
from feltwatch_referee.story.deal import DEAL_PAUSE, Deal, dealt_face_up, find_button, find_deal
from feltwatch_referee.story.endings import Endings, Story
from feltwatch_referee.story.owners import share_out
from feltwatch_referee.story.pieces import AT_ONCE, Piece, find_pieces
from feltwatch_referee.story.said import Said
from feltwatch_vision.sightings import Sightings

SETTLES_IN = 4.5  # seconds after the last change, by which no cost is still growing
_A_MUCK = 3.0  # seconds for which backs must have lain in the middle
_MOST_OFFERED = 4  # explanations in one question
Names = tuple[str, ...]


@dataclass(frozen=True)
class Telling:
    """What the camera makes of a hand. With `rivals`, the dealer must choose.

    `dealt` are the seats seen to have cards. Once the whole deal has been seen, they are the `line_up`, and there may
    be a `button`. The hand is over if it has a `boundary`.
    """

    explanation: Explanation
    rivals: tuple[Explanation, ...]
    dealt: tuple[int, ...]
    line_up: bool
    button: int | None
    boundary: Boundary | None

    @property
    def has_begun(self) -> bool:
        return bool(self.dealt or self.explanation.cards)

    @property
    def sightings(self) -> set[int]:
        """Those of the cards that are on a board or in a hand."""
        return {number for held in self.explanation.cards.values() for laid in held for number in laid.sightings}

    def only_the_board(self) -> "Telling":
        cards = {place: laid for place, laid in self.explanation.cards.items() if place in BOARDS}
        return Telling(Explanation(cards, shared=self.explanation.shared), (), (), False, None, self.boundary)


def _laid(card: Piece, street: int, given: dict[Piece, Piece], story: Story, lifted: bool = False) -> Laid:
    old = _laid(given[card], story.board.size_at(given[card].first.since), given, story) if card in given else None
    guesses = () if card.name else card.last.guesses
    return Laid(card.name, guesses, tuple(stay.id for stay in card.stays), street, old, lifted)


def _explanation(story: Story, said: Said, all_folds: bool = False) -> Explanation:
    board = story.board
    played = board.cards[: board.size_at(story.won) or said.game.early] if story.last_live else board.cards
    played = played or board.early
    cards = {BOARD: tuple(_laid(card, n, board.replaced, story) for n, card in enumerate(played))}
    for place, run in zip(BOARDS[1:], board.others if story.last_live is None else (), strict=False):
        cards[place] = tuple(_laid(card, len(played), {}, story) for card in run.cards)
    for seat, hand in sorted(story.tabled.items()):
        streets = (board.size_at(max(card.first.since, hand.up)) for card in hand.cards)
        laid = (_laid(c, n, hand.swaps, story, c is hand.lifted) for c, n in zip(hand.cards, streets, strict=True))
        cards[seat_place(seat)] = tuple(laid)
    showdown = min((hand.up for hand in story.tabled.values()), default=inf)
    folds = tuple(
        SeenFold(seat, board.size_at(fold.time) if fold.time < showdown or board.size_at(showdown) < RIVER else None)
        for seat, fold in sorted(story.folds.items(), key=lambda item: item[1].time)
        if fold.seen or all_folds or story.by_the_pot
    )
    cards = {place: held for place, held in cards.items() if held}
    return Explanation(cards, folds, board.shared if BOARDS[1] in cards else None)


def _vanished(story: Story, deal: Deal) -> tuple[int, ...]:
    """The hands that were in sight on the last street and are unaccounted for, at a table whose muck can be seen."""
    if len(story.tabled) < 2 or sum(pile.lain for pile in deal.muck) < _A_MUCK:
        return ()
    if deal.pot.draws:  # only a hand that took the pot can have been better
        takers = [seat for seat in deal.backs if deal.pot.cost(seat) < costs.MARGIN]
        return () if story.tabled.keys() & takers else tuple(takers)
    last_bets = min([*story.board.streets[-1:], *(hand.began for hand in story.tabled.values())])
    gone = {seat for seat, fold in story.folds.items() if fold.seen} | story.tabled.keys()
    return tuple(s for s, piles in deal.backs.items() if s not in gone and max(p.end for p in piles) > last_bets)


@lru_cache(maxsize=256)
def _shares(game: Game, boards: tuple[Names, ...], hands: tuple[tuple[int, Names], ...]) -> Hashable:
    try:
        holes = {str(seat): [*map(parse_card, hole)] for seat, hole in hands}
        shares = overall_shares(judge_boards(game, [[*map(parse_card, board)] for board in boards], holes))
    except InputError:  # a duplicate, which the rules ask about
        return None
    return frozenset((int(seat), share) for seat, share in shares.items() if share)


def _winners(story: Story, said: Said) -> Hashable:
    """Who takes what share. None if nobody has won, or if the rules will ask about the hand as it is."""
    if story.last_live:
        return frozenset({(story.last_live, 1)})
    board, tabled = story.board, {seat: hand for seat, hand in story.tabled.items() if seat not in said.out}
    rows = [board.cards, *((*board.cards[: board.shared], *run.cards) for run in board.others)]
    boards = tuple(tuple(card.name for card in row if card.name) for row in rows)
    if len(tabled) < 2 or any(len(row) < RIVER for row in boards) or not all(hand.regular for hand in tabled.values()):
        return None
    hands = tuple((seat, tuple(sorted(card.name or "" for card in tabled[seat].cards))) for seat in sorted(tabled))
    return _shares(said.game, boards, hands)


def _search(pieces: Sequence[Piece], log: Sightings, said: Said) -> tuple[list[Story], Deal]:
    """The stories that are within reach of the best, the best first, and the deal that it has."""
    stories: list[Story] = []
    best, deals = inf, {}
    for board in find_boards(pieces, log, said):
        if board.cost < best + costs.MARGIN:
            deal = deals[id(board)] = find_deal(log, board)
            endings = Endings(pieces, board, deal, log, said)
            for sharing in share_out(pieces, board, deal, log, said, best + costs.MARGIN - board.cost):
                for story in endings.stories(sharing, best + costs.MARGIN):
                    stories.append(story)
                    best = min(best, story.cost)
    stories.sort(key=lambda story: story.cost)
    return stories, deals[id(stories[0].board)]


def _is_shown(story: Story) -> bool:
    """Whether anything showed that the last live seat's rivals were out."""
    return story.by_the_pot or all(fold.seen for fold in story.folds.values())


def _rivals(stories: Sequence[Story], said: Said) -> list[Story]:
    """The best story for each winner that is within the margin, if the likeliest would be ruled on and is not alone."""
    best = stories[0]
    close = [story for story in stories if story.cost < best.cost + costs.MARGIN]
    doubled = next((s for s in close if len(s.board.others) >= said.boards and s.last_live is None), None)
    if doubled:
        announced = doubled.board.others[: said.boards - 1]
        cards = set(doubled.board.others[-1].cards)
        tossed = [s for s in stories if any(hand.regular and cards <= set(hand.cards) for hand in s.tabled.values())]
        if doubled is best or best in tossed:
            return [doubled, *tossed[:1], replace(doubled, board=replace(doubled.board, others=announced))]
    winning = (story for story in close if _winners(story, said) is not None)
    if _winners(best, said) is None or all(s.last_live and not _is_shown(s) for s in winning):
        return []
    by_winner: dict[Hashable, Story] = {}
    for story in close:
        by_winner.setdefault(_winners(story, said), story)
    by_winner.pop(None, None)
    return list(by_winner.values())[:_MOST_OFFERED] if len(by_winner) > 1 else []


def _cautious(stories: Sequence[Story], said: Said) -> Story:
    """The best story, unless it has a winner only because a hand is taken to be out that may well be in."""
    best = stories[0]
    out = {seat for seat, fold in best.folds.items() if fold.seen}
    has_a_winner = _is_shown(best) if best.last_live else _winners(best, said) is not None
    for story in stories if has_a_winner else ():
        keeps_one_in = best.last_live or (story.board is best.board and story.tabled.keys() - best.tabled.keys() - out)
        if story.cost < best.cost + costs.MARGIN and keeps_one_in and _winners(story, said) is None:
            return story
    return best


def _steady(story: Story, stories: Sequence[Story], log: Sightings, said: Said) -> Story:
    """Keeps the hands on screen that still lie there, unless a story without them is clearly better or has a winner.

    While costs grow, two stories may overtake each other several times.
    """
    if said.on_screen <= story.tabled.keys() or _winners(story, said) is not None:
        return story
    close = (other for other in stories if other.cost < story.cost + costs.MARGIN and other.board is story.board)
    for other in close:
        lying = {seat for seat, hand in other.tabled.items() if hand.down >= log.now}
        if said.on_screen <= lying and _winners(other, said) is None:
            return other
    return story


def _pot_takers(story: Story, deal: Deal, said: Said) -> tuple[int, ...]:
    """None if the dealer may only have drawn it in to split it, or if it went to a hand that was not seen."""
    winners, takers = _winners(story, said), deal.pot.takers
    is_split = isinstance(winners, frozenset) and len(winners) > 1 and deal.dealer in takers
    return takers if len(story.tabled) > 1 and story.tabled.keys() & takers and not is_split else ()


def _is_dealt(card: Piece, flop: float) -> bool:
    return card.first.since < flop - AT_ONCE and any(stay.until > flop for stay in card.stays)


def tell(log: Sightings, said: Said, closed: float = inf, final: bool = False) -> Telling:
    """The hand that these sightings show.

    `closed` is when the dealer ended it, if they have. It is `final` if no more sightings will come.
    """
    if boundary := second_flop(log, said):
        return replace(tell(log.before(boundary.all_from), said, closed, final=True), boundary=boundary)
    pieces = find_pieces(log, said)
    stories, deal = _search(pieces, log, said)
    if not final and (boundary := second_deal(log, deal, stories[0].board, closed)):
        return replace(tell(log.before(boundary.all_from), said, closed, final=True), boundary=boundary)
    boundary = swept(stories[0], deal, log, closed)
    story = _cautious(stories, said)
    rivals = _rivals(stories, said) if story is stories[0] else []
    fresh = any(log.now - piece.first.since < costs.STRAY / costs.STRAY_A_SECOND for piece in pieces)
    over = boundary is not None or final
    if fresh and not over:
        story, rivals = _steady(story, stories, log, said), []
    if over and deal.pot.untouched and not (story.board.used or story.tabled):  # a misdeal, whose blinds stay out
        story, rivals = replace(story, folds={}, last_live=None), []
    if not over:  # a hand that is still coming up is no cause for a question
        told = {seat: hand for seat, hand in story.tabled.items() if hand.regular or log.now - hand.began > AT_ONCE}
        story = replace(story, tabled=told)
    flop = min(story.board.times, default=inf)
    line_up = deal.start + AT_ONCE / 2 < flop and (log.now > deal.end + DEAL_PAUSE or bool(story.folds) or flop < inf)
    dealt = {*deal.backs, *story.tabled, *filter(None, [story.last_live])} if deal.backs else set()
    vanished = _vanished(story, deal) if over and said.game.may_fold else ()
    if said.game.dealt_face_up and len(story.tabled) >= 2:  # any card before the flop is a hand, read or not
        deal = dealt_face_up([piece.first for piece in pieces if _is_dealt(piece, flop)], log)
        dealt |= {*story.tabled, *deal.backs}
        line_up = flop < inf
    return Telling(
        explanation=replace(_explanation(story, said), vanished=vanished, pot_takers=_pot_takers(story, deal, said)),
        rivals=tuple(_explanation(rival, said, all_folds=rival.last_live is not None) for rival in rivals),
        dealt=tuple(sorted(dealt)),
        line_up=line_up,
        button=find_button(deal, log, said.button) if line_up else None,
        boundary=boundary,
    )
