import os

import pytest

import hexwar


@pytest.fixture(scope="session", params=["bundled map", "owner's map"])
def game(request):
    """Salerno on our own map, and on the printed one if HEXWAR_OWNER_MAP names its folder."""
    if request.param == "bundled map":
        return hexwar.load("salerno")
    if not os.environ.get("HEXWAR_OWNER_MAP"):
        pytest.skip("HEXWAR_OWNER_MAP is not set")
    return hexwar.load("salerno", pack=os.environ["HEXWAR_OWNER_MAP"])
