from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def hand_histories():
    """Other people's hand histories, which are kept beside the project and not in it."""
    folder = SHARED / "hand-histories"
    if not folder.is_dir():
        pytest.skip("the public hand histories (../shared/hand-histories) are not here")
    return folder
