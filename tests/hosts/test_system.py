import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from foldeq_xl.hosts import system


def test_registry_reads_a_value_or_gives_none(monkeypatch):
    def query(key, name):
        if (key, name) != (("user", r"Software\Thing"), "Size"):
            raise FileNotFoundError
        return 7, "REG_DWORD"

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER="user", OpenKey=lambda *key: nullcontext(key), QueryValueEx=query
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))
    assert system.registry(r"HKEY_CURRENT_USER\Software\Thing", "Size") == 7
    assert system.registry(r"HKEY_CURRENT_USER\Software\Thing", "Colour") is None


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("pass", None),
        ("import gone", "ModuleNotFoundError: No module named 'gone'"),
        ("raise SystemExit(3)", "it ended with status 3"),
    ],
)
def test_why_python_fails(code, why):
    assert system.why_python_fails([sys.executable, "-c", code]) == why
