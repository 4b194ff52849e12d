"""Makes a history from one hand of Poker Now's log, by way of the fields that Open Hand History would give it.

Every amount in the log is the player's total on that street, but for an ante and a missing small blind, which are dead.
"""

import re
from dataclasses import replace

from feltwatch_engine.cards import card_names, parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_engine.games import GAMES
from feltwatch_referee.exchange.history import MOST_DECIMALS, MOST_PLAYERS, History
from feltwatch_referee.exchange.ohh import ohh_readings
from feltwatch_referee.exchange.ohh_fields import GAME_TYPES, Action, Hand, Player, Round, Win
from feltwatch_referee.exchange.poker_now_file import AMOUNT, LoggedHand

_PLAYER = r'"(?P<name>.*?) @ (?P<id>[\w-]+)"'
_START = re.compile(
    rf"-- starting hand #\d+(?: \(id: \w+\))?(?P<game>.*?)\((?:dealer: {_PLAYER}|dead button)\) --",
)
_GAME = re.compile(r"(?:(No|Pot) Limit )?(?:(Texas Hold'em)|Omaha (5 )?Hi(/Lo \(?8 or Better|/Lo)?)")
_GAME_KEYS = {(False, False): "omaha", (False, True): "omaha8", (True, False): "omaha5", (True, True): "bigo"}
_SEAT = re.compile(rf"#(?P<seat>\d{{1,3}}) {_PLAYER} \((?P<stack>{AMOUNT})\)")
_DEED = re.compile(rf"{_PLAYER} (?P<deed>.+)")
_BOARD = re.compile(r"(Flop|Turn|River)(?: \((second run|second board)\))?:[^\[]*\[(.+)\]", re.IGNORECASE)
_UNCALLED = re.compile(rf"Uncalled bet of ({AMOUNT}) returned to .+")
_NEW_ID = re.compile(r"The player .+ changed the ID from ([\w-]+) to ([\w-]+) .+")
_COLLECTED = re.compile(rf"collected ({AMOUNT}) from pot\b.*")
_WAGER = re.compile(rf"([a-z ]+) ({AMOUNT})(?: and go all in)?( \(bomb pot bet\))?(?: and go all in)?")
_WAGERS = {
    "calls": "Call",
    "bets": "Bet",
    "raises to": "Raise",
    "posts a small blind of": "Post SB",
    "posts a big blind of": "Post BB",
    "posts a straddle of": "Straddle",
    "posts a missed big blind of": "Post Extra Blind",
    "posts a missing small blind of": "Post Dead",
    "posts an ante of": "Post Ante",
}
_DEAD = ("Post Dead", "Post Ante")
_PLAIN = {"folds": "Fold", "checks": "Check"}
_ABOUT_THE_POT = ("posts", "calls", "bets", "raises", "wins", "gained")  # how a deed begins that cannot be passed over


def _game_and_limit(title: str) -> tuple[str, str]:
    """The oldest logs name no game, and are of no-limit Hold'em."""
    name = title.strip(" ()") or "Texas Hold'em"
    if (found := _GAME.fullmatch(name)) is None:
        raise InputError(f"{title.strip()!r} is not one of Poker Now's games that Feltwatch knows")
    key = "holdem" if found[2] else _GAME_KEYS[bool(found[3]), bool(found[4])]
    return key, "PL" if found[1] == "Pot" else "NL"


class _Reader:
    """Reads a hand's entries in order. Players are numbered in the order of their seats."""

    def __init__(self) -> None:
        self.players, self.numbers = list[Player](), dict[str, int]()  # the numbers are by Poker Now's ids
        self.rounds: list[Round] = [{"street": "Preflop"}]
        self.wins, self.pot = list[Win](), 0.0
        self._actions, self._in_front, self._second_boards = list[Action](), dict[int, float](), set[str]()
        self.rounds[0]["actions"] = self._actions

    def read(self, entry: str) -> None:
        if deed := _DEED.fullmatch(entry):
            self._read_deed(deed)
        elif board := _BOARD.fullmatch(entry):
            self._deal(board)
        elif entry.startswith("Player stacks:"):
            for seat in _SEAT.finditer(entry):
                self.numbers[seat["id"]] = number = len(self.players)
                stack = float(seat["stack"])
                self.players.append(Player(id=number, seat=int(seat["seat"]), name=seat["name"], starting_stack=stack))
        elif entry.startswith("Players stacks:"):
            raise InputError("it is in the wording that Poker Now gave up in 2020, which Feltwatch does not read")
        elif uncalled := _UNCALLED.fullmatch(entry):
            self.pot -= float(uncalled[1])
        elif (change := _NEW_ID.fullmatch(entry)) and change[1] in self.numbers:
            self.numbers[change[2]] = self.numbers[change[1]]

    def _deal(self, board: re.Match[str]) -> None:
        self._second_boards |= {board[2]} if board[2] else set()
        if len(self._second_boards) > 1:
            raise InputError("a double board was run twice, and Feltwatch takes no more than three boards")
        self._actions, self._in_front = [], {}
        cards: list[str | None] = [*card_names(parse_cards(board[3]))]
        self.rounds.append({"street": board[1].capitalize(), "cards": cards, "actions": self._actions})

    def _who(self, deed: re.Match[str]) -> int:
        if deed["id"] not in self.numbers:
            raise InputError(f"{deed['name']} {deed['deed']}, but is not among the players' stacks")
        return self.numbers[deed["id"]]

    def _read_deed(self, deed: re.Match[str]) -> None:
        text = deed["deed"]
        if text in _PLAIN:
            self._actions.append(Action(player_id=self._who(deed), action=_PLAIN[text]))
        elif (wager := _WAGER.fullmatch(text)) and (name := "Post Ante" if wager[3] else _WAGERS.get(wager[1])):
            self._put_in(self._who(deed), name, float(wager[2]))
        elif collected := _COLLECTED.fullmatch(text):
            self.wins.append(Win(player_id=self._who(deed), win_amount=float(collected[1])))
        elif text.startswith("shows a ") and deed["id"] in self.numbers:
            cards = text.removeprefix("shows a ").removesuffix(".")
            self._actions.append(Action(player_id=self._who(deed), action="Shows Cards", cards=cards))
        elif text.startswith(_ABOUT_THE_POT):
            raise InputError(f"{deed[0]!r} is not an entry that Feltwatch knows")

    def _put_in(self, who: int, name: str, total: float) -> None:
        added = total
        if name not in _DEAD:
            added, self._in_front[who] = total - self._in_front.get(who, 0), total
        self.pot += added
        self._actions.append(Action(player_id=who, action=name, amount=added))

    def smallest_wager(self) -> float:
        """It stands for the big blind in a log that has yet to show one in full."""
        actions = (action for round_ in self.rounds for action in round_.get("actions") or ())
        return min(filter(None, (action.get("amount") for action in actions)), default=0)

    def seat_before_the_first_to_act(self) -> int:
        """Where a dead button must have been, in a bomb pot, which has no blinds to say so."""
        first = (action.get("player_id") for later in self.rounds[1:] for action in later.get("actions") or ())
        return self.players[next(first, None) or 0]["seat"] - 1


def parse_logged_hand(logged: LoggedHand) -> History:
    title, *entries = logged.entries
    if (start := _START.fullmatch(title)) is None:
        raise InputError(f"{title!r} is not how Poker Now begins a hand")
    (game, limit), reader = _game_and_limit(start["game"]), _Reader()
    for entry in entries:
        reader.read(entry)
    if not 2 <= len(reader.players) <= MOST_PLAYERS:
        raise InputError("the log does not give the players' stacks")
    dealer = reader.numbers.get(start["id"])
    # An ante of nothing says that a player was dealt in, even if the hand stops before their turn.
    dealt_in = [Action(player_id=p["id"], action="Post Ante") for p in reader.players if p["starting_stack"]]
    fields = Hand(
        game_type=next(name for name, keys in GAME_TYPES.items() if game in keys),
        bet_limit={"bet_type": limit},
        dealer_seat=reader.seat_before_the_first_to_act() if dealer is None else reader.players[dealer]["seat"],
        small_blind_amount=logged.small_blind,
        big_blind_amount=logged.big_blind or reader.smallest_wager(),
        players=reader.players,
        rounds=[*reader.rounds, {"street": "Showdown", "actions": dealt_in}],
        pots=[{"amount": round(reader.pot, MOST_DECIMALS), "player_wins": reader.wins}],
    )
    return replace(next(ohh_readings(fields)), game=GAMES[game])
