"""All that a night's picture and video show. The browser draws both, since it has a font for every script."""

from dataclasses import dataclass, replace
from pathlib import Path

from feltwatch_referee.evidence.archive import Archive
from feltwatch_referee.evidence.clips import shows_only
from feltwatch_referee.evidence.discretion import public_cards
from feltwatch_referee.sharing.hands import SharedHand, choose_hands, shared_hand
from feltwatch_referee.sharing.rankings import Ranking, SeasonRanking, night_rankings, season_ranking
from feltwatch_referee.venue.settings import Branding
from feltwatch_referee.venue.venue import Venue
from feltwatch_referee.views.dates import day_of
from feltwatch_referee.views.season import Recap, recap


@dataclass(frozen=True)
class SharedNight:
    """The first of the `rankings` has the night's winner. The `highlights` are in the order that they were played."""

    day: str
    simulated: bool
    show: Branding
    recap: Recap
    rankings: list[Ranking]
    season: SeasonRanking | None
    highlights: list[SharedHand]


def public_footage(archive: Archive, hand: int) -> Path | None:
    """A hand's clip, unless the camera saw a card in it that was not played in the open."""
    clip = archive.clip(hand)
    return clip if clip and shows_only(clip, public_cards(archive.stored_hand(hand)[0].hand)) else None


def shared_night(venue: Venue, archive: Archive, session: int) -> SharedNight:
    """The odds are worked out and the clips are opened after the venue's lock is let go, so that no camera waits."""
    with venue.changes.lock:
        row, people, branding = venue.books.row(session), venue.books.people, venue.settings.branding.get()
        rankings, chosen = night_rankings(venue, session), choose_hands(venue, session)
        hands = [(venue.hands.load(hand), reasons) for hand, reasons in chosen.items()]
        season, summed_up = season_ranking(venue, session, rankings[0]) if rankings else None, recap(venue, session)
    portraits = {people.person(player): name for player, name in branding.portraits.items()}
    return SharedNight(
        day=str(day_of(row)),
        simulated=row.simulated,
        show=replace(branding, portraits=portraits),
        recap=summed_up,
        rankings=rankings,
        season=season,
        highlights=[
            shared_hand(people, stored, reasons, has_footage=bool(public_footage(archive, stored.row.id)))
            for stored, reasons in hands
        ],
    )
