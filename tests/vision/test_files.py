"""Pictures, videos and text files as people bring them.

`data` holds what Pillow and OpenCV cannot write: two drawn cards in a HEIC stored on its side, a video stored on its
side whose top left quarter is white, and one at 2 and then 30 frames a second that brightens by 29 levels a second.
"""

import io
import os
import sys
from contextlib import closing
from itertools import count, islice, pairwise
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from feltwatch.text_files import lines_of, load_layout
from feltwatch_engine.cards import parse_cards
from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.phh_file import phh_hands
from feltwatch_vision.capture import video as videos
from feltwatch_vision.capture.photos import is_photo, load_photo
from feltwatch_vision.capture.video import VideoFile
from feltwatch_vision.detection.joining import join_cards
from tests.support import PHH, photo, reader

DATA = Path(__file__).with_name("data")
ODD_NAMES = ["王 é 100%d [1].dat", "-dash", *([os.fsdecode(b"caf\xe9")] if sys.platform == "linux" else [])]


def encoded(kind, mode="RGB", turned=False):
    ace, seven = parse_cards("As 7d")
    image = Image.fromarray(photo([(ace, (100, 120), 0), (seven, (280, 120), 0)], size=(384, 256))[..., ::-1])
    image = (
        Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
        if mode == "I;16"
        else image.convert(mode)
    )
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6 if turned else 1
    (image.transpose(Image.Transpose.ROTATE_90) if turned else image).save(file, kind, exif=exif)
    return file.getvalue()


STILLS = {
    "heic": lambda: (DATA / "rotated.heic").read_bytes(),
    **{f"turned {kind}": lambda kind=kind: encoded(kind, turned=True) for kind in ("JPEG", "PNG", "WEBP")},
    **{f"{mode} png": lambda mode=mode: encoded("PNG", mode) for mode in ("L", "LA", "I;16", "RGBA", "P")},
    "cmyk jpeg": lambda: encoded("JPEG", "CMYK"),
}


@pytest.mark.parametrize("kind", STILLS)
def test_every_kind_of_still_reads_the_same_and_is_refused_when_cut_short(kind, tmp_path):
    path, content = tmp_path / ODD_NAMES[len(kind) % len(ODD_NAMES)], STILLS[kind]()
    path.write_bytes(content)
    cards = sorted(join_cards(reader().read(picture := load_photo(path))), key=lambda card: card.centre[0])
    assert (is_photo(path), picture.shape, [str(card.card) for card in cards]) == (True, (256, 384, 3), ["As", "7d"])
    for length in (0, 20, len(content) // 2, len(content) * 9 // 10):
        path.write_bytes(content[:length])
        with pytest.raises(InputError, match=r"empty|cut short") as refusal:
            load_photo(path)
        assert str(refusal.value).startswith(str(path))
        assert "\n" not in str(refusal.value)


def test_an_enormous_still_is_refused(tmp_path):
    Image.new("1", (12000, 12000)).save(tmp_path / "huge.png")
    with pytest.raises(InputError, match="120 megapixels"):
        load_photo(tmp_path / "huge.png")


def frames(path, *span):
    with closing(VideoFile(path, *span)) as source:
        return list(source.frames())


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_rotated_video_comes_upright_under_any_name(name, tmp_path):
    (tmp_path / name).write_bytes((DATA / "rotated.mp4").read_bytes())
    picture = frames(tmp_path / name)[0].picture
    assert (is_photo(tmp_path / name), picture.shape) == (False, (128, 96, 3))
    assert (picture[[30, 30, 90, 90], [20, 70, 20, 70], 0] > 128).tolist() == [True, False, False, False]


@pytest.mark.parametrize("span", [(0, 99), (2, 3.2), (5, 7), (7, 99)])
def test_a_variable_frame_rate_keeps_true_time(span):
    seen = frames(DATA / "variable.mp4", *span)
    assert [frame.picture.mean() / 29.1 for frame in seen] == pytest.approx([frame.time for frame in seen], abs=0.12)
    assert (seen[0].time, seen[-1].time) == pytest.approx((span[0], min(span[1], 8)), abs=0.25)


def test_a_files_frames_carry_its_own_time(video):
    times = [frame.time for frame in VideoFile(video).frames()]
    assert times[0] == 0
    assert [later - earlier for earlier, later in pairwise(times)] == pytest.approx([0.2] * (len(times) - 1))


def noise_film(path):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (96, 96))
    for picture in np.random.default_rng(0).integers(0, 255, (30, 96, 96, 3), np.uint8):
        writer.write(picture)
    writer.release()
    return path


@pytest.mark.parametrize("name", ["film.avi", "film.mkv", "film.mp4"])
def test_a_video_that_lacks_even_its_last_twentieth_is_refused(name, tmp_path):
    path = noise_film(tmp_path / name)
    assert len(frames(path)) == 15
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 19 // 20])
    with pytest.raises(InputError, match=r"cut short|damaged"):
        frames(path)


@pytest.mark.parametrize("name", ["film.avi", "film.mkv", "film.mp4"])
def test_a_whole_video_with_something_after_its_end_is_read(name, tmp_path):
    path = noise_film(tmp_path / name)
    path.write_bytes(path.read_bytes() + b"a phone's own notes" * 50)
    assert len(frames(path)) == 15


def test_a_video_whose_tags_are_not_utf_8_is_read(tmp_path):
    path = noise_film(tmp_path / "film.avi")
    content = path.read_bytes()
    assert b"Lavf" in content
    path.write_bytes(content.replace(b"Lavf", "Café".encode("latin-1")))
    assert len(frames(path)) == 15


@pytest.mark.parametrize("begins", [0, 3])
@pytest.mark.parametrize("name", ["film.mkv", "film.mp4"])
def test_a_video_that_begins_late_or_whose_sound_goes_on_is_whole_until_it_is_cut(name, begins, tmp_path):
    with av.open(path := tmp_path / name, "w", options={"movflags": "faststart"}) as container:
        video, sound = container.add_stream("libx264", 8, width=96, height=96), container.add_stream("aac", 8000)
        for number, picture in enumerate(np.random.default_rng(0).integers(0, 255, (40, 96, 96, 3), np.uint8)):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts = 8 * begins + number
            container.mux(video.encode(frame))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * 9), np.float32), "fltp", "mono")
        silence.sample_rate, silence.pts = 8000, 0
        container.mux([*video.encode(), *sound.encode(silence), *sound.encode()])
    assert len(frames(path)) == 40
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 8 // 10])
    with pytest.raises(InputError, match="cut short"):
        frames(path)


def coded(path, pictures, codec="libx264", pixels="yuv420p", **options):
    with av.open(path, "w") as container:
        stream = container.add_stream(
            codec, 8, options, width=pictures[0].shape[1], height=len(pictures[0]), pix_fmt=pixels
        )
        if "10" in pixels:  # HLG in BT.2020, as an iPhone films
            stream.codec_context.color_trc, stream.codec_context.color_primaries = 18, 9
        for picture in [*pictures, None]:
            container.mux(stream.encode(picture if picture is None else av.VideoFrame.from_ndarray(picture, "bgr24")))
    return path


@pytest.mark.parametrize("how", [{"pixels": "yuv420p10le"}, {"flags": "+ildct+ilme"}], ids=["HDR", "interlaced"])
def test_an_hdr_or_interlaced_video_reads_as_a_plain_one(how, tmp_path):
    picture = photo([(parse_cards("Qh")[0], (190, 128), 10)], size=(384, 256))
    seen = frames(coded(tmp_path / "film.mp4", [picture] * 4, **how))
    assert (len(seen), cv2.absdiff(seen[-1].picture, picture).mean() < 5) == (4, True)
    assert [str(card.card) for card in join_cards(reader().read(seen[-1].picture))] == ["Qh"]


def test_a_video_is_read_on_past_damage_which_is_then_named(tmp_path):
    pictures = list(np.random.default_rng(0).integers(0, 255, (80, 96, 96, 3), np.uint8))
    path, times = coded(tmp_path / "film.mp4", pictures, g="8", bf="0"), []
    with av.open(path) as container:
        spoilt = [(packet.pos, packet.size) for packet in container.demux()][32:48]
    with path.open("r+b") as file:
        for place, size in spoilt:
            file.seek(place)
            file.write(b"\xff" * size)
    with closing(VideoFile(path)) as source, pytest.raises(InputError, match="nothing was seen from 4 s to 6 s"):
        times.extend(frame.time for frame in source.frames())
    assert (len(times), times[-1]) == (64, pytest.approx(79 / 8))


def test_a_playlist_opens_no_other_file(tmp_path):
    noise_film(tmp_path / "film.avi")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile film.avi\n")
    with pytest.raises(InputError, match="not a video"):
        frames(tmp_path / "list.mp4")


def test_text_and_oversized_frames_are_no_video(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("Bring chips and a second deck.\n" * 300)
    with pytest.raises(InputError, match="not a video"):
        VideoFile(tmp_path / "notes.txt")
    monkeypatch.setattr(videos, "MOST_PIXELS", 10_000)
    with pytest.raises(InputError, match="over the limit"):
        VideoFile(DATA / "rotated.mp4")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0\0", "not UTF-8"),
        (b"[" * 9999, "nested too deeply"),
        ('{"board": []}'.encode("utf-16-le"), "not UTF-8"),
        (b" " * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(5),
)
def test_a_bad_text_file_is_named_with_its_cause(content, cause, tmp_path):
    (tmp_path / "zones.json").write_bytes(content)
    with pytest.raises(InputError, match=f"zones.json: .*{cause}"):
        load_layout(tmp_path / "zones.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_marks_and_line_endings_make_no_difference(encoding, tmp_path):
    (tmp_path / "file").write_text("Zoë\nBob\n", encoding, newline="\r\n")
    with lines_of(tmp_path / "file", 1) as lines:
        assert list(lines) == ["Zoë", "Bob", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("actions = " + "[" * 9999, "nested too deeply"),
        ("a." * 30_000 + "a = 1", "nested too deeply"),
        ("".join(f"a{n} = 1\n" for n in range(20_000)), "the hand at line 1 is over the limit"),
        ("#" * 1_000_001, "has a line of over"),
        (f"[1]{PHH}[2]\nactions = [\n[3]{PHH}", r"not a PHH file.*counting from line 14"),
    ],
    ids=range(5),
)
def test_a_hand_history_that_would_be_costly_is_refused(tmp_path, text, cause):
    (tmp_path / "hand.phh").write_text(text)
    with pytest.raises(InputError, match=rf"hand\.phh: {cause}"), lines_of(tmp_path / "hand.phh", 2) as lines:
        list(phh_hands(lines))


def test_hands_come_one_at_a_time_and_a_heading_in_a_string_is_none():
    hand = f"{PHH}_note = '''\n[not-a-hand]\n'''"
    endless = (line for n in count(1) for line in f"[{n}]{hand}".split("\n"))
    assert [(heading, fields["min_bet"]) for heading, fields in islice(phh_hands(endless), 3)] == [
        ("1", 2),
        ("2", 2),
        ("3", 2),
    ]


def test_a_large_photo_is_shrunk_a_piece_at_a_time_and_still_turned_upright(tmp_path):
    exif, image = Image.Exif(), Image.new("RGB", (8300, 300), "white")
    exif[0x0112] = 6
    image.paste("black", (0, 0, 4150, 300))
    image.save(tmp_path / "long.png", exif=exif)
    picture = load_photo(tmp_path / "long.png")
    assert (picture.shape, picture[:2040].max(), picture[2056:].min()) == ((4096, 148, 3), 0, 255)


@pytest.mark.parametrize(
    ("name", "size", "limit"), [("a.tiff", (9000, 9000), "55 megapixels"), ("a.png", (1, 70_000), "65,535")]
)
def test_a_still_that_would_be_costly_is_refused(tmp_path, name, size, limit):
    Image.new("1", size).save(tmp_path / name)
    with pytest.raises(InputError, match=limit):
        load_photo(tmp_path / name)


def test_a_heic_has_the_pixels_that_pillow_gives():
    with Image.open(DATA / "rotated.heic") as image:
        assert np.array_equal(load_photo(DATA / "rotated.heic")[..., ::-1], image.convert("RGB"))
