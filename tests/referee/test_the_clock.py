"""Setting the machine's clock changes nothing that the order of events decides."""

import time
from contextlib import closing

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.evidence.reels import hand_name, latest_first
from feltwatch_referee.storage import backups
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import FILE_NAME
from tests.referee.test_seats import NAMES, named, offers
from tests.support import ChipNight, Night, mend

HOUR = 3600


@pytest.fixture
def set_clock(monkeypatch):
    """Puts it so many seconds ahead of the truth."""
    now = time.time

    def ahead_by(seconds):
        monkeypatch.setattr(time, "time", lambda: now() + seconds)
        monkeypatch.setattr(time, "time_ns", lambda: int(time.time() * 1e9))
        monkeypatch.setattr(backups, "stamp", lambda: time.strftime("%Y-%m-%d-%H%M%S", time.gmtime(time.time())))

    return ahead_by


@pytest.mark.parametrize("numbered", [True, False])
def test_the_latest_backup_is_restored_though_an_earlier_one_has_a_later_date(tmp_path, set_clock, numbered):
    night = ChipNight(folder=tmp_path, entered="nothing")
    set_clock(100 * HOUR)
    back_up(tmp_path)
    set_clock(0)
    for _ in range(5):
        night.do("buy-in", players=[1], amount="10", paid=True)
    back_up(tmp_path)
    night.referee.venue.close()
    for backup in [] if numbered else list_backups(tmp_path):  # as the earliest releases named them
        backup.rename(backup.with_stem(backup.stem.rpartition("-")[0]))
    (tmp_path / FILE_NAME).unlink()
    assert mend(tmp_path)[0].unread == 0
    with closing((referee := Night(tmp_path).referee).venue):
        assert max(row.bought for row in referee.snapshots.ledger().ledger) == 15_000


def test_a_buy_in_that_a_payment_has_settled_cannot_be_paid_again(set_clock):
    night = ChipNight(entered="nothing")
    night.do("buy-in", players=[1], amount="50", paid=False)
    set_clock(-HOUR)
    night.do("payment", payer=1, payee=0, amount="50")
    with pytest.raises(InputError, match="Ann has made or received a payment since"):
        night.do("change-entry", entry=3, cash="50")
    set_clock(-2 * HOUR)
    night.do("buy-in", players=[1], amount="20", paid=False)
    night.do("change-entry", entry=5, cash="20")


def test_the_revision_grows_across_a_restart(tmp_path, set_clock):
    revisions = []
    for ahead in (0, -HOUR, -10_000 * HOUR, 0):
        set_clock(ahead)
        with closing((referee := Night(tmp_path).referee).venue):
            revisions.append(referee.venue.changes.revision)
    assert revisions == sorted(set(revisions))


@pytest.mark.parametrize("hours", [7, -7])
def test_the_players_stay_in_their_seats(set_clock, hours):
    night = named()
    night.table.deal(4)
    night.watch()
    set_clock(hours * HOUR)
    night.table.fold(1, 3, 4)
    assert (list(night.clear()["players"].values()), offers(night)) == (list(NAMES), {})
    assert night.fold_to(3)["players"]["Seat 3"] == "Cy"


def test_the_videos_that_are_kept_are_the_latest_hands(tmp_path):
    files = [tmp_path / f"{hand_name(hand, opened)}.mp4" for hand, opened in ((10, 1e9), (9, 1.9e9), (2, 1.5e9))]
    assert latest_first(files[::-1], int(files[0].stem.split("-")[1])) == files
