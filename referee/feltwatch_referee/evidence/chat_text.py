"""A hand as plain text for a chat. Like the story that it is made from, it names only cards that the table saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from feltwatch_engine.cards import card_names
from feltwatch_engine.hand.as_typed import as_told
from feltwatch_engine.hand.bets import bettors, replay_betting
from feltwatch_engine.hand.positions import positions
from feltwatch_engine.hand.ruling import known_cards, rule
from feltwatch_engine.hand.seen_bets import seen_betting
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.text import isolated
from feltwatch_referee.evidence.steps import Evidence, hand_steps
from feltwatch_referee.evidence.story import Chapter, shown_seats, tell_story, words_and_cards
from feltwatch_referee.views.betting import betting_name

_SUITS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})


@dataclass(frozen=True)
class ChatText:
    """The text, and the players' names in it, which a page leaves alone when it rewrites the amounts."""

    text: str
    names: list[str]


def _cards(cards: Sequence[str | None]) -> str:
    return " ".join((card or "?").translate(_SUITS) for card in cards)


def _with_suits(text: str, names: Sequence[str]) -> str:
    return "".join(words + (_cards([card]) if card else "") for words, card in words_and_cards(text, names))


def _heading(hand: Hand, evidence: Evidence) -> Iterator[str]:
    typed, seen = replay_betting(hand), seen_betting(hand)
    betting, event = typed or (seen.betting if seen else None), hand.stakes.tournament
    about = [f"Hand {evidence.row.number}{' of the demo' * evidence.simulated}", hand.game.name]
    about += [betting_name(hand, betting.structure)] if betting else []
    yield " · ".join([*about, *([f"{event.name}, level {event.level}"] if event else [])])
    for seat in bettors(hand) if typed else ():
        yield f"{seat.name} ({positions(hand)[seat.number]}) {hand.stakes.currency.write(hand.stacks[seat.number])}"


def _chapter(hand: Hand, story: Sequence[Chapter], number: int) -> Iterator[str]:
    chapter = story[number]
    title, boards = chapter.title.removeprefix("The ").capitalize(), " / ".join(map(_cards, chapter.boards))
    yield f"{title}: {boards}" if boards else title
    if chapter is story[-1] and hand.game.may_fold:
        yield from (f"{seat.name}: {_cards(card_names(known_cards(hand, seat.place)))}" for seat in shown_seats(hand))
    yield from (_with_suits(text, list(hand.names().values())) for text in chapter.paragraphs)
    if chapter.pot is not None and not (number and chapter.pot == story[number - 1].pot):
        yield f"Pot: {'about ' * chapter.pot_is_about}{hand.stakes.currency.write(chapter.pot)}"


def chat_text(evidence: Evidence) -> ChatText:
    history = [step.hand for step in hand_steps(evidence)]
    hand, story, names = as_told(history[-1]), tell_story(history), list(history[-1].names().values())
    blocks = [_heading(hand, evidence), *(_chapter(hand, story, number) for number in range(len(story)))]
    # A problem's own words may name a card that was only flashed.
    result = rule(hand).sentence or "The dealer has yet to say who won." if hand.closed else "Still being played."
    paragraphs = ["\n".join(map(isolated, block)) for block in blocks]
    return ChatText("\n\n".join([*paragraphs, _with_suits(result, names)]), names)
