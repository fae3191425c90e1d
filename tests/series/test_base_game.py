"""A stranger's game on the series' base game, which gives it its sequence."""

from attrs import frozen

from hexwar import Result
from hexwar.series.declared import DeclaredGame
from hexwar.testing import play
from tests.core.toy import Toy
from tests.core.toy.series import Declaration, Evasion, Front, Regiment, Resolution


@frozen(slots=False, kw_only=True, repr=False)
class Scored(Front):
    def score(self):
        return {
            side: len(self.board.hexes("town") & self.occupied(side)) for side in self.game.sides
        }


class Borrowed(DeclaredGame):
    name, title, sides = "borrowed", "Borrowed", ("blue", "red")
    key, boxes, cost_rules, counter_type = Toy.key, Toy.boxes, Toy.cost_rules, Toy.counter_type
    state_type, unit_type = Scored, Regiment
    declaring, evading, resolving = Declaration(), Evasion, Resolution()
    read_tables = Toy.read_tables


GAME = Borrowed(Toy.bundled_pack())


def test_each_side_moves_declares_is_answered_and_fights():
    assert GAME.sequence.names == (
        *("blue movement", "blue declaration", "red reaction", "blue combat"),
        *("red movement", "red declaration", "blue reaction", "red combat"),
        "victory",
    )
    state = play(GAME.start("raid"), "end, attack 0303")
    assert (state.phase, state.player) == ("red reaction", "red")
    assert play(state, "pass").step.prompt == "roll for the attack"


def test_the_higher_score_wins_after_the_last_turn():
    def ending(**units):
        return GAME.position(scenario="raid", turn=2, phase="victory", units=units).result

    assert ending(tank="0404", guard="0101") == Result("blue")
    assert ending(tank="0101", guard="0404") == Result("red")
    assert ending(tank="0101", guard="0505") == Result(None, "draw")
