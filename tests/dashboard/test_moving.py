"""A download takes everything but secrets to another data folder, and nothing that goes wrong loses anything."""

import errno
import io
import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from feltwatch_dashboard.app import create_app
from feltwatch_engine.errors import InputError
from feltwatch_referee.referee import Referee
from feltwatch_referee.storage import download
from feltwatch_referee.storage.backups import back_up, list_backups
from feltwatch_referee.storage.download import MANIFEST, PICTURES, write_download
from feltwatch_referee.storage.folder import FILE_NAME, replace_at_next_opening, sole_use
from feltwatch_referee.storage.integrity import connect, keep_checksums
from feltwatch_referee.storage.settings import Setting
from feltwatch_referee.venue.venue import Venue
from feltwatch_vision.capture.sources import SourceChoice
from feltwatch_vision.detection.models import ModelChoice
from tests.seasons import DECK_NAME, play_a_season, teach_a_deck
from tests.support import Night, differences, query, wait_until

OWN = {"Origin": "http://localhost"}
STAYING_SETTINGS = {"keys", "pairings", "source", "controls", "flipped", "table_colours"}


class Laptop:
    """What the page does, on a data folder in which Dee has won a hand."""

    def __init__(self, folder):
        self.folder, self.night = folder, Night(folder, names=("Dee", "Eve"))
        self.night.do("award", seats=[1])
        self.client = create_app(self.night.referee).test_client()

    def post(self, path, **sent):
        return self.client.post(f"/api/data/{path}", headers=OWN, **sent).json

    def send(self, content, chunk=5000):
        """The arrival once it has been checked, or the refusal."""
        answer = self.post("arrivals", json={"name": "everything.zip", "size": len(content)})
        for start in range(0, len(content), chunk):
            if "error" not in answer:
                answer = self.post(f"arrivals/{answer['id']}?start={start}", data=content[start : start + chunk])
        if "error" in answer:
            return {"refusal": answer["error"]}
        return wait_until(lambda: (now := self.client.get("/api/data/arrival").json)["stage"] != "checking" and now)

    def reopen(self):
        assert self.view["is_reopening"]
        self.night.referee.venue.close()
        self.night.referee = Referee(Venue(self.folder))
        self.client = create_app(self.night.referee).test_client()

    def use(self, content):
        self.post(f"arrivals/{self.send(content)['id']}/decide", json={"do": "use"})
        self.reopen()

    @property
    def view(self):
        return self.client.get("/api/data").json


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path / "second")
    yield laptop
    laptop.night.referee.venue.close()


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """The first laptop, still running, with its secrets and its download."""
    folder, models = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("models")
    for name in ("detector.onnx", "reader.onnx"):
        (models / name).write_text(name)
    teach_a_deck(folder, models)
    night = play_a_season(folder)
    venue, client = night.referee.venue, create_app(night.referee).test_client()
    venue.pairings.invite("table")
    night.referee.table.settings.remember_source(SourceChoice("stream", "rtsp://ann:hunter2@camera.invalid/"))
    keys = [key for key in venue.settings.keys.get().values() if len(key) > 20]
    secrets = ["hunter2", "PRIVATE KEY", venue.pairings.pairing("table").key, *keys]
    (folder / "certificate.pem").write_text("PRIVATE KEY")
    with closing(venue):
        content = client.get("/data/everything.zip", buffered=True).data
        yield SimpleNamespace(folder=folder, night=night, client=client, secrets=secrets, zip=content)


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(made := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return made.getvalue()


def listed_anew(members, **changes):
    """A zip whose manifest agrees with its files."""
    files = {name: (len(content), zlib.crc32(content)) for name, content in members.items() if name != MANIFEST}
    return zipped(members | {MANIFEST: json.dumps(json.loads(members[MANIFEST]) | {"files": files} | changes)})


def edited(members, script):
    """With a database that another Feltwatch, or someone careful, has changed."""
    with closing(connect(":memory:")) as connection:
        connection.deserialize(members[FILE_NAME])
        keep_checksums(connection)
        connection.executescript(script)
        return listed_anew(members | {FILE_NAME: connection.serialize()})


def files_in(folder):
    kept = (path for name in ("decks", "clips", "reels") for path in (folder / name).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in kept}


def test_a_download_moves_everything_and_what_it_replaced_comes_back(season, laptop):
    backup, keys = back_up(laptop.folder), laptop.night.referee.venue.settings.keys.get()
    contents = laptop.send(season.zip)["contents"]
    assert [contents[name] for name in ("nights", "hands", "pictures", "videos", "decks")] == [3, 3, 3, 1, [DECK_NAME]]
    assert (laptop.view["arrival_has_all_here"], laptop.night.points) == (False, {"Dee": "1"})
    laptop.use(season.zip)
    for table in ("events", "bookings", "ledger", "players", "sessions", "pictures", "picture_data"):
        assert query(laptop.folder, f"SELECT * FROM {table}") == query(season.folder, f"SELECT * FROM {table}")
    assert (files_in(laptop.folder), len(files_in(season.folder))) == (files_in(season.folder), 6)
    venue = laptop.night.referee.venue
    assert (venue.settings.branding.get().title, venue.table().settings.model.get().deck) == (
        "Friday at Ann's",
        DECK_NAME,
    )
    assert "Irish" in [game.name for game in venue.books.session().games]
    assert (differences(laptop.folder), list_backups(laptop.folder)) == ([], [])
    assert laptop.send(season.zip)["stage"] == "ready"
    assert laptop.view["arrival_has_all_here"]

    (kept,) = laptop.view["replaced"]
    laptop.post("replaced", json={"replaced": kept["id"], "do": "bring-back"})
    laptop.reopen()
    assert (laptop.night.points, files_in(laptop.folder), list_backups(laptop.folder)) == ({"Dee": "1"}, {}, [backup])
    assert laptop.night.referee.venue.settings.keys.get()["stream"] != keys["stream"]
    (kept,) = laptop.view["replaced"]
    assert kept["contents"]["nights"] == 3
    laptop.post("replaced", json={"replaced": kept["id"], "do": "delete"})
    assert [path.name for path in laptop.folder.iterdir() if path.is_dir()] == ["backups"]


def test_a_download_holds_no_secret_and_leaves_nothing_behind(season):
    everything = b"".join(unzipped(season.zip).values())
    assert (len(season.secrets) > 3, [secret for secret in season.secrets if secret.encode() in everything]) == (
        True,
        [],
    )
    assert list(season.folder.glob("moving-*")) == []


def test_a_download_cannot_bring_keys_a_camera_or_a_model_file(season, laptop):
    planted = """INSERT INTO settings (name, value) VALUES ('keys', '{"stream": "known"}'), ('source:1', '{}');
                 UPDATE settings SET value = '{"deck": null, "file": "mine.pt"}' WHERE name = 'model:1'"""
    laptop.use(edited(unzipped(season.zip), planted))
    venue = laptop.night.referee.venue
    assert venue.settings.keys.get()["stream"] != "known"
    assert (venue.table().settings.remembered_source()[0], venue.table().settings.model.get()) == (None, ModelChoice())


def test_it_has_been_decided_of_every_setting_whether_it_travels(night):
    """A new one goes in `TRAVELLING_SETTINGS`, or else in this file's list."""
    holders = (night.referee.venue.settings, night.referee.table.settings)
    settings = [value for holder in holders for value in vars(holder).values() if isinstance(value, Setting)]
    names = {setting._name.partition(":")[0] for setting in [*settings, holders[0].art("logo")]}
    assert names - set(download.TRAVELLING_SETTINGS) == STAYING_SETTINGS


def test_play_goes_on_during_a_download_which_comes_in_pieces_and_holds_one_moment(laptop, monkeypatch):
    monkeypatch.setattr(download, "PIECE", 1000)
    (clips := laptop.folder / "clips").mkdir()
    for hand in (1, 2):
        (clips / f"1-{hand}.mp4").write_bytes(bytes(400_000))
    laptop.night.tap_in("board", "Ks 9s 7d")
    pieces = write_download(laptop.folder)
    taken = [next(pieces)]
    laptop.night.do("award", seats=[2])
    while sum(map(len, taken)) < 100_000:
        taken.append(next(pieces))
    (clips / "1-2.mp4").unlink()
    taken += pieces
    assert max(map(len, taken)) < 100_000
    laptop.use(b"".join(taken))
    assert (laptop.night.points, len(laptop.night.hand["boards"][0])) == ({"Dee": "1"}, 3)
    assert [path.name for path in clips.iterdir()] == ["1-1.mp4"]


@pytest.mark.parametrize("root", ["feltwatch-everything 2/", "Téléchargements\\poker\\"])
def test_a_download_that_was_unpacked_and_zipped_again_opens(season, laptop, root):
    members = {root + name.replace("/", root[-1]): content for name, content in unzipped(season.zip).items()}
    litter = {root: b"", f"{root}.DS_Store": b"x", f"__MACOSX/{root}._{MANIFEST}": b"x"}
    laptop.use(zipped(litter | members))
    assert (files_in(laptop.folder), laptop.view["here"]["pictures"]) == (files_in(season.folder), 3)


def with_a_bit_flipped(content):
    return content[:200] + bytes([content[200] ^ 1]) + content[201:]


BAD_FILES = [
    ("is empty", lambda members: b""),
    ("cut short", lambda members: zipped(members)[:-30]),
    ("not a Feltwatch download", lambda members: b"Ann,Bob\n"),
    ("not a Feltwatch download", lambda members: zipped({"case.json": b"{}"})),
    ("only one part", lambda members: members[FILE_NAME]),
    ("only one part", lambda members: members[MANIFEST]),
    ("another zip inside", lambda members: zipped({"feltwatch-everything.zip": zipped(members)})),
    ("more than one", lambda members: zipped({f"{n}/{MANIFEST}": members[MANIFEST] for n in "ab"})),
    ("in a way that Feltwatch cannot read", lambda members: zipped(members, zipfile.ZIP_BZIP2)),
    ("newer Feltwatch", lambda members: zipped({MANIFEST: b'{"format": 2}'})),
    ("newer Feltwatch", lambda members: edited(members, "PRAGMA user_version = 99")),
    ("newer Feltwatch", lambda members: edited(members, "UPDATE events SET kind = 'tipped/1' WHERE seq = 9")),
    ("list of files cannot be read", lambda members: zipped(members | {MANIFEST: b"[]"})),
    ("pictures.bin is missing", lambda members: zipped({n: c for n, c in members.items() if n != PICTURES})),
    ("sqlite3 has been changed", lambda members: zipped(members | {FILE_NAME: members[FILE_NAME][:-1]})),
    ("cannot be unpacked", lambda members: with_a_bit_flipped(zipped(members, zipfile.ZIP_STORED))),
    ("a picture has been changed", lambda m: listed_anew(m | {PICTURES: with_a_bit_flipped(m[PICTURES])})),
    ("database cannot be read", lambda members: listed_anew(members | {FILE_NAME: b"words" * 200})),
    ("not Feltwatch's", lambda members: edited(members, "CREATE VIEW mine AS SELECT 1")),
    ("events are missing", lambda members: edited(members, "DELETE FROM events WHERE seq = 9")),
    ("outside Feltwatch's folder", lambda members: listed_anew(members | {"decks/../../../out": b"x"})),
    ("outside Feltwatch's folder", lambda members: listed_anew(members | {"C:\\out": b"x"})),
    ("does not belong", lambda members: listed_anew(members | {"certificate.pem": b"x"})),
    ("would unpack to 51 MB", lambda members: listed_anew(members | {"clips/1-1.mp4": bytes(50_000_000)})),
]


def test_a_bad_file_is_refused_in_plain_words_and_changes_nothing(season, laptop):
    members, before = unzipped(season.zip), set(laptop.folder.parent.rglob("*"))
    for words, make in BAD_FILES:
        arrival = laptop.send(make(members), chunk=10**6)
        assert words in (arrival["refusal"] or "it was accepted")
        assert "error" in laptop.post(f"arrivals/{arrival.get('id')}/decide", json={"do": "use"})
        assert (set(laptop.folder.parent.rglob("*")), laptop.view["is_reopening"]) == (before, False)
    assert "limit is 200 GB" in laptop.post("arrivals", json={"name": "a.zip", "size": 10**12})["error"]


def test_a_full_disk_is_named_and_changes_nothing(season, laptop, monkeypatch):
    before, real_open = set(laptop.folder.rglob("*")), Path.open

    def open_until_full(path, mode="r", *more, **named):
        if path.name == failing and mode in ("ab", "wb"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_until_full)
    for failing in ("download.zip", "reader.onnx"):  # noqa: B007 (the function above reads it)
        assert "disk (No space left on device)" in laptop.send(season.zip)["refusal"]
    for free in (0, 500_000_000 + len(season.zip)):  # the second has room for the zip, but not for what is in it
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free))
        assert "disk is too full. Free at least" in laptop.send(season.zip)["refusal"]
    assert set(laptop.folder.rglob("*")) == before


def test_a_damaged_database_is_not_downloaded(laptop):
    with closing(sqlite3.connect(laptop.folder / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE players SET name = 'Di' WHERE id = 1")
    answer = laptop.client.get("/data/everything.zip")
    assert (answer.status_code, "the database is damaged" in answer.text) == (400, True)


def test_the_demo_opens_no_download(tmp_path):
    with closing(Venue(tmp_path, simulated=True)) as venue:
        client = create_app(Referee(venue)).test_client()
        assert "demo" in client.post("/api/data/arrivals", json={"name": "a", "size": 9}, headers=OWN).json["error"]


def test_replacing_is_finished_by_the_next_start_wherever_it_was_stopped(tmp_path, monkeypatch):
    @contextmanager
    def failing_at(step):
        def counted(real):
            def move(path, *target):
                if next(steps) == step:
                    raise PermissionError(errno.EACCES, "In use", str(path))
                return real(path, *target)

            return move

        with monkeypatch.context() as patch:
            steps = count()
            for name in ("rename", "replace", "rmdir"):
                patch.setattr(Path, name, counted(getattr(Path, name)))
            yield

    def texts(folder):
        return [(folder / name).read_text() for name in names]

    names = (FILE_NAME, "acknowledged", "decks/a", "clips/a")
    for step in range(11):  # four renames each way, and three of the folders that hold them
        folder = tmp_path / str(step)
        for root, text in ((folder, "old"), (folder / "other", "new")):
            for name in names:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(text)
        replace_at_next_opening(folder, folder / "other")
        with failing_at(step), pytest.raises(InputError, match="Nothing is lost"), sole_use(folder):
            pass
        with sole_use(folder):
            assert (texts(folder), list(map(texts, folder.glob("replaced-*")))) == (["new"] * 4, [["old"] * 4])
