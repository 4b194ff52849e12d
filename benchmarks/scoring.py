"""Sets the hands that were booked beside those that a simulated home game really had."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf

import numpy as np
from scipy.optimize import linear_sum_assignment

from feltwatch.demo.cash_game import HandBets
from feltwatch.demo.home_game import HomeGame, PlayedHand
from feltwatch_engine.cards import card_names
from feltwatch_referee.audit.video import FilmedHand
from feltwatch_referee.table.seating import Seating, middle_of
from feltwatch_vision.types import Array

Seats = dict[str, int]  # the true seat for each label


def true_seats(night: HomeGame, seating: Seating, in_the_picture: Callable[[Array], Array]) -> Seats:
    """By position. `in_the_picture` takes places on the table to fractions of the picture."""
    true = in_the_picture(np.array([(at.real, at.imag) for at in night.places.values()]))
    found = np.reshape([middle_of(place.zone) for place in seating.places.values()], (-1, 1, 2))
    pairs = zip(*linear_sum_assignment(np.linalg.norm(found - true, axis=2)), strict=True)
    return {seating.label([*seating.places][row]): [*night.places][column] for row, column in pairs}


def verdict(hand: PlayedHand, record: FilmedHand | None, seats: Seats) -> str:
    if record and record["status"] == "needs-review":
        return "asked"
    winners = [*record["high"], *record["low"], *filter(None, [record["uncontested"]])] if record else []
    if not (record and winners):
        return "missed"
    if {seats.get(label) for label in winners} != set(hand.winners):
        return "wrong"
    board, shown = card_names(hand.dealt.board), {s: sorted(card_names(c)) for s, c in hand.dealt.shown.items()}
    same_board = sorted(board[:3]) == sorted(record["board"][:3]) and board[3:] == record["board"][3:]
    same_hands = shown == {seats.get(label): sorted(cards) for label, cards in record["shown"].items() if cards}
    return "right" if same_board and same_hands else "with wrong cards"


def score_pot(bets: HandBets, record: FilmedHand | None, seats: Seats) -> dict[str, int]:
    """A record's amounts are in major units, and the truth's in minor ones."""
    given, sure, paid = (record.get("pot"), record.get("pot_sure"), record.get("paid")) if record else (None,) * 3
    pot = None if given is None else round(100 * given)
    return {
        "pots": 1,
        "pots exact": pot == bets.pot,
        "pots near": pot is not None and abs(pot - bets.pot) <= 0.15 * bets.pot,
        "pots sure": bool(sure),
        "pots sure and wrong": bool(sure) and pot != bets.pot,
        "payers": {seats.get(label) for label in paid or ()} == set(bets.paid),
    }


def score(night: HomeGame, records: Sequence[FilmedHand], seats: Seats) -> tuple[Counter[str], list[str]]:
    """The tally, and a line for each hand that is not right."""
    tally, faults, spare = Counter[str](), [], list(records)
    starts = [hand.began - 1 for hand in night.hands]
    for hand, start, end in zip(night.hands, [0, *starts[1:]], [*starts[1:], inf], strict=True):
        if not hand.winners:
            continue
        during = [record for record in records if start <= record["seconds"] < end]
        record = max(during, key=lambda record: (record["status"] == "ruled", len(record["board"])), default=None)
        kind, result = "fold-outs" if hand.dealt.uncontested else "showdowns", verdict(hand, record, seats)
        spare, alarm = [other for other in spare if other is not record], bool(record and record.get("mispaid"))
        line_up = bool(record and sorted(seats.get(label, 0) for label in record["players"]) == sorted(hand.seats))
        button = bool(record and seats.get(record["button"]) == hand.button)
        tally.update(["hands", kind, result, *[f"{kind} right"] * (result == "right")])
        tally.update({"line-ups": line_up, "buttons": button, "mispaid": hand.is_mispaid})
        tally["caught" if hand.is_mispaid else "false alarms"] += alarm
        slips = ["line-up"] * (not line_up) + ["button"] * (not button) + ["alarm"] * (alarm != hand.is_mispaid)
        if result != "right" or slips:
            faults.append(f"at {start:.0f} s, {kind[:-1]} {result} {slips}: {hand.how}")
        if hand.bets:
            tally.update(pot := score_pot(hand.bets, record, seats))
            if not (pot["pots exact"] and pot["payers"]):
                given = {key: value for key, value in (record or {}).items() if key in ("pot", "pot_sure", "paid")}
                faults.append(f"at {start:.0f} s, a pot of {hand.bets.pot} from {hand.bets.paid} was given as {given}")
    won = [record for record in spare if record["high"] or record["uncontested"]]
    tally.update({"phantoms": len(spare), "phantoms won": len(won)})
    return tally, faults + [f"at {record['seconds']:.0f} s, a phantom that was won" for record in won]


def describe(t: Counter[str]) -> str:
    return (
        f"Right: {t['showdowns right']}/{t['showdowns']} showdowns, {t['fold-outs right']}/{t['fold-outs']} fold-outs, "
        f"{t['line-ups']}/{t['hands']} line-ups, {t['buttons']} buttons. {t['wrong']} wrong winners, "
        f"{t['with wrong cards']} with wrong cards, {t['asked']} asked, {t['missed']} missed, {t['phantoms']} phantoms "
        f"({t['phantoms won']} won). {t['caught']}/{t['mispaid']} mispaid pots caught, "
        f"{t['false alarms']} false alarms."
    )


def describe_pots(t: Counter[str]) -> str:
    return (
        f"Of {t['pots']} pots: {t['pots exact']} exact, {t['pots near']} within 15%, {t['payers']} with the right "
        f"payers, {t['pots sure']} sure, {t['pots sure and wrong']} sure and wrong."
    )
