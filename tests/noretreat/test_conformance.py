from typing import ClassVar

import hexwar
from hexwar.testing import Conformance
from tests.noretreat.positions import ThreeSeats


class TestNoRetreat(Conformance):
    game = hexwar.load("noretreat")
    notable: ClassVar = {"counterblow": "R14.8", "cancelled event": "R8.1"}


class TestThreeSeats(Conformance):
    game = ThreeSeats()
    notable: ClassVar = {"gift": "PB5.14", "loan": "PB5.8", "appeal": "PB5.9"}

    def test_there_are_three_seats(self):
        assert self.game.start("husky").seats == ("us", "british", "german")
