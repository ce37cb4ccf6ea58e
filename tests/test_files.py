import pytest

from foldeq_xl.files import FileError, writing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(b"old")
    with pytest.raises(FileError, match="No space left"), writing(path, replace=True) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    path = tmp_path / "book.xlsx"
    with pytest.raises(FileError, match="already exists"), writing(path, replace=False):
        path.write_bytes(b"theirs")
    assert path.read_bytes() == b"theirs"


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(FileError, match="is a folder"), writing(tmp_path, replace=True):
        pass
