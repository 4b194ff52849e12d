"""Where Windows and macOS differ, with stand-ins that behave as their sources and docs say."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import sysconfig
import threading
from contextlib import closing
from functools import partial
from pathlib import PureWindowsPath
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import run
from feltwatch import checkup
from feltwatch.cli import app
from feltwatch_dashboard.ports import listen
from feltwatch_engine.errors import InputError
from feltwatch_referee.storage.integrity import connect, sqlite_uri
from feltwatch_vision.capture import devices
from feltwatch_vision.capture.devices import Controls, Webcam
from feltwatch_vision.capture.driver import Driver
from feltwatch_vision.capture.video import VideoFile
from tests.support import FakeWebcam, Night, skip_unless, wait_until

PICTURE = np.tile(np.arange(160, dtype=np.uint8)[None, :, None], (120, 1, 3))


def plug_in(monkeypatch, device, backend=cv2.CAP_V4L2):
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    monkeypatch.setattr(devices, "backends", lambda: {"Its own": backend})
    monkeypatch.setattr(devices, "list_webcams", lambda _: [Webcam(0, "Overhead", "a")])
    return device


class DirectShowWebcam(FakeWebcam):
    def grab(self):
        return True

    def retrieve(self):
        super().grab()
        return super().retrieve()


def test_directshow_is_counted_by_the_frames_that_it_gives(monkeypatch):
    device = plug_in(monkeypatch, DirectShowWebcam(PICTURE), cv2.CAP_DSHOW)
    with closing(Driver(partial(devices.open_webcam, Webcam(0, "", ""), Controls()), None)) as driver:
        wait_until(lambda: device.grabbed > 15)
        assert 0 < driver.rate <= 1 / device.GAP


def test_on_macos_the_main_loop_runs_and_no_level_is_offered(monkeypatch):
    device, turns = plug_in(monkeypatch, FakeWebcam(PICTURE), cv2.CAP_AVFOUNDATION), []
    loop = SimpleNamespace(runUntilDate_=lambda _: turns.append(threading.current_thread()))
    dates = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)
    foundation = SimpleNamespace(NSDate=dates, NSRunLoop=SimpleNamespace(mainRunLoop=lambda: loop))
    monkeypatch.setitem(sys.modules, "Foundation", foundation)
    devices.run_camera_event_loop(lambda: len(turns) < 2)
    assert turns == [threading.current_thread()] * 2
    opened = devices.open_webcam(Webcam(0, "", ""), Controls(focus=42, exposure=150))
    assert (devices.has_levels(), opened.ignored, cv2.CAP_PROP_FOCUS in device.values) == (False, [], False)


def test_serving_keeps_the_screen_on_leaves_the_main_thread_to_cameras_and_spares_media_foundation(tmp_path):
    code = """
import os, sys, threading, wakepy
from urllib.request import ProxyHandler, build_opener
setting = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
sys.addaudithook(lambda event, of: event == "import" and of[0] == "cv2" and print("cv2", os.environ.get(setting)))

def attend(going_on):
    print("mode", wakepy.current_mode().name, threading.current_thread() is threading.main_thread())
    print("page", build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{sys.argv[-1]}/setup").status)

def stand_in(event, of):
    if event == "import" and of[0] == "feltwatch_dashboard.server":
        from feltwatch_vision.capture import devices
        devices.run_camera_event_loop = attend

sys.addaudithook(stand_in)
from feltwatch.cli import main
main()
"""
    with listen(0) as spare:
        port = str(spare.getsockname()[1])
    environment = {name: value for name, value in os.environ.items() if "MSMF" not in name}
    command = [sys.executable, "-c", code, "serve", "--no-browser", "--data", tmp_path, "--port", port]
    lines = subprocess.run(command, capture_output=True, text=True, env=environment, check=True).stdout.splitlines()
    assert (lines[0], lines[-2:]) == ("cv2 0", ["mode keep.presenting True", "page 200"])


def test_without_opencvs_ffmpeg_a_video_plays_and_a_stream_says_why_not(monkeypatch, video):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda api: api != cv2.CAP_FFMPEG)
    assert next(VideoFile(video).frames()).time == 0
    with pytest.raises(InputError, match="built without FFmpeg"):
        devices.open_stream("rtsp://127.0.0.1/")
    assert [(check.result, "macOS 15" in check.remedy) for check in checkup._video()] == [("warn", True)]


def test_windows_on_arm_lists_no_webcam_and_does_not_fail(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert devices.list_webcams(Controls()) == []


@pytest.mark.parametrize("first_is_lan", [False, True])
def test_a_port_is_not_shared_where_the_system_would_allow_it(monkeypatch, first_is_lan):
    skip_unless(hasattr(socket, "SO_REUSEPORT"), "needs SO_REUSEPORT")
    monkeypatch.setattr(socket, "create_server", partial(socket.create_server, reuse_port=True))
    with listen(0, first_is_lan) as first, pytest.raises(InputError, match="is in use"):
        listen(first.getsockname()[1], not first_is_lan)


def test_a_windows_share_is_named_as_sqlite_takes_it(tmp_path):
    assert sqlite_uri(PureWindowsPath(r"C:\Zoë #1\a.db")) == "file:///C:/Zo%C3%AB%20%231/a.db"
    share = PureWindowsPath(r"\\nas\poker\a.db")
    assert sqlite_uri(share) == "file:////nas/poker/a.db"
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect(share.as_uri(), uri=True)


def test_a_change_is_flushed_through_the_drives_cache(tmp_path):
    with closing(connect(tmp_path / "a.db")) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_clone_runs_when_python_skips_the_installs_list_of_folders(tmp_path):
    environment = run.with_our_packages()
    environment["PYTHONPATH"] += os.pathsep + sysconfig.get_path("purelib")
    command = [sys.executable, "-S", "-c", "import feltwatch, feltwatch_models, feltwatch_dashboard, feltwatch_referee"]
    assert subprocess.run(command, cwd=tmp_path, env=environment).returncode == 0


@pytest.fixture
def doctor(monkeypatch, capsys):
    """The command, in this process so that it opens no real webcam."""
    monkeypatch.setattr(devices, "list_webcams", lambda _: [])

    def called(*arguments):
        status = app(["doctor", *map(str, arguments)], standalone_mode=False)
        return SimpleNamespace(returncode=status, stdout=capsys.readouterr().out)

    return called


def test_the_doctor_passes_a_sound_machine_and_stores_nothing(doctor, tmp_path):
    done = doctor("--port", 0, "--data", tmp_path / "new", "--json")
    checks = {check["subject"]: check for check in map(json.loads, done.stdout.splitlines())}
    assert {"Machine", "Sleep", "Video", "Model", "Camera", "Data folder", "Database", "Port", "Network"} == set(checks)
    assert (checks["Model"]["found"].startswith("It read 5 of 5"), list(tmp_path.iterdir())) == (True, [])
    assert all(check["remedy"] for check in checks.values() if check["result"] != "ok")
    assert done.returncode == 0


def test_the_doctor_names_a_busy_port_and_a_damaged_database(doctor, tmp_path):
    Night(tmp_path).referee.venue.close()
    assert [check.result for check in checkup._data(tmp_path)][-1] == "ok"
    (tmp_path / "feltwatch.sqlite3").write_bytes(b"not a database" * 500)
    with listen(0) as taken:
        done = doctor("--port", port := taken.getsockname()[1], "--data", tmp_path)
    assert done.returncode == 1
    assert f"FAIL  Port         {port}, for the dashboard, is in use" in done.stdout
    assert "FAIL  Database" in done.stdout
    assert "feltwatch restore" in done.stdout


@pytest.mark.parametrize(
    ("folder", "result", "words"), [("OneDrive - Home/data", "warn", "synced"), ("file/data", "fail", "be written")]
)
def test_the_doctor_knows_a_bad_folder(tmp_path, folder, result, words):
    (tmp_path / "file").touch()
    check = next(checkup._data(tmp_path / folder))
    assert (check.result, words in check.found, "--data" in check.remedy) == (result, True, True)


@pytest.mark.parametrize(
    ("fault", "words"), [(None, "Overhead: 160 × 120"), ("black", "all black"), ("unplugged", "gives no frames")]
)
def test_the_doctor_tries_each_webcam(monkeypatch, fault, words):
    monkeypatch.setattr(checkup, "_WATCHED_FOR", 0.4)
    plug_in(monkeypatch, FakeWebcam(PICTURE)).fault = fault
    (check,) = checkup._cameras()
    assert (words in check.found, check.result == "fail") == (True, fault == "unplugged")


def test_the_doctor_goes_on_past_a_part_that_will_not_load(doctor, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "feltwatch_vision.detection.models", None)
    printed = doctor("--port", 0, "--data", tmp_path).stdout
    assert re.search(r"(?s)FAIL  Model +It will not load.*Install Feltwatch again.*OK    Port", printed)
