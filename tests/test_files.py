import os
import signal
import subprocess
import sys

import pytest

from foldeq_xl.books import WORKBOOKS
from foldeq_xl.cli import main
from foldeq_xl.files import FileError, writing
from tests.tools import ROOT, marked

MAIN = "from foldeq_xl.cli import main; raise SystemExit(main())"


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


posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links or signals")


def replace(path):
    with writing(path, replace=True) as stream:
        stream.write(b"new")


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        replace(path)
    assert path.read_bytes() == b"old"


@posix
def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    (tmp_path / "real").mkdir()
    target, link = tmp_path / "real/book.xlsx", tmp_path / "link.xlsx"
    target.write_bytes(b"old")
    target.chmod(0o600)
    link.symlink_to("real/book.xlsx")
    replace(link)
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize("name", ["x" * 300 + ".xlsx", "x" * 300 + "/a.xlsx", "file/a.xlsx"])
@pytest.mark.parametrize("command", [["workbooks"], ["review", str(ROOT / "examples/spots.csv")]])
def test_a_name_that_cannot_be_written_is_one_line(tmp_path, capsys, monkeypatch, command, name):
    monkeypatch.setattr("foldeq_xl.books.WORKBOOKS", {"a.xlsx": WORKBOOKS["cold_bluff.xlsx"]})
    (tmp_path / "file").touch()
    assert main([*command, "--out", str(tmp_path / name)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("foldeq: cannot write")


def run_python(code, *words, **options):
    command = [sys.executable, "-B", "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


@posix
@pytest.mark.parametrize("most", [10_000, *marked("slow", 40_000, 150_000)])
@pytest.mark.parametrize(
    "words", [["workbooks", "--out", "."], ["review", ROOT / "examples", "--quick"]]
)
def test_a_full_disk_is_one_line_and_leaves_no_draft(tmp_path, words, most):
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({most}, {most})); {MAIN}"
    run = run_python(code, *words, cwd=tmp_path)
    assert (run.returncode, run.stderr.count("\n")) in [(1, 1), (0, 0)], run.stderr
    assert run.returncode or most > 100_000
    assert not list(tmp_path.glob(".*"))


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_leaves_no_draft(tmp_path, name):
    code = (
        f"import os, signal; signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"os.fsync = lambda _: signal.raise_signal(signal.{name}); {MAIN}"
    )
    run = run_python(code, "review", ROOT / "examples/spots.csv", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (128 + getattr(signal, name), "")
    assert not list(tmp_path.iterdir())
