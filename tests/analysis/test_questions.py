"""Questions about a position, from Python and as commands."""

import json
from fractions import Fraction as F
from itertools import combinations
from random import Random

import pytest
from attrs import evolve

import hexwar
from hexwar.analysis import Cut, attacks, routes, supply_cut, supply_lines
from hexwar.cli import main
from hexwar.errors import TooLarge, UsageError
from hexwar.mechanics import SupplyPolicy
from hexwar.testing.situations import situation
from tests.core.toy import Toy
from tests.june6.positions import field
from tests.salerno.attacks import NE, TARGET, N, at, facing

POSITION = """
game = "salerno"
turn = 2
phase = "allied combat"
markers = { ready = [] }
map = { area = "0501-0509" }

[units]
BR-BH35 = "0501"
US-143 = "0504"
US-1-142 = "0506"
GE-129 = { at = "0505", defense = 2 }
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lane.toml").write_text(POSITION)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return run


def test_routes_give_costs_and_paths():
    state = Toy().position(phase="blue movement", units={"scout": "0101"})
    found = routes(state, "scout")
    assert found["0401"] == (F(3, 2), ("0101", "0201", "0301", "0401"))
    assert next(iter(found)) == "0201"
    assert "0501" not in found


def test_attacks_are_those_that_play_accepts():
    state = facing({"GE-129": at(N, attack=6), "GE-71": at(NE, attack=1), "US-143": TARGET})
    found = attacks(state, TARGET)
    legal, refused = found.legal, found.refused
    assert [(set(a.attackers), str(a.odds.ratio)) for a in legal] == [
        ({"GE-129"}, "1:1"),
        ({"GE-129", "GE-71"}, "1:1"),
    ]
    assert {ids: why.rule for ids, why in refused.items()} == {("GE-71",): "8.6.1"}
    assert hexwar.Match(state, 1).script(legal[0].script)[0].trace == legal[0].odds.trace
    assert len(attacks(state, TARGET, among=["GE-129"]).legal) == 1
    assert attacks(state, TARGET, among="GE-129") == attacks(state, TARGET, among=["GE-129"])


def test_attacks_out_of_their_phase():
    state = Toy().position(phase="blue movement", units={"tank": "0302", "guard": "0303"})
    assert not attacks(state, "0303").legal
    assert str(attacks(state, "0303", any_phase=True).legal[0].odds.ratio) == "2:1"
    with pytest.raises(UsageError, match="no unit in 0101"):
        attacks(state, "0101")


def test_too_many_attackers_are_refused():
    units = {f"t{n}": {"at": "0302", "like": "scout", "size": 0} for n in range(13)}
    state = Toy().position(phase="blue combat", units={**units, "guard": "0303"})
    with pytest.raises(TooLarge, match="at most 12"):
        attacks(state, "0303")


def supplied(monkeypatch, hex, sources, length, roads="", barred=(), contested=()):
    """The toy's tank on a map of 5 by 5 hexes, under a made-up supply rule."""
    sketch = hexwar.Sketch("0101-0505", hexsides={"road": roads})
    state = Toy().position(phase="blue movement", units={"tank": hex}, map=sketch)
    grid = state.board.grid
    policy = SupplyPolicy(
        sources=grid.set(sources),
        overland=((grid.crossings, 1),),
        length=length,
        roads=state.board.crossings("road"),
        barred=grid.set(barred),
        contested=grid.set(contested),
        road_barred=grid.set(contested),
    )
    monkeypatch.setattr(type(state), "supply", lambda self, side: policy.trace())
    return state


def test_a_cut_takes_the_road_and_spares_what_it_is_told_to(monkeypatch):
    road = ("0301", "0302", "0303", "0304", "0305")
    state = supplied(monkeypatch, "0305", ["0301"], 1, "/".join(road))
    assert supply_lines(state) == {"tank": road[::-1]}
    assert len(supply_cut(state, "tank").hexes) == 1
    assert supply_cut(state, "tank", among=["0303", "0101"]) == Cut(("0303",), fewest=True)
    assert supply_cut(state, "tank", among="0303").hexes == ("0303",)
    assert supply_cut(state, "tank", among=["0101"]).hexes is None


def test_a_unit_on_a_source_cannot_be_cut_off_and_one_with_no_line_need_not_be(monkeypatch):
    assert supply_cut(supplied(monkeypatch, "0301", ["0301"], 1), "tank").hexes is None
    assert supply_cut(supplied(monkeypatch, "0305", ["0301"], 3), "tank").hexes == ()


def test_a_cut_is_as_small_as_any_that_trying_all_can_find(monkeypatch):
    rng, sizes = Random(5), set()
    hexes = [f"0{column}0{row}" for column in range(1, 6) for row in range(1, 6)]
    for _ in range(60):
        start, *others = rng.sample(hexes, 18)
        road, length = "0301/0302/0303/0304/0305", rng.choice([2, 3, 4, None])
        state = supplied(monkeypatch, start, others[:4], length, road, others[4:8], others[8:])
        policy = state.supply("blue").policy

        def severs(cut, start=start, policy=policy):
            return start not in evolve(policy, barred=policy.barred | cut).trace()

        found = supply_cut(state, "tank")
        cut = found.hexes
        assert found.fewest
        assert severs(cut)
        if cut:
            rest = [hex for hex in hexes if hex != start and hex not in policy.barred]
            assert not any(map(severs, combinations(rest, len(cut) - 1)))
        sizes.add(len(cut))
        assert severs(supply_cut(state, "tank", limit=0).hexes)
    assert sizes >= {0, 1, 2, 3}


def test_a_cut_may_leave_a_detour_that_is_too_long(monkeypatch):
    state = supplied(monkeypatch, "0401", ["0201"], 6, contested=["0302", "0203"])
    among = state.board.grid.hexes - {"0201"}
    found = supply_cut(state, "tank", among=among)
    hasty = supply_cut(state, "tank", among=among, limit=0)
    policy = state.supply("blue").policy
    assert "0401" not in evolve(policy, barred=policy.barred | found.hexes).trace()
    assert (len(found.hexes), found.fewest) == (2, True)
    assert (len(hasty.hexes), hasty.fewest) == (3, False)


def test_a_cut_severs_a_second_kind_of_line_too(monkeypatch):
    state = supplied(monkeypatch, "0303", ["0302"], 1)
    first = state.supply("blue").policy
    second = evolve(first, sources=state.board.grid.set(["0305"]), length=2)
    monkeypatch.setattr(type(state), "supply", lambda *_: evolve(first, otherwise=second).trace())
    assert supply_cut(state, "tank", among=["0302", "0304", "0101"]) == Cut(("0302", "0304"))


def test_the_reach_command(run):
    answer = run("reach lane.toml US-143 --json")
    assert answer["reach"]["0503"]["path"] == ["0504", "0503"]
    assert "0505" not in answer["reach"]
    assert "0504 0503" in run("reach lane.toml US-143")


def test_the_supply_command(run):
    units = run("supply lane.toml allied --json")["units"]
    assert units["US-143"]["path"] == ["0504", "0503", "0502", "0501"]
    assert units["US-1-142"] == {"side": "allied", "at": "0506", "supplied": False, "path": None}
    assert "GE-129" not in units
    assert "GE-129" in run("supply lane.toml")


def test_the_attacks_command(run):
    answer = run("attacks lane.toml 505 --json")
    assert [attack["ratio"] for attack in answer["attacks"]] == ["4:1", "3:1", "1:1"]
    assert answer["attacks"][1]["outcomes"]["DR2"] == "1/3"
    assert answer["attacks"][1]["trace"][0]["value"] == 6
    assert "1 legal attack on 0505" in run("attacks lane.toml 0505 --among US-143")
    assert "No enemy unit stands beside it" in run("attacks lane.toml 0501")
    assert "Refused: " in run("attacks lane.toml 0505 --with attach=US-143")
    assert not run("attacks lane.toml 0505 --phase allied_movement --json")["attacks"]


def test_the_attacks_command_plans_the_phase_with_no_hex(run):
    answer = run("attacks lane.toml --json")
    assert [(each["hex"], each["ratio"]) for each in answer["attacks"]] == [("0505", "4:1")]
    assert "proved best" in run("attacks lane.toml")
    assert "need a HEX" in run("attacks lane.toml --among US-143", status=2)


def test_the_threats_command(run):
    answer = run("threats lane.toml german --phase allied_movement --json")
    assert answer["threats"]["0505"]["odds"]["defense"] == 2
    assert "1 threat to german" in run("threats lane.toml german --phase allied_movement")
    assert "axis" in run("threats lane.toml axis", status=2)


# No phase of June 6 opens with an attack on offer: the next test activates a formation first.
@pytest.mark.parametrize("name", sorted(set(hexwar.games()) - {"june6"}))
def test_a_legal_attack_is_found_as_its_phase_begins(name):
    game, rng = hexwar.load(name), Random(1)
    found = 0
    for _ in range(12):
        unbegun = situation(game, rng, most_units=3).unsettled(game)
        state = unbegun.settled()
        hexes = [
            a.target for a in state.actions() if a.verb == "attack" and state.units.at(a.target)
        ]
        if state.phase == unbegun.phase and hexes:
            legal = attacks(unbegun, hexes[0]).legal
            assert [a.attackers for a in legal] == [
                a.attackers for a in attacks(state, hexes[0]).legal
            ]
            found += len(legal)
    assert found


def test_june_6s_attacks_are_found_once_a_formation_is_active():
    units = {"US-8/4": "E2004", "US-12/4": "E2104", "US-116/29": "E2006", "GE-919/709": "E2005"}
    found = attacks(field(units, "US-4"), "E2005")
    assert {frozenset(attack.attackers) for attack in found.legal} == {
        frozenset(group) for group in (["US-8/4"], ["US-12/4"], ["US-8/4", "US-12/4"])
    }
    assert ("US-116/29",) in found.refused  # Its division is not the active one.


def test_a_defender_who_acts_first_is_taken_to_pass():
    game, rng = hexwar.load("noretreat"), Random(1)
    for _ in range(50):
        position = situation(game, rng, most_units=3, scenario="gothic-line", phase="allied combat")
        state = game.position(position)
        if (state.phase, state.player) == ("allied combat", "german"):  # A counterblow is on offer.
            passed = state.apply("pass")
            if hexes := [action.target for action in passed.actions() if action.verb == "attack"]:
                break
    else:
        pytest.fail("no position offers a counterblow and then an attack")
    assert not attacks(state, hexes[0]).legal
    assert (
        attacks(position.unsettled(game), hexes[0]).legal == attacks(passed, hexes[0]).legal != ()
    )


def test_the_cut_command(run):
    assert run("cut lane.toml US-143 --empty --json")["hexes"] in (["0502"], ["0503"])
    assert "no line of supply" in run("cut lane.toml US-1-142")
    assert "No hexes cut" in run("cut lane.toml BR-BH35")


def test_commands_on_a_record(run):
    state = hexwar.load("salerno").position(hexwar.Position.open("lane.toml"))
    match = hexwar.Match(state, 1, auto_roll=False)
    match.script([*state.attack_script("0505", ["US-143"]), "roll 2"])
    match.save("game.jsonl")
    assert len(run("attacks game.jsonl 0505 --turn 2 --json")["attacks"]) == 3
    assert len(run("attacks game.jsonl 0505 --phase allied_combat --json")["attacks"]) == 3
    assert run("supply game.jsonl --json")["phase"] == match.state.phase
    german = run("luck game.jsonl --json")["losses"]["german"]
    assert german["actual"] == 0
    assert german["expected"] == german["spared"] != "0"
    assert "in 1 combat" in run("luck game.jsonl")
    assert "does not reach" in run("supply game.jsonl --turn 5 --phase victory", 2)
    assert "its own pack" in run("supply game.jsonl --option reconnaissance", 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("reach lane.toml US-134", "did you mean 'US-143'"),
        ("reach none.toml US-143", "none.toml"),
        ("supply lane.toml soviet", "unknown side"),
        ("supply lane.toml --turn 2", "--turn needs a record"),
        ("supply lane.toml --phase lunch", "unknown phase"),
        ("attacks lane.toml 0509", "no unit in 0509"),
        ("attacks lane.toml 0505 --with sport=x", "did you mean 'support'"),
        ("attacks lane.toml 0505 --with support", "NAME=VALUE"),
        ("luck lane.toml", "lane.toml"),
    ],
)
def test_a_mistake_is_explained(run, line, words):
    assert words in run(line, 2)
