import pickle

import pytest

import hexwar
from hexwar import PackError, PluginError, UnknownName
from hexwar.combat import column_shift
from hexwar.mechanics import Stacking
from hexwar.rules import RuleList
from hexwar.testing import play
from tests.core.toy import Toy

TOY = Toy()


@column_shift("H1", "a house rule favours the bold")
def bold(battle):
    return 1


def duel(game):
    return game.position(phase="blue combat", units={"tank": "0302", "guard": "0303"})


def with_scenario(text):
    return Toy(TOY.pack.with_files({"scenarios/mine.toml": text}))


def test_a_plugin_is_found_through_its_entry_point(install):
    install("toy", "tests.core.toy:Toy")
    assert "toy" in hexwar.games()
    assert hexwar.load("toy") == TOY
    with pytest.raises(UnknownName, match="unknown game 'tyo'; did you mean 'toy'"):
        hexwar.load("tyo")


@pytest.mark.parametrize(
    ("target", "message"),
    [("tests.core.toy:Missing", "failed to load"), ("fractions:Fraction", "not a subclass")],
)
def test_a_broken_plugin_is_named_and_harms_no_other(install, target, message):
    install("toy", "tests.core.toy:Toy")
    install("broken", target)
    with pytest.raises(PluginError, match=f"broken .* {message}"):
        hexwar.load("broken")
    assert hexwar.load("toy").sides == ("blue", "red")


def test_a_scenario_extends_another():
    assert TOY.scenarios == ("raid", "campaign")
    places = {unit.id: unit.place for unit in TOY.start("campaign").units}
    assert (places["tank"], places["scout"], places["militia"]) == ("0101", "reserve", "0505")


def test_a_users_pack_adds_a_scenario():
    game = with_scenario("extends = 'raid'\nlast_turn = 3\nposition.options.open = true")
    assert game.scenarios == ("raid", "mine", "campaign")
    assert game.start("mine").options == {"open": True, "weather": "dry"}
    assert game.start("mine", {"open": "no"}).options["open"] is False


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 'Mine'", "mine.toml: the key 'last_turn' is missing"),
        ("extends = 'mine'", "mine.toml: mine extends itself"),
        ("extends = 'riad'", "mine.toml: unknown scenario 'riad'; did you mean 'raid'"),
        ("extends = 'raid'\nlast_trun = 3", "did you mean 'last_turn'"),
        ("extends = 'raid'\nname = 'Mine'", "unknown key 'name'"),
    ],
)
def test_a_wrong_scenario_names_its_file(text, message):
    with pytest.raises(PackError, match=message):
        with_scenario(text)


def test_a_variant_changes_play_and_leaves_the_game_as_it_was():
    variant = TOY.variant("bold", modifiers=TOY.modifiers.adding(bold))
    assert str(duel(variant).odds("0303", ["tank"]).ratio) == "3:1"
    assert str(duel(TOY).odds("0303", ["tank"]).ratio) == "2:1"
    assert duel(variant) != duel(TOY)


def test_a_variant_changes_tables_costs_phases_and_stacking():
    variant = TOY.variant(
        "everything",
        tables=RuleList(TOY.tables["crt"].with_cell(1, "2:1", "DE")),
        cost_rules=TOY.cost_rules.without("2.3"),
        sequence=TOY.sequence.without("orders"),
        stacking=Stacking(),
    )
    assert play(duel(variant), "attack 0303, roll 1").losses == {"red": 1}
    crowd = variant.position(units=dict.fromkeys(["tank", "foot", "scout"], "0101"))
    assert crowd.reach("scout") == {"0201": 1}
    assert len(crowd.apply("end").units.at("0101")) == 3


def test_a_variants_state_pickles_with_its_house_rules():
    variant = TOY.variant(
        "bold", modifiers=TOY.modifiers.adding(bold), cost_rules=TOY.cost_rules.without("river")
    )
    state = pickle.loads(pickle.dumps(duel(variant)))
    assert state == duel(variant)
    assert str(state.odds("0303", ["tank"]).ratio) == "3:1"


def test_house_rules_need_a_name():
    with pytest.raises(ValueError, match="need a name"):
        TOY.variant("", stacking=Stacking())


def test_a_rule_list_is_edited_by_name_or_number():
    rules = TOY.modifiers
    assert rules.adding(bold, before="3.6").names == ("dug_in", "bold", "boost")
    assert rules.replacing("dug_in", bold).names == ("bold", "boost")
    with pytest.raises(UnknownName, match="did you mean 'dug_in'"):
        rules.without("dugin")
    with pytest.raises(ValueError, match="the same name"):
        rules.adding(rules["boost"])


def test_the_ledger_is_read_from_the_pack():
    assert [(e.rule, e.title) for e in TOY.ledger[:2]] == [("1", "Orders"), ("2", "Movement")]
