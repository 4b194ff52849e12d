"""One HTML file that needs nothing else: no script, no server, and its pictures inside it."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from itertools import pairwise

import jinja2

from feltwatch_engine.chips.amounts import Currency
from feltwatch_engine.hand.as_typed import as_told
from feltwatch_engine.hand.ruling import rule
from feltwatch_engine.hand.state import Hand
from feltwatch_engine.text import isolated, mixed_number
from feltwatch_referee.evidence.archive import Archive
from feltwatch_referee.evidence.discretion import Discretion
from feltwatch_referee.evidence.steps import Evidence, Step, hand_steps
from feltwatch_referee.evidence.story import Chapter, tell_story, words_and_cards
from feltwatch_referee.storage.pictures import StoredPicture
from feltwatch_referee.views.dates import day_of
from feltwatch_referee.views.hand import DealerHand, dealer_hand, headline
from feltwatch_referee.views.ledger import DealerLedger
from feltwatch_vision.drawing.jpegs import shrink_jpeg

_SUMMARY_BYTES = 40_000  # of an ordinary hand's one picture, so that a night's report can be sent


def _safe_in_a_sentence(value: object) -> object:
    """Any text may hold a name. Markup that the template has made, such as a picture, is left as it is."""
    return isolated(value) if type(value) is str and not value.isascii() else value


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        finalize=_safe_in_a_sentence, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["words_and_cards"] = lambda text, view: words_and_cards(text, (s.name for s in view.seats))
    environment.filters["points"] = mixed_number
    environment.filters["money"] = lambda amount, currency: currency.write(amount)
    return environment.from_string(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class _ReportedHand:
    """`steps` pairs each step with the ruling, if the step changed it. `pictures` are base64 JPEGs, by id."""

    evidence: Evidence
    view: DealerHand
    story: list[Chapter]
    steps: list[tuple[Step, str]]
    pictures: dict[int, str]
    currency: Currency  # of the story, in which bets that were added to a hand for points are plain chips


def _ruling(hand: Hand, discreetly: Callable[[str], str]) -> str:
    ruling = rule(hand)
    return isolated(headline(hand, ruling)) or " ".join(discreetly(problem.text) for problem in ruling.problems)


def _hand(archive: Archive, hand: int, in_full: bool, all_cards: bool) -> _ReportedHand:
    evidence = archive.evidence(hand)
    steps = hand_steps(evidence)
    view, discretion = dealer_hand(steps[-1].hand, evidence.row.number, evidence.row), Discretion(steps)
    if not all_cards:
        steps, view = list(map(discretion.step, steps)), discretion.view(view)
    rulings = [_ruling(step.hand, str if all_cards else discretion.sentence) for step in steps]
    changes = [now if now != before else "" for before, now in pairwise(["", *rulings])]
    in_full |= evidence.flagged or evidence.corrected or view.status == "needs-review"
    stored = [picture for step in steps for picture in step.pictures if not picture.pruned]
    last_frame = [picture for picture in stored if picture.kind in ("frame", "exposed", "showdown")][-1:]

    def embedded(picture: StoredPicture) -> str:
        jpeg = archive.picture(picture.id) or b""
        return base64.b64encode(jpeg if in_full else shrink_jpeg(jpeg, _SUMMARY_BYTES)).decode()

    pictures = {picture.id: embedded(picture) for picture in (stored if in_full else last_frame)}
    story, told = tell_story([step.hand for step in steps]), list(zip(steps, changes, strict=True))
    return _ReportedHand(evidence, view, story, told, pictures, as_told(steps[-1].hand).stakes.currency)


def _render(
    archive: Archive, hands: Sequence[int], all_cards: bool, began: date, film: str | None = None, **about: object
) -> str:
    def when(seconds: float, frame_time: float | None) -> str:
        if film:
            return "{:.0f}:{:04.1f}".format(*divmod(frame_time or 0, 60))
        time = datetime.fromtimestamp(seconds)
        return time.strftime("%H:%M:%S" if time.date() == began else "%d %b %Y, %H:%M:%S")

    about |= {"began": began, "film": film, "when": when}
    shown = (_hand(archive, hand, len(hands) == 1, all_cards) for hand in hands)
    return _template().render(hands=shown, count=len(hands), all_cards=all_cards, **about)


def hand_report(archive: Archive, hand: int, all_cards: bool = False) -> str:
    """One hand. Only with `all_cards` does it hold those that were flashed, half shown or folded."""
    evidence = archive.evidence(hand)
    row, simulated = evidence.row, evidence.simulated
    return _render(
        archive,
        [hand],
        all_cards,
        title=f"Hand {row.number}",
        began=date.fromtimestamp(row.opened),
        simulated=simulated,
    )


def session_report(
    archive: Archive, ledger: DealerLedger, film: str | None = None, all_cards: bool = False, ending: Sequence[str] = ()
) -> str:
    """Every booked hand of the ledger's session.

    With `film`, the name of a recording, times are places in it, and `ending` says how it cut the last hand short.
    """
    began = next(day_of(known) for known in ledger.sessions if known.id == ledger.session)
    hands, title = [record["id"] for record in archive.finished_hands(ledger.session)], film or "The night's hands"
    about = {"title": title, "ledger": ledger, "ending": ending, "simulated": ledger.simulated}
    return _render(archive, hands, all_cards, began, film, **about)
