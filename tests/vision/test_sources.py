import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import cv2
import numpy as np
import pytest

from feltwatch_engine.errors import InputError
from feltwatch_vision.capture import devices
from feltwatch_vision.capture.devices import Controls, Webcam
from feltwatch_vision.capture.driver import Driver
from feltwatch_vision.capture.live import LiveSource, Timeouts
from feltwatch_vision.capture.phone import PhoneSource, Stamp, Uplink
from feltwatch_vision.capture.sources import SourceChoice, choose_source
from tests.support import FakeWebcam, wait_until

PICTURE = np.tile(np.arange(160, dtype=np.uint8)[None, :, None], (120, 1, 3))


@pytest.fixture
def webcam(monkeypatch):
    device = FakeWebcam(PICTURE)
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    monkeypatch.setattr(devices, "list_webcams", lambda _: [Webcam(0, "Laptop", "a"), Webcam(2, "Overhead", "b")])
    yield device
    device.mend()


def test_a_webcam_is_found_by_name_and_asked_for_mjpg_at_full_size(webcam):
    SourceChoice("camera", "0", "Overhead", "b").open_device(Controls())
    assert (webcam.number, webcam.values[cv2.CAP_PROP_FRAME_HEIGHT]) == (2, 1080)
    with pytest.raises(InputError, match="not plugged in"):
        SourceChoice("camera", "0", "Gone", "c").open_device(Controls())


def test_a_slow_reader_gets_the_newest_frame(webcam):
    with closing(Driver(lambda: choose_source("2").open_device(Controls()), None)) as capture:
        wait_until(lambda: webcam.grabbed > 15)
        webcam.fault = "unplugged"
        capture.thread.join()
        assert capture.next_picture(0)[0, 0, 0] > 11
        assert capture.next_picture(0) is None


def test_a_driver_that_always_hangs_is_not_given_threads_without_end(webcam):
    webcam.fault, stop, causes = "hung opening", threading.Event(), []

    def on_fault(_, cause):
        causes.append(cause)
        if sum(map(bool, causes)) == 3:
            stop.set()

    source = LiveSource(lambda: devices.open_stream(""), stop, on_fault, patience=Timeouts(0, 0, 0, 0.01, 0.01))
    assert (list(source.frames()), len(webcam.opened), "hung" in causes[-1]) == ([], 4, True)


def test_a_camera_that_is_slow_to_open_is_waited_for(webcam):
    webcam.fault = "hung opening"
    threading.Timer(1, webcam.mend).start()
    patience = Timeouts(waiting=0.5)
    with closing(
        LiveSource(lambda: devices.open_stream(""), threading.Event(), lambda *_: None, None, patience)
    ) as source:
        assert (next(source.frames()).picture.shape, len(webcam.opened)) == (PICTURE.shape, 1)


@pytest.mark.realtime
def test_a_network_stream_that_goes_silent_is_reported_and_joined_again():
    connections, over = count(), threading.Event()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n")
            with suppress(OSError):
                for n in range(10**6 if next(connections) else 40):
                    jpeg = cv2.imencode(".jpg", PICTURE + n % 50)[1].tobytes()
                    self.wfile.write(
                        b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                    )
                    time.sleep(0.02)
            over.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, faults, before = f"http://127.0.0.1:{server.server_port}/video", [], []
        source = LiveSource(
            lambda: devices.open_stream(address),
            over,
            lambda fault, _: before and faults.append(fault),
            None,
            Timeouts(0.5, 3),
        )
        for frame in source.frames():
            if faults:
                break
            before.append(frame)
        over.set()
        source.close()
        server.shutdown()
    assert (set(faults), frame.picture.shape, next(connections) >= 2) == ({"no-frames"}, PICTURE.shape, True)
    assert frame.time - before[-1].time <= 0.501


def test_a_phones_frames_keep_its_own_time_which_stands_still_through_a_gap_and_never_runs_back():
    uplink, stop, faults = Uplink(), threading.Event(), []
    stamps = [Stamp(100), Stamp(100.25, 90), Stamp(160), Stamp(3)]

    def on_fault(fault, _):
        faults.append(fault)
        jpeg = cv2.imencode(".jpg", PICTURE + len(stamps))[1].tobytes()
        uplink.receive(lambda: jpeg, stamps.pop(0)) if stamps else stop.set()

    frames = list(PhoneSource(uplink, stop, on_fault, None, Timeouts(report_after=0)).frames())
    assert np.diff([frame.time for frame in frames]).tolist() == [0.25, 0.5, 0.125]
    assert ([frame.turn for frame in frames], set(faults)) == ([0, 90, 0, 0], {"no-frames"})


def test_a_phone_that_sends_one_picture_over_and_over_is_frozen():
    uplink, stop, jpeg = Uplink(), threading.Event(), cv2.imencode(".jpg", PICTURE)[1].tobytes()

    def on_fault(fault, _):
        stop.set() if fault == "frozen" else uplink.receive(lambda: jpeg, Stamp(time.time()))

    assert len(list(PhoneSource(uplink, stop, on_fault, None, Timeouts(report_after=0)).frames())) == 1


def test_a_streams_secrets_are_not_shown():
    assert choose_source("rtsp://admin:p@ss@127.0.0.1/live?key=abc").label == "rtsp://127.0.0.1/live"


@pytest.mark.realtime
def test_a_damaged_picture_does_not_drop_a_stream():
    connections, over = count(), threading.Event()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            next(connections)
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n")
            with suppress(OSError):
                for n in range(250):
                    jpeg = cv2.imencode(".jpg", np.full_like(PICTURE, n))[1].tobytes()
                    jpeg = jpeg[:2] + bytes(len(jpeg) - 2) if n in (150, 151, 170) else jpeg
                    head = b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    self.wfile.write(head + jpeg + b"\r\n")
                    time.sleep(0.01)
            over.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        driver = Driver(lambda: devices.open_stream(f"http://127.0.0.1:{server.server_port}/video"), None)
        try:
            wait_until(
                lambda: driver.ended or ((picture := driver.next_picture(0.1)) is not None and picture.mean() > 190)
            )
            assert (driver.ended, next(connections)) == (False, 1)
        finally:
            over.set()
            driver.thread.join()
            server.shutdown()


def test_what_cannot_be_played_is_no_source(tmp_path):
    (tmp_path / "notes.mp4").write_text("no video")
    cv2.imwrite(str(tmp_path / "photo.png"), PICTURE)
    for text, cause in (("notes.mp4", "not a video"), ("photo.png", "one picture")):
        with pytest.raises(InputError, match=cause):
            choose_source(str(tmp_path / text))
    with pytest.raises(InputError, match="cannot open srt:// streams"):
        choose_source("srt://127.0.0.1:9000")
