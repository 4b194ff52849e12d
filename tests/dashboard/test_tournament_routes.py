"""What a tournament's pages ask the server for."""

import pytest

from feltwatch_dashboard.app import create_app
from tests.tournaments import RULES, START, TournamentNight


@pytest.fixture(scope="module")
def night():
    return TournamentNight(3, entry="100", shares=["50", "30", "20"])


@pytest.fixture(scope="module")
def client(night):
    return create_app(night.referee).test_client()


def test_a_poll_finds_a_new_revision_at_each_level_and_at_no_other_time(night, client):
    night.do("run-clock", running=True)
    revision = client.get("/api/state").json["revision"]
    night.time[0] += 1199
    assert (client.get(f"/api/state?since={revision}").json, client.get("/api/time").json["now"]) == (
        None,
        START + 1199,
    )
    night.time[0] += 1
    state = client.get(f"/api/state?since={revision}").json
    assert (state["hand"]["stakes"]["big_blind"], client.get(f"/api/state?since={state['revision']}").json) == (
        100,
        None,
    )
    assert "purchases" not in client.get("/api/public-state").json["tournament"]


def test_a_proposal_can_be_saved_as_rules(night, client):
    case = "chip=25&count=150&chip=100&count=150&chip=500&count=100&chip=1,000&count=100&chip=&count="
    proposed = client.get(f"/api/tournament/proposal?players=9&hours=3,5&antes=true&{case}").json
    amounts = ("small_blind", "big_blind", "ante")
    levels = [level | {key: str(level[key]) for key in amounts} for level in proposed["levels"]]
    night.do("save-tournament", rules=RULES | {"stack": str(proposed["stack"]), "levels": levels})
    offered = client.get("/api/tournament/saved").json
    assert (offered["saved"][0]["levels"], offered["last"]["entry"]) == (levels, "100")
    assert [25] in proposed["colour_ups"].values()


def test_payouts_and_both_deals(client):
    payouts = client.get("/api/tournament/payouts?entries=14&entry=20&unit=5&currency=JPY").json
    assert (payouts["pool"], payouts["prizes"]) == (280, [140, 85, 55])
    deals = client.get(
        "/api/tournament/deals?player=1&stack=5,000&player=2&stack=3000&player=3&stack=2000&left=30"
    ).json
    assert [row["chips"] for row in deals["rows"]] == [10500, 8700, 7800]
    assert sum(row["icm"] for row in deals["rows"]) == deals["shared"] == 27000


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("proposal?players=9&hours=nan", "give the hours"),
        ("proposal?players=9&hours=3&chip=25", "one count for each chip"),
        ("payouts?entries=1&entry=20", "number of entries"),
        ("payouts?entries=9&entry=20&share=half", "not a percentage"),
        ("deals?player=1&stack=5", "the stack of Bob and Cy"),
        ("deals?player=99&stack=5", "no such player"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(client, address, reason):
    answer = client.get(f"/api/tournament/{address}")
    assert answer.status_code == 400
    assert reason in answer.json["error"]
