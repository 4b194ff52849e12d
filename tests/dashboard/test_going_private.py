"""Whatever makes something private takes hold at once, whatever the disk says."""

from contextlib import closing

import pytest

from feltwatch_dashboard.keys import Role
from feltwatch_referee.broadcast.branding import BrandingEditor
from feltwatch_referee.storage.changes import NotSaved
from tests.dashboard.test_hole_cards import played
from tests.seat_phones import Studio
from tests.support import HANDS, ChipNight, Night, night_report

OWN = {"Origin": "http://localhost"}


@pytest.mark.parametrize("when", [45, 65])
def test_a_player_who_unticks_the_stream_after_a_hand_keeps_their_cards_off_it(when):
    studio = played()
    studio.on_air(when)
    assert studio.phones[2].post("withdraw", on_the_stream=False).status_code == 200
    assert studio.cards_on_air(66) == {1: HANDS[1], 3: HANDS[3]}


def test_with_a_disk_that_takes_nothing_all_can_be_hidden_and_it_is_saved_later(tmp_path):
    night = ChipNight(folder=tmp_path)
    studio = Studio(night, delay=0)
    client, database, key = (
        studio.app.test_client(),
        night.referee.venue.store._db,
        studio.services.keys.key(Role.STREAM),
    )
    studio.broadcast.change(money=True)
    BrandingEditor(night.referee.venue).set_words("At 4 Elm Street", "#000000", "#ffffff")
    database.execute("PRAGMA query_only = ON")
    with pytest.raises(NotSaved):
        night.do("award", seats=[1])

    def post(route, **body):
        assert client.post(f"/api/{route}", json=body, headers=OWN).status_code == 200
        return client.get("/api/overlay").json

    assert post("stream/money", money=False)["has_money"] is False
    assert post("show", title="", accent="#000000", backdrop="#ffffff")["show"]["title"] == ""
    assert (post("stream/hidden", hidden=True)["hand"], night.state["stream"]["hidden"]) == (None, True)
    post("keys", renew="stream")
    post("phones/forget", phone=studio.services.phones.with_key(studio.phones[1].key).id)
    assert (
        client.get(f"/api/overlay?key={key}").status_code == studio.phones[1].post("split", cards="").status_code == 403
    )
    assert "Nothing is being saved" in night.state["troubles"]["saving"]
    database.execute("PRAGMA query_only = OFF")
    night.referee.venue.close()
    with closing((referee := Night(tmp_path).referee).venue):
        assert (referee.venue.settings.stream.get().hidden, len(referee.venue.settings.pairings.get())) == (True, 2)


def test_the_phone_of_a_player_who_has_left_is_shut_out_until_they_are_back():
    night = Night()
    phone = Studio(night).phones[3]
    night.do("leave", player=3)
    assert "you have no seat" in phone.state["error"]
    night.do("join", name="Cy", seat=3)
    assert phone.state["name"] == "Cy"


@pytest.mark.parametrize("report", ["hands/1", "sessions/1"])
def test_a_report_with_folded_cards_has_a_name_that_says_so(night, report):
    night.do("award", seats=[1])
    client = Studio(night).app.test_client()
    names = [
        client.get(f"/api/{report}/report.html{query}").headers["Content-Disposition"] for query in ("", "?cards=all")
    ]
    assert ["folded" in name for name in names] == [False, True]


def test_a_hand_whose_game_was_chosen_on_a_phone_after_the_deal_can_be_looked_back_on():
    night = ChipNight()
    night.do("rotation", games=["omaha", "holdem"], by="button")
    phone = Studio(night).phones[3]
    night.tap_in(1, "As")
    assert phone.post("game", request="1", number=1, game="holdem").status_code == 200
    night.do("void")
    assert "Cy&#39;s phone" in night_report(night.referee)
