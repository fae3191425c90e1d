"""`per_position` answers again only while nothing but the steps and the log has changed."""

from hexwar.procedures import TakeLosses, per_position
from tests.procedures.skirmish import Skirmish

GAME = Skirmish()


def test_an_answer_is_kept_until_a_unit_a_marker_or_the_game_changes():
    asked = []
    place_of = per_position(lambda state, id: asked.append(id) or state.unit(id).place)
    state = GAME.position(phase="blue movement", units={"tank": "0504", "guard": "0105"})
    same = state.push(TakeLosses(("tank",), 1)).log("1", "something is told")
    assert [place_of(state, "tank"), place_of(same, "tank")] == ["0504", "0504"]
    assert place_of(same, "guard") == "0105"
    assert asked == ["tank", "guard"]

    assert place_of(state.put("0505", "tank"), "tank") == "0505"
    for changed in (state, state.replace(turn=2), state.replace(turn=2, game=Skirmish())):
        asked.clear()
        place_of(changed, "tank")
        assert asked == ["tank"]
