from typing import ClassVar

import hexwar
from hexwar.testing import Conformance


class TestKasserine(Conformance):
    game = hexwar.load("kasserine")
    notable: ClassVar = {"evasion": "9.2.4", "breakout": "13.4.4"}
