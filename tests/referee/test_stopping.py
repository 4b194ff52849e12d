"""However a night ends, the host has a backup or is told, and `restore` says all that it costs."""

import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.request import Request, urlopen

import pytest

from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.folder import FILE_NAME
from feltwatch_referee.storage.pictures import Subject
from feltwatch_referee.venue.venue import Venue
from tests.commands import run_command
from tests.support import Night, differences, query, wait_until


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_every_way_of_stopping_makes_a_closing_backup(tmp_path, name):
    Night(tmp_path).referee.venue.close()
    command = [sys.executable, "-m", "feltwatch", "serve", "--no-browser", "--port", "0", "--data", tmp_path]
    as_in_a_terminal = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal) as server:
        address = server.stdout.readline().split()[-1].rstrip("/")
        wait_until(lambda: list_backups(tmp_path))
        award = b'{"request": "1", "action": {"do": "award", "seats": [1]}}'
        urlopen(Request(f"{address}/api/actions", award, {"Origin": address, "Content-Type": "application/json"}))
        server.send_signal(signal.Signals[name])
        assert server.wait(60) == 0
    assert query(list_backups(tmp_path)[0], "SELECT count(*) FROM bookings") == [(1,)]


def test_restore_keeps_a_flagged_hands_pictures_and_says_what_else_goes(tmp_path):
    night = Night(tmp_path)
    store = night.referee.venue.store
    for hand in (1, 2):
        night.do("award", seats=[1])
        with night.referee.venue.changes.transaction():
            store.pictures.add(Subject(hand, store.last_seq(), "frame", "Flop", None), b"picture %d" % hand)
    night.do("flag-hand", 2)
    back_up(tmp_path)
    night.do("award", seats=[2])
    night.referee.venue.close()
    (tmp_path / FILE_NAME).unlink()
    told = run_command("restore", "--data", tmp_path).stdout
    assert "Hands that go, or lose a later change: any that were played after session 1: 2." in told
    assert ("Hands left without their pictures: 1." in told, "Events that go: 0" in told) == (True, False)
    assert (query(tmp_path, "SELECT jpeg FROM picture_data"), differences(tmp_path)) == ([(b"picture 2",)], [])


@pytest.mark.skipif(sys.platform == "win32", reason="it quotes in another way")
def test_a_missing_database_is_asked_for_and_the_command_can_be_typed_as_it_stands(tmp_path, monkeypatch):
    Night(folder := tmp_path / "poker night").referee.venue.close()
    (folder / FILE_NAME).unlink()
    monkeypatch.setenv("FELTWATCH_COMMAND", "python3 run.py")
    with pytest.raises(InputError, match=f"put it back.*`python3 run.py restore --data '{folder}'`"):
        Venue(folder)


def test_a_drive_that_numbers_an_empty_file_anew_sets_nothing_aside(tmp_path, monkeypatch):
    """As exFAT does on a Mac."""

    real_stat = Path.stat

    def stat(path, **how):
        found = real_stat(path, **how)
        is_empty_log = path.name.endswith("-wal") and not found.st_size
        return SimpleNamespace(st_ino=999_999_999, st_size=0, st_mode=found.st_mode) if is_empty_log else found

    Night(tmp_path).referee.venue.close()
    monkeypatch.setattr(Path, "stat", stat)
    night = Night(tmp_path)
    with closing(night.referee.venue):
        for _ in range(3):
            night.do("award", seats=[1])
        assert (list(tmp_path.glob("set-aside-*")), night.state["troubles"]) == ([], {})
