import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise

import cv2
import numpy as np
import pytest

from engine.errors import InputError
from vision import sources
from vision.sources import SourceChoice, VideoFile, choose_source


class FakeWebcam:
    """Opens at 640 x 480, and grants more only in MJPG, up to 1080p."""

    def __init__(self, number, backend):
        self.number, self.grabbed, self.released = number, 0, threading.Event()
        self.values = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: 30}

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC:
            self.values[setting] = value
        elif self.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG"):
            self.values[setting] = min(value, 1920 if setting == cv2.CAP_PROP_FRAME_WIDTH else 1080)

    def get(self, setting):
        return self.values.get(setting, 0)

    def isOpened(self):
        return True

    def grab(self):
        time.sleep(0.02)
        self.grabbed += 1
        return self.grabbed <= 40

    def retrieve(self):
        return True, np.full((2, 2, 3), self.grabbed, np.uint8)

    def release(self):
        self.released.set()


@pytest.fixture
def webcams(monkeypatch):
    opened = []
    monkeypatch.setattr(cv2, "VideoCapture", lambda *how: opened.append(FakeWebcam(*how)) or opened[-1])
    plugged = [SourceChoice("camera", "0", "Laptop", "a"), SourceChoice("camera", "2", "Overhead", "b")]
    monkeypatch.setattr(sources, "list_cameras", lambda: plugged)
    return opened


def test_a_webcam_is_found_by_name_and_asked_for_mjpg_at_full_size(webcams):
    source = SourceChoice("camera", "0", "Overhead", "b").open()
    source.close()
    assert (webcams[0].number, source.granted) == (2, "1920 × 1080, MJPG, 30 fps")
    with pytest.raises(InputError, match="Gone is not plugged in"):
        SourceChoice("camera", "0", "Gone", "c").open()


def test_a_slow_reader_gets_the_newest_frame_and_then_hears_of_the_loss(webcams):
    frames = choose_source("2").open().frames()
    assert webcams[0].released.wait(30)
    assert next(frames).picture[0, 0, 0] > 30
    with pytest.raises(InputError, match="Overhead sends no frames"):
        next(frames)


def test_a_network_stream_is_read():
    jpeg = cv2.imencode(".jpg", np.full((120, 160, 3), 90, np.uint8))[1].tobytes()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n")
            part = b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
            self.wfile.write(part * 300)

    with HTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        source = choose_source(f"http://127.0.0.1:{server.server_port}/video").open()
        assert next(source.frames()).picture.shape == (120, 160, 3)
        source.close()


def test_a_streams_secrets_are_not_shown():
    assert choose_source("rtsp://admin:p@ss@127.0.0.1/live?key=abc").label == "rtsp://127.0.0.1/live"


def test_a_files_frames_carry_its_own_time(video):
    times = [frame.time for frame in VideoFile(video).frames()]
    assert times[0] == 0
    assert [later - earlier for earlier, later in pairwise(times)] == pytest.approx([0.2] * (len(times) - 1))


def test_a_truncated_file_says_where_it_stops(video, tmp_path):
    (tmp_path / "half.avi").write_bytes(video.read_bytes()[: video.stat().st_size // 3])
    with pytest.raises(InputError, match="cut short"):
        all(VideoFile(tmp_path / "half.avi").frames())
