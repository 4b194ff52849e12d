"""Rules a showdown from one photo, and takes the corrections of whoever is looking at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from feltwatch_engine.cards import DECK, Card, card_names
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES, RIVER, Game
from feltwatch_engine.hand import events as ev
from feltwatch_engine.hand.problems import ProblemKind, find_problems
from feltwatch_engine.hand.replay import replay_hand
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.hand.values import BOARD, HouseRules, Seat, seat_place
from feltwatch_referee.storage.records import Verdict, halves_won, hand_record
from feltwatch_vision.detection.photo import read_photo
from feltwatch_vision.detection.reader import IndexReader
from feltwatch_vision.drawing.annotation import Label, annotate, outline
from feltwatch_vision.layout.arrangement import in_reading_order
from feltwatch_vision.layout.grouping import group_cards
from feltwatch_vision.layout.zones import BOARD_ZONE, Layout, zone_at
from feltwatch_vision.readings import SeenCard
from feltwatch_vision.types import Picture

_MOST_CARDS = 2 * len(DECK)  # two decks; more is no showdown, and would be slow to group
_REMEDIES: dict[ProblemKind, str] = {  # what can be done about each on the Audit page
    "duplicate": "Tap the one that was misread.",
    "doubt": "Tap it to name it.",
    "board-size": "Add a card with +, or tap one to move it or leave it out.",
    "too-many": "Tap a card to move it or leave it out, or choose another game.",
    "part-shown": "Add the rest with +, or leave the hand out.",
    "too-many-players": "Leave a hand out, or choose another game.",
    "wrong-game": "If so, choose it above.",
}


@dataclass(frozen=True)
class PhotoPosition:
    """Where a card lies, in fractions of the photo, and its likeliest names."""

    x: float
    y: float
    guesses: list[str]


@dataclass(frozen=True)
class PhotoCardView:
    """`group` is 0 for the board, a seat's number, or None if it takes no part. One typed in has no `spot`."""

    card: str | None
    group: int | None
    plays: bool
    spot: PhotoPosition | None


@dataclass(frozen=True)
class PhotoGroup:
    """The board or a seat. `cards` are indexes into the photo's list of cards."""

    number: int
    label: str
    cards: list[int]


@dataclass(frozen=True)
class PhotoView:
    id: str
    verdict: Verdict
    cards: list[PhotoCardView]
    groups: list[PhotoGroup]
    grouping_is_sure: bool


@dataclass
class PhotoCard:
    """One card of a photo, read or typed in. `group` is as in `PhotoCardView`."""

    seen: SeenCard | None
    name: Card | None
    group: int | None = None


class PhotoAudit:
    """One photo's cards, sorted into a board and hands."""

    def __init__(self, picture: Picture, reader: IndexReader, game: Game, layout: Layout | None = None) -> None:
        self.picture, self.game, self._layout = picture, game, layout
        self.house_games: Sequence[Game] = ()  # the host's own games, which can be chosen too
        found = read_photo(reader, picture)
        if (count := len(found.cards + found.raised)) > _MOST_CARDS:
            raise InputError(f"the photo shows {count} cards, which is no showdown")
        self._seen = found.cards
        self.cards = [PhotoCard(card, card.card if card.sure else None) for card in (*self._seen, *found.raised)]
        self.grouping_is_sure, self._regrouped = True, False
        self._order = [self._seen.index(card) for card in in_reading_order(self._seen)]
        if layout:
            polygons = layout.in_pixels(*picture.shape[1::-1])
            for card, seen in zip(self.cards, self._seen, strict=False):
                card.group = zone_at(polygons, seen.pictured)
        else:
            self._group()

    def _group(self, board: tuple[int, ...] | None = None) -> None:
        """Groups the cards by where they lie. Other games' hand sizes are tried too, to detect a wrong game."""
        sizes = list(dict.fromkeys((self.game.hole, *(game.hole for game in GAMES.values()))))
        found = group_cards(self._seen, sizes, board)
        for number, group in enumerate((found.row, *found.hands)):
            for index in group:
                self.cards[index].group = number
        self._order = [index for group in (found.row, *found.hands) for index in group]
        self.grouping_is_sure = found.certain

    def set_board(self, names: Sequence[Card]) -> None:
        read = [card.name for card in self.cards[: len(self._seen)]]
        if len(set(names)) != RIVER or len(names) != RIVER:
            raise InputError(f"the board needs {RIVER} different cards")
        if missing := [name for name in names if name not in read]:
            raise InputError(f"{missing[0]} was not read in the photo")
        self._group(tuple(read.index(name) for name in names))

    def set_game(self, game: Game) -> None:
        self.game = game
        if not self._regrouped and not self._layout:
            self._group()

    def card(self, index: int) -> PhotoCard:
        if not 0 <= index < len(self.cards):
            raise InputError("the photo has no such card")
        return self.cards[index]

    def move(self, index: int, group: int | None) -> None:
        self.card(index).group, self._regrouped = group, True

    def add(self, name: Card, group: int) -> None:
        if len(self.cards) >= _MOST_CARDS:
            raise InputError("the photo has too many cards already")
        self.cards.append(PhotoCard(None, name, group))
        self._regrouped = True

    def make_board(self, group: int) -> None:
        """Makes a seat's cards the board, and the board that seat's, which settles the question."""
        for card in (card for card in self.cards if card.group in (group, BOARD_ZONE)):
            card.group = BOARD_ZONE if card.group == group else group
        self.confirm()

    def confirm(self) -> None:
        self.grouping_is_sure = self._regrouped = True

    def groups(self) -> dict[int, list[int]]:
        """The indexes of the cards in each group, the board first."""
        groups: dict[int, list[int]] = {BOARD_ZONE: []}
        for index in dict.fromkeys((*self._order, *range(len(self.cards)))):
            if (group := self.cards[index].group) is not None:
                groups.setdefault(group, []).append(index)
        return dict(sorted(groups.items()))

    def label(self, group: int) -> str:
        if group == BOARD_ZONE:
            return "Board"
        return self._layout.seats[group - 1].name if self._layout else f"Seat {group}"

    def _hand(self) -> Hand:
        groups = self.groups()
        numbers = range(1, len(self._layout.seats) + 1) if self._layout else list(groups)[1:]
        seats = tuple(Seat(n, self.label(n), n, self.label(n), True) for n in numbers)
        events: list[ev.HandEvent] = [ev.HandOpened(self.game, seats, max(numbers, default=0), HouseRules())]
        for group, members in groups.items():
            names = [str(name) if name else None for name in (self.cards[index].name for index in members)]
            place = seat_place(group) if group else BOARD
            events += [ev.CardPlaced(index, place, name) for index, name in zip(members, names, strict=True)]
        return replay_hand([ev.Entry(event, "camera", "") for event in (*events, ev.HandClosed())])

    def _grouping_question(self) -> list[str]:
        if self.grouping_is_sure:
            return []
        if not self.cards:
            return ["No face-up card was found."]
        board = " ".join(str(self.cards[index].name or "?") for index in self.groups()[BOARD_ZONE])
        return [f"Board: is it {board}, with the hands as shown?" if board else "Board: no row of cards was found."]

    def _held_up_question(self) -> list[str]:
        """Asks about a whole hand that is held up. It is not tabled, but it may be the winner's."""
        raised = [card for card in self.cards[len(self._seen) :] if card.seen and card.name and card.group is None]
        if len(raised) < self.game.hole or self._regrouped:
            return []
        return [f"{' '.join(str(card.name) for card in raised)} do not lie flat on the table. Are they a hand?"]

    def verdict(self) -> Verdict:
        """The ruling as `audit` prints it. No winner is named while anything is in question."""
        hand = self._hand()
        record = hand_record(hand, rule(hand))
        questions = self._grouping_question() + self._held_up_question()
        if not record["problems"] and any(card.name is None and card.group is not None for card in self.cards):
            questions.append("A card cannot be read. Which is it?")
        verdict = cast(Verdict, {key: value for key, value in record.items() if key in Verdict.__required_keys__})
        if questions:
            verdict.update({"status": "needs-review", "high": [], "low": [], "why": ""})
        verdict["problems"] = questions + record["problems"]
        return verdict

    def _winning_cards(self, verdict: Verdict) -> set[Card]:
        showdowns = rule(self._hand()).showdowns if verdict["high"] else ()
        hands = showdowns[0].hands if showdowns else {}
        highs = {card for name in verdict["high"] for card in hands[name].high_cards}
        return highs | {card for name in verdict["low"] for card in hands[name].low_cards}

    def _card_view(self, card: PhotoCard, winning: set[Card]) -> PhotoCardView:
        report = card.seen.report(*self.picture.shape[1::-1]) if card.seen else None
        position = PhotoPosition(report.x, report.y, card_names(card.seen.guesses)) if card.seen and report else None
        return PhotoCardView(str(card.name) if card.name else None, card.group, card.name in winning, position)

    def view(self, id: str) -> PhotoView:
        verdict = self.verdict()
        winning = self._winning_cards(verdict)
        cards = [self._card_view(card, winning) for card in self.cards]
        groups = [PhotoGroup(number, self.label(number), members) for number, members in self.groups().items()]
        reworded = {p.text: f"{p.finding} {_REMEDIES.get(p.kind, '')}".strip() for p in find_problems(self._hand())}
        verdict["problems"] = [reworded.get(text, text) for text in verdict["problems"]]
        return PhotoView(id, verdict, cards, groups, self.grouping_is_sure)

    def annotated(self) -> Picture:
        verdict = self.verdict()
        winning = self._winning_cards(verdict)
        labels = [Label(c.seen, c.name, c.name in winning) for c in self.cards if c.seen and c.group is not None]
        drawn = self.picture.copy()
        for group, members in self.groups().items():
            won = halves_won(verdict, self.label(group)) if group else []
            wins = f" wins {' and '.join(won) * self.game.has_low}".rstrip() if won else ""
            seen = [card for index in members if (card := self.cards[index].seen)]
            outline(drawn, seen, self.label(group) + wins + "?" * (not self.grouping_is_sure), bool(won))
        return annotate(drawn, labels)
