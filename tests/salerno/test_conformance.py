from typing import ClassVar

import hexwar
from hexwar.testing import Conformance


class TestSalerno(Conformance):
    game = hexwar.load("salerno")
    notable: ClassVar = {"breakthrough": "15.1", "blocked retreat": "12.2"}
