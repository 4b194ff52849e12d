from feltwatch_engine.cards import card_names, parse_card
from feltwatch_vision.simulation.film import Film
from feltwatch_vision.simulation.props import Pose, Prop
from feltwatch_vision.tracking.tracker import Tracker
from tests.support import reader


class Blinking:
    """The real reader, but its first look finds nothing."""

    looks = 0

    is_for_ordinary_decks = True

    def read(self, *arguments):
        self.looks += 1
        return reader().read(*arguments) if self.looks > 1 else []


def test_a_card_seen_once_is_looked_at_again_without_waiting_for_the_slow_recheck():
    film, card = Film((320, 240), 80, (70, 110, 30), 0), Prop(parse_card("8h"))
    card.put(0, Pose(160, 120))
    film.props.append(card)
    tracker = Tracker(Blinking(), None)
    views = [tracker.update(film.picture(1), n / 8) for n in range(7)]
    assert card_names(seen.card for seen in views[-1].cards) == ["8h"]
