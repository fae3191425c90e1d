from typing import ClassVar

import hexwar
from hexwar.testing import Conformance


class TestNoRetreat(Conformance):
    game = hexwar.load("noretreat")
    notable: ClassVar = {"counterblow": "R14.8", "cancelled event": "R8.1"}
