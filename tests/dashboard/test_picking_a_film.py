import os

import pytest

from feltwatch_dashboard.films import list_folder
from feltwatch_engine.errors import InputError


def test_a_folder_lists_its_videos_newest_first_and_nothing_else(tmp_path):
    for age, name in enumerate(("new.MOV", "old é.mp4", "notes.txt", "._new.MOV")):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    for name in ("b", "A.mp4", ".git"):
        (tmp_path / name).mkdir()
    (tmp_path / "gone.mp4").symlink_to(tmp_path / "nowhere")
    folder = list_folder(str(tmp_path))
    assert [film.name for film in folder.films] == ["new.MOV", "old é.mp4"]
    assert ([inner.name for inner in folder.folders], folder.parent) == (["A.mp4", "b"], str(tmp_path.parent))


@pytest.mark.parametrize("name", ["nowhere", "nul\0", "long" * 100])
def test_a_folder_that_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot be opened"):
        list_folder(f"{tmp_path}/{name}")
