"""Makes a history from an Open Hand History's fields. If the stated blinds differ from the posts, the posts count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from feltwatch_engine.cards import DECK, Card, parse_card, parse_cards
from feltwatch_engine.chips.amounts import MOST_DIGITS, Currency
from feltwatch_engine.chips.betting import Structure
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import FLOP, GAMES, Game
from feltwatch_engine.text import is_name
from feltwatch_referee.exchange.history import MOST_DECIMALS, UNKNOWN_STACK, History, HistoryAction, Result, Verb
from feltwatch_referee.exchange.ohh_fields import BET_TYPES, GAME_TYPES, Action, Cards, Hand, Round

_VERBS: dict[str, Verb] = {"Fold": "fold", "Check": "check", "Call": "call", "Bet": "raise", "Raise": "raise"}
_CARD_VERBS: dict[str, Verb] = {"Dealt Cards": "deal hole", "Shows Cards": "show", "Mucks Cards": "muck"}
_BLINDS = ("Post SB", "Post BB", "Straddle")
_POSTS = (*_BLINDS, "Post Extra Blind", "Post Dead", "Post Ante")
_AS_MISSED_BLIND = {"Post SB": "Post Dead", "Post BB": "Post Extra Blind"}
_IGNORED_ACTIONS = ("Added Chips", "Sits Down", "Stands Up", "Payout", "Player Adjustment")
_NEW_CARDS = {"Preflop": 0, "Flop": FLOP, "Turn": 1, "River": 1, "Showdown": 0}
_CARD_BY_NAME = {str(card): card for card in DECK}
_ROUNDING = 1e-4  # of a minor unit, by which a program that summed in floating point may be out
_CENTS = 2
# The actions whose amount some producers give as the total in front of the player, and not as what it adds.
_AS_TOTALS: dict[tuple[Verb, ...], str] = {
    ("call",): "calls",
    ("raise",): "raises",
    ("call", "raise"): "calls and raises",
}


class _TooManyDecimals(InputError):
    """An amount has more decimals than were allowed for."""


def _to_minor(digits: int, amount: float | None) -> int:
    exact: float = (amount or 0) * 10**digits
    if not 0 <= exact < 10**MOST_DIGITS:
        raise InputError(f"an amount, {amount}, is {'below zero' if exact < 0 else 'too large'}")
    if abs(exact - round(exact)) > _ROUNDING + exact * 1e-15:
        raise _TooManyDecimals(f"an amount, {amount}, has more than {digits} decimals")
    return round(exact)


# By the number of decimals. A night repeats the same few amounts.
_TO_MINOR = {digits: lru_cache(maxsize=10_000)(partial(_to_minor, digits)) for digits in (_CENTS, MOST_DECIMALS)}


def _cards(names: Cards) -> tuple[Card | None, ...]:
    if not names:
        return ()
    if isinstance(names, str):
        return parse_cards(names)
    return tuple([_CARD_BY_NAME.get(name or "") or _other_card(name) for name in names])


def _other_card(name: str | None) -> Card | None:
    """A card that is written in an unusual way, or None if it is hidden."""
    return parse_card(name) if name and name.strip("?xX0 ") and name != "null" else None


def _names(hand: Hand) -> list[str]:
    given = [str(player.get("name") or "") for player in hand["players"]]
    seats = [f"Seat {player['seat']}" for player in hand["players"]]
    names = [name if is_name(name) else seat for name, seat in zip(given, seats, strict=True)]
    return names if len(set(names)) == len(names) else [f"{n} ({seat})" for n, seat in zip(names, seats, strict=True)]


def _posting_both_blinds(hand: Hand) -> set[int | None]:
    """The ids of those who post a small and a big blind, while another player posts the regular big blind."""
    actions = [action for round_ in hand["rounds"][:1] for action in round_.get("actions") or ()]
    small, big = ({action.get("player_id") for action in actions if action["action"] == name} for name in _BLINDS[:2])
    return small & big if big - small else set()


def _new_cards(round_: Round) -> tuple[Card | None, ...]:
    """A street's own board cards. They are hidden if it has bets and gives none."""
    size, cards = _NEW_CARDS[round_["street"]], _cards(round_.get("cards"))
    if not (size and cards):
        return (None,) * size * any(action["action"] in _VERBS for action in round_.get("actions") or ())
    return cards[-size:] if len(cards) > FLOP and size < FLOP else cards  # some repeat the board so far


class _Reader:
    """Reads one hand, with its amounts to so many decimals. Players are numbered in the file's order."""

    def __init__(self, hand: Hand, digits: int, as_totals: tuple[Verb, ...]) -> None:
        self._hand, self._digits, self._minor = hand, digits, _TO_MINOR[digits]
        self._as_totals, players = as_totals, hand["players"]
        self._deviations: list[str] = []
        if as_totals:
            self._deviations.append(f"The file gives {_AS_TOTALS[as_totals]} as totals, not as what they add.")
        self._player = {player["id"]: n for n, player in enumerate(players)}
        if min(len(self._player), len({player["seat"] for player in players})) < len(players):
            raise InputError("two players have the same id or seat")
        self._stacks = [self._minor(player["starting_stack"]) for player in players]
        self._posts: list[tuple[str, int, int]] = []
        self._added, self._playing = 0, set[int]()
        self._posting_both = _posting_both_blinds(hand)
        if self._posting_both:
            self._deviations.append("The file gives missed blinds as a small and a big blind. The small one is dead.")
        self._actions = list(self._read_actions())
        self._actions[:0] = self._cards_on_players()

    def _cards_on_players(self) -> list[HistoryAction]:
        """Deals the cards that the file gives nowhere but in the list of players."""
        held = ((who, _cards(player.get("cards"))) for who, player in enumerate(self._hand["players"]))
        dealt = [
            HistoryAction(0, "Dealt Cards", "deal hole", who, cards)
            for who, cards in held
            if any(cards) and not any(a.who == who and a.verb != "deal board" and any(a.cards) for a in self._actions)
        ]
        if dealt:
            self._deviations.append("The file gives hole cards with the players, not as actions.")
        return dealt

    def _who(self, player: int | None, what: str) -> int:
        if player not in self._player:
            raise InputError(f"{what} is by player {player}, who is not among the players")
        return self._player[player]

    def _read_actions(self) -> Iterator[HistoryAction]:
        """Showing and mucking come last, since sites record them at any time. A repeated street is a new board's."""
        streets, in_front, last, number = dict.fromkeys(_NEW_CARDS, 0), [0] * len(self._stacks), [], 0
        for round_ in self._hand["rounds"]:
            if (street := round_["street"]) not in _NEW_CARDS:
                raise InputError(f"{street!r} is not a street of a game with a board")
            if (cards := _new_cards(round_)) and (any(cards) or not streets[street]):
                yield HistoryAction(number, street, "deal board", streets[street], cards)
                streets[street] += 1
                in_front = [0] * len(in_front)
            for action in round_.get("actions") or ():
                number, name = number + 1, action["action"]
                if verb := _VERBS.get(name):
                    who = self._who(action.get("player_id"), name)
                    if verb in ("call", "raise"):
                        before = 0 if verb in self._as_totals else in_front[who]
                        in_front[who] = before + self._minor(action.get("amount"))
                    self._playing.add(who)
                    yield HistoryAction(number, name, verb, who, (), in_front[who])
                elif verb := _CARD_VERBS.get(name):
                    if action.get("player_id") is None:
                        continue  # the cards of the file's owner, who is not named
                    who = self._who(action.get("player_id"), name)
                    shown = HistoryAction(number, name, verb, who, _cards(action.get("cards")))
                    if verb != "deal hole":
                        last.append(shown)
                    elif any(shown.cards):
                        yield shown
                else:
                    self._read_other(action, in_front)
        yield from last

    def _read_other(self, action: Action, in_front: list[int]) -> None:
        if (name := action["action"]) in _POSTS:
            name = _AS_MISSED_BLIND.get(name, name) if action.get("player_id") in self._posting_both else name
            who, amount = self._who(action.get("player_id"), name), self._minor(action.get("amount"))
            self._posts.append((name, who, amount))
            self._playing.add(who)
            in_front[who] += amount * (name not in ("Post Dead", "Post Ante"))
        elif name == "Add to Pot":
            self._added += self._minor(action.get("amount"))
        elif name not in _IGNORED_ACTIONS:
            raise InputError(f"{name!r} is not an action that Feltwatch knows")

    def _in_turn(self) -> list[int]:
        """Whoever posts or acts was dealt in. The blinds give the order, since a dead button is written many ways."""
        seats = [player["seat"] for player in self._hand["players"]]
        playing = sorted(self._playing, key=seats.__getitem__)
        if len(playing) < 2:
            raise InputError("fewer than two players post or act")
        posters = {name: who for name, who, _ in reversed(self._posts)}
        leads = [posters[name] for name in _BLINDS[:2][:: -1 if len(playing) == 2 else 1] if name in posters]
        button = self._hand.get("dealer_seat") or 0
        first = playing.index(leads[0]) if leads else sum(seats[who] <= button for who in playing)
        return playing[first:] + playing[:first]

    def _structure(self, in_turn: Sequence[int], chip: int) -> Structure:
        """The limit and the forced bets. A blind that put its player all in still counts at its full size."""
        hand = self._hand
        if (limit := BET_TYPES.get(hand["bet_limit"]["bet_type"])) is None:
            raise InputError(f"bet_type {hand['bet_limit']['bet_type']!r} is not one of {', '.join(BET_TYPES)}")
        big, left = self._minor(hand["big_blind_amount"]), self._stacks[:]
        antes, dead, blinds = ([0] * len(left) for _ in range(3))
        regular, small = dict[int, int](), self._minor(hand.get("small_blind_amount"))
        for name, who, amount in self._posts:
            left[who] -= amount
            (antes if name == "Post Ante" else dead if name == "Post Dead" else blinds)[who] += amount
            if name in _BLINDS and not (name == "Post BB" and blinds[who] in regular.values() and len(regular) > 1):
                in_full = {"Post SB": small, "Post BB": big}.get(name, 2 * max(regular.values(), default=big))
                regular[who] = blinds[who] = max(blinds[who], in_full * (left[who] <= 0))
                big = blinds[who] if name == "Post BB" else big
        if not big:
            raise InputError("the big blind must be above zero")
        first_bet = next((action for action in self._actions if action.verb != "deal hole"), None)
        return Structure(
            limit,
            big,
            2 * big,
            tuple([blinds[who] for who in in_turn]),
            tuple([antes[who] for who in in_turn]),
            dead_antes=not all(antes[who] for who in in_turn),
            bomb=not any(blinds) and (first_bet is None or first_bet.verb == "deal board"),
            chip=chip,
            small_blind_as_big=hand.get("_small_blind_as_big", False),
            newcomers=tuple(n for n, who in enumerate(in_turn) if blinds[who] > regular.get(who, 0) < big),
            dead_blinds=tuple(dead[who] for who in in_turn) if any(dead) else (),
        )

    def _game(self) -> Game:
        """The standard has one name for Omaha, however many cards it is dealt with."""
        if (game_type := self._hand["game_type"]) not in GAME_TYPES:
            known = ", ".join(GAME_TYPES)
            raise InputError(f"game_type {game_type!r} is not one that Feltwatch referees: it reads {known}")
        games = [GAMES[key] for key in GAME_TYPES[game_type]]
        held = max((len(action.cards) for action in self._actions if action.verb in ("deal hole", "show")), default=0)
        return next((game for game in games if game.hole >= held), games[0])

    def _result(self) -> Result | None:
        pots, won = self._hand.get("pots") or [], [0] * len(self._stacks)
        wins = [win for pot in pots for win in pot.get("player_wins") or ()]
        for win in wins:
            won[self._who(win["player_id"], "a win")] += self._minor(win["win_amount"])
        rake = sum(self._minor(pot.get("rake")) + self._minor(pot.get("jackpot")) for pot in pots)
        total = sum(self._minor(pot.get("amount")) for pot in pots)
        return Result([*won], False, rake, total or None) if wins else None

    def _chip(self, result: Result | None) -> int:
        """The smallest chip. Unless the file gives it, it is a whole unit if every amount is whole."""
        bets, posts = (action.total for action in self._actions), (amount for _, _, amount in self._posts)
        amounts, unit = chain(self._stacks, posts, bets, result.amounts if result else ()), int(10**self._digits)
        return self._minor(self._hand.get("_smallest_chip")) or (1 if any(n and n % unit for n in amounts) else unit)

    def history(self) -> History:
        in_turn, result, names = self._in_turn(), self._result(), _names(self._hand)
        if not all(self._stacks[who] for who in in_turn):
            raise InputError("a player with no chips posts or acts")
        cap = self._minor(self._hand["bet_limit"].get("bet_cap")) or UNKNOWN_STACK
        table = (self._game(), self._structure(in_turn, self._chip(result)), Currency(digits=self._digits))
        history = History(*table, names, names, self._stacks, in_turn, self._actions, result, True, cap, self._added)
        return replace(history, deviations=tuple(self._deviations)) if self._deviations else history


def ohh_readings(hand: Hand) -> Iterator[History]:
    """The hand as the standard reads it, and then with its calls, its raises, or both, read as totals."""
    for as_totals in ((), *_AS_TOTALS):
        try:
            yield _Reader(hand, _CENTS, as_totals).history()
        except _TooManyDecimals:
            yield _Reader(hand, MOST_DECIMALS, as_totals).history()
