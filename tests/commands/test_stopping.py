"""Signals, killed workers and threads, in real processes."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from tempfile import TemporaryFile

import pytest

from foldeq_xl.hosts.calc.link import worker_environment
from foldeq_xl.process import ONE_THREAD
from foldeq_xl.review.intake.workers import map_in_order
from tests.tools import ROOT

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
MAIN = "from foldeq_xl.cli import main; status = main()"
PRELUDE = """
import os, signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # the tests may run in the background
def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)
def on_import(name, action):
    sys.addaudithook(lambda event, args: event == "import" and args[0] == name and action())
"""


@pytest.fixture(autouse=True)
def no_thread_settings(monkeypatch):
    for name in ONE_THREAD:
        monkeypatch.delenv(name, raising=False)


def start(code, *words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options):
    command = [sys.executable, "-c", f"{PRELUDE}\n{code}", *map(str, words)]
    return subprocess.Popen(command, text=True, stdout=stdout, stderr=stderr, **options)


def run(code, *words, **options):
    """Output goes to files: under Wine, COM starts services that would hold a pipe open."""
    with TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        status = start(code, *words, stdout=out, stderr=err, **options).wait(120)
        out.seek(0)
        err.seek(0)
        return status, out.read(), err.read()


@posix
@pytest.mark.parametrize(
    "action",
    [
        "action = ctrl_c",
        # numpy turns an interrupted import into an ImportError.
        "def action():\n try: ctrl_c()\n except BaseException: raise ImportError('broken')",
        # Python drops an exception in a finaliser.
        "class Litter: __del__ = ctrl_c\n"
        "def action():\n Litter()\n for _ in range(300): time.sleep(0.01)",
    ],
)
def test_ctrl_c_during_the_imports(action):
    assert run(f"{action}\non_import('numpy', action)\n{MAIN}", "functions") == (130, "", "")


@posix
def test_ctrl_c_after_the_work_is_done():
    assert run(f"{MAIN}; ctrl_c()", "calc", "MDF", 1, 1) == (130, "0.5\n", "")


@posix
def test_a_second_ctrl_c_does_not_interrupt_the_cleaning_up(tmp_path):
    code = f"""
os.fsync = ctrl_c
sys.addaudithook(lambda event, args: event == "os.remove" and ".part" in str(args[0]) and ctrl_c())
{MAIN}"""
    assert run(code, "review", ROOT / "examples/spots.csv", cwd=tmp_path) == (130, "", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@posix
@pytest.mark.parametrize("delay", [0, pytest.param(0.6, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("name", "send"), [("SIGINT", "killpg"), ("SIGTERM", "kill")])
def test_two_signals_while_workers_start_or_read(tmp_path, delay, name, send):
    code = f"""
from foldeq_xl.review.intake import gathering
gathering._MIN_BYTES_FOR_WORKERS, os.cpu_count = 0, lambda: 2
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print(flush=True))
{MAIN}"""
    (tmp_path / "hands.txt").write_bytes((ROOT / "examples/hands.txt").read_bytes() * 100)
    number = getattr(signal, name)
    with start(code, "review", "hands.txt", cwd=tmp_path, start_new_session=True) as process:
        assert process.stdout.readline() == process.stdout.readline() == "\n"
        for pause in delay + 0.02, 0.005:
            time.sleep(pause)
            getattr(os, send)(process.pid, number)
        assert (process.wait(60), process.stderr.read()) == (128 + number, "")
    assert [path.name for path in tmp_path.iterdir()] == ["hands.txt"]
    with pytest.raises(ProcessLookupError):
        for _ in range(600):  # one that was still being started ends when it finds its pipe closed
            os.killpg(process.pid, 0)
            time.sleep(0.05)


def square_or_die(parent, fatal, number):
    if number == fatal and os.getpid() != parent:
        os.kill(os.getpid(), signal.SIGTERM)
    return number * number, os.getpid() == parent


@pytest.mark.parametrize(
    ("fatal", "first", "last"), [(None, 2200, 2200), (0, 0, 500), (1999, 1500, 2000)]
)
def test_a_killed_workers_share_is_done_by_the_parent(fatal, first, last):
    """Batches are of 500. Those after the fatal one go to whichever worker is free."""
    work = partial(square_or_die, os.getpid(), fatal)
    squares, here = zip(*map_in_order(work, range(2200), 2), strict=True)
    assert list(squares) == [number**2 for number in range(2200)]
    assert here[:last] == (False,) * first + (True,) * (last - first)


def test_an_error_in_a_worker_is_raised_in_the_parent():
    with pytest.raises(ValueError, match="'x'"):
        list(map_in_order(int, ["1", "x"], 2))


REPORT_THREADS = f"on_import('numpy', lambda: print(*map(os.getenv, {list(ONE_THREAD)})))"


@pytest.mark.parametrize(
    ("code", "threads"),
    [
        (f"sys.argv.append('--version'); {MAIN}", "1"),
        (
            "from foldeq_xl.hosts.excel.addin import server\n"
            "try: server.main()\nexcept ImportError: pass  # pywin32",
            "1",
        ),
        ("import foldeq_xl.cli, foldeq_xl.udfs; foldeq_xl.mdf(1, 1)", "None"),
    ],
)
def test_our_processes_ask_for_one_thread_before_numpy_loads_and_the_library_does_not(
    code, threads
):
    out = run(f"{REPORT_THREADS}\n{code}")[1]
    assert out.splitlines()[0].split() == [threads] * 4


@pytest.mark.parametrize(("ending", "threads"), [("# xlwings.serve('{id}')", 1), ("", 2)])
def test_xlwings_own_server_gets_one_thread_and_a_users_script_keeps_its_own(ending, threads):
    code = f"""
import numpy, threadpoolctl
threadpoolctl.threadpool_limits(2)
import foldeq_xl.udfs
print(*{{pool["num_threads"] for pool in threadpoolctl.threadpool_info()}}) {ending}"""
    status, out, _ = run(code)
    if (status, out) == (0, "\n"):
        pytest.skip("this numpy's threads cannot be counted")
    assert out == f"{threads}\n"


def test_workers_get_one_thread_and_the_callers_environment_is_unchanged():
    assert list(map_in_order(os.getenv, ONE_THREAD, 2)) == ["1"] * 4
    assert worker_environment().items() >= ONE_THREAD.items()
    assert not ONE_THREAD.keys() & os.environ.keys()


def test_a_library_that_does_not_load_is_one_line():
    code = "def fail(): raise ImportError('Long.\\nDLL load failed')\non_import('numpy', fail)"
    status, _, err = run(f"{code}\n{MAIN}; sys.exit(status)", "functions")
    assert (status, err.count("\n")) == (1, 1) and "DLL load failed" in err
