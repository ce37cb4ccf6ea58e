"""Shipped workbooks, recalculated by LibreOffice under changed inputs."""

import pytest

from tests.libreoffice import recalculate
from tests.tools import ROOT

SHIPPED = ROOT / "workbooks"


def recalculated(name, **scenarios):
    """A fixture of the workbook's values by scenario. "opening" is the file as it ships."""

    @pytest.fixture(scope="module")
    def fixture():
        return recalculate(SHIPPED / name, {"opening": {}, **scenarios})

    return fixture


def close(expected, within=1e-8):
    return pytest.approx(expected, abs=within)
