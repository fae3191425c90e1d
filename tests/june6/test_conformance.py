from typing import ClassVar

import hexwar
from hexwar.testing import Conformance


class TestJune6(Conformance):
    game = hexwar.load("june6")
    notable: ClassVar = {"counterattack": "14.12", "rout": "13.61"}
