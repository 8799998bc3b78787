import os

import pytest

from multitext.disk import whole_file


def test_a_link_stays_and_its_file_is_replaced(tmp_path):
    (real := tmp_path / "real").write_bytes(b"old")
    (link := tmp_path / "link").symlink_to(real)
    with whole_file(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_only_a_file_is_replaced(tmp_path, make):
    make(path := tmp_path / "taken")
    with pytest.raises(FileExistsError, match="a folder, a pipe or a device"), whole_file(path):
        pass
    assert not path.is_file()
