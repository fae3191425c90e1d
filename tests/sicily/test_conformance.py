from typing import ClassVar

import hexwar
from hexwar.testing import Conformance


class TestSicily(Conformance):
    game = hexwar.load("sicily")
    notable: ClassVar = {"counterattack": "9.8.1", "special retreat": "9.6.9"}
