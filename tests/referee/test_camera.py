from contextlib import closing

from feltwatch.text_files import load_layout
from feltwatch_referee.table.set_up import set_layout
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.tracking.tracker import Tracker
from tests.support import Night, reader, wait_until


def test_a_remembered_file_is_not_booked_again_after_a_restart(video, tmp_path):
    night, layout = Night(tmp_path), load_layout(video.with_suffix(".json"))
    set_layout(night.referee.table, layout)
    night.referee.table.settings.remember_source(SourceChoice("file", str(video)))
    tracker = Tracker(reader())
    with closing(VideoFile(video)) as source:
        for frame in source.frames():
            night.referee.intake.observe(tracker.update(frame.picture, frame.time), frame.picture)
    night.referee.venue.close()
    night = Night(tmp_path)
    night.referee.camera.resume()
    wait_until(lambda: night.state["camera"]["state"] == "ended")
    assert (len(night.booked), night.points) == (1, {"Bob": "1"})


def test_a_source_that_fails_is_reported_and_tapping_goes_on(night, tmp_path):
    (tmp_path / "broken.mp4").write_bytes(b"no video")
    night.referee.camera.use(SourceChoice("file", str(tmp_path / "broken.mp4")))
    wait_until(lambda: night.state["camera"]["state"] == "lost")
    assert "broken.mp4: empty, damaged or not a video" in night.state["camera"]["text"]
    night.do("award", seats=[1])
    assert night.points == {"Ann": "1"}
