"""The game that `hexwar new` writes passes the conformance kit."""

import hexwar
from hexwar.series.classic.examples import examples
from hexwar.testing import Conformance


class TestStarter(Conformance):
    game = hexwar.load(examples()["starter"])
