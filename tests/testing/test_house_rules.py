"""Each variant in docs/house-rules.md does what the page says, saves, and passes the kit."""

import pickle
from fractions import Fraction
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import settings

import hexwar
from hexwar.testing import Conformance, assert_refused, play
from tests.docs.pages import ROOT, executed

VARIANTS = ["boggy", "stormy", "no_elites", "soft", "slow", "gentle", "convoys", "becalmed"]
TANK, GRENADIERS = "GE-IIa2", "GE-II64"  # The grenadiers are elite.


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with executed(ROOT / "docs/house-rules.md", tmp_path_factory.mktemp("page")) as module:
        yield module


@pytest.fixture(params=VARIANTS)
def variant(request, page):
    return getattr(page, request.param)


class Report(NamedTuple):
    text: str
    terms: dict[str, int]


def field(game, phase, units, hexes=(), hexsides=(), **markers):
    sketch = hexwar.Sketch("0101-0808", dict(hexes), dict(hexsides))
    return game.position(
        scenario="campaign", map=sketch, turn=2, phase=phase, units=units, markers=markers
    )


def fight(game, roll, terrain="clear", **markers):
    """What play reports when the grenadiers attack with 6 against a defense of 3."""
    plain = ("allied", "infantry", "normal")
    foot = next(c.id for c in game.counters.values() if (c.side, c.kind, c.quality) == plain)
    units = {GRENADIERS: {"at": "0303", "attack": 6}, foot: {"at": "0304", "defense": 3}}
    state = field(game, "german combat", units, {"0304": terrain}, **markers)
    state = play(state, *state.attack_script("0304", [GRENADIERS]), f"roll {roll}")
    terms = {term.rule: term.value for event in state.events for term in event.trace}
    return Report("; ".join(event.text for event in state.events), terms)


def test_every_variant_on_the_page_is_tested(page):
    games = {name for name, value in vars(page).items() if isinstance(value, hexwar.Game)}
    assert games == {"salerno", "generous", *VARIANTS}  # The page itself asserts the bonus.


def test_an_added_modifier_counts_where_it_says(page):
    assert fight(page.boggy, 3, "marsh").terms["H1"] == -1
    assert "H1" not in fight(page.boggy, 3).terms
    assert "H1" not in fight(page.salerno, 3, "marsh").terms


def test_a_replaced_modifier_counts_in_the_place_of_the_old(page):
    wet = next(name for name, box in page.salerno.charts.weather.items() if box.sky == "rain")
    # 6 against 3 is 2:1, and 3:1 for the elite troops.
    assert "2:1" in fight(page.salerno, 3, weather=wet).text
    assert "1:1" in fight(page.stormy, 3, weather=wet).text


def test_a_removed_modifier_no_longer_counts(page):
    assert "3:1" in fight(page.salerno, 3).text
    assert "2:1" in fight(page.no_elites, 3).text


def test_an_added_cost_rule_forbids_a_step(page):
    def before_a_marsh(game, **hexsides):
        return field(game, "german movement", {TANK: "0303"}, {"0304": "marsh"}, hexsides)

    assert before_a_marsh(page.salerno).reach(TANK)["0304"] == 4
    assert_refused(before_a_marsh(page.soft), f"select {TANK}, step 0304", rule="H3")
    assert before_a_marsh(page.soft, minor_road="0303/0304").reach(TANK)["0304"] == Fraction(1, 2)


def test_a_removed_cost_rule_no_longer_applies(page):
    def cost(game):
        road = {"major_road": "0303/0304"}
        return field(game, "german movement", {TANK: "0303"}, hexsides=road).reach(TANK)["0304"]

    assert (cost(page.salerno), cost(page.slow)) == (Fraction(1, 3), 1)


def test_a_replaced_table_gives_the_result(page):
    assert "EX" in fight(page.salerno, 1).text
    assert "DR2" in fight(page.gentle, 1).text


def next_turn(game):
    state = field(game, "allied supply", {TANK: "0303"})
    assert state.turn == 3
    return state


def test_an_added_phase_is_played(page):
    assert next_turn(page.salerno).supply_points.get("allied", 0) == 0
    assert next_turn(page.convoys).supply_points["allied"] == 1


def test_a_removed_phase_is_not_played(page):
    assert next_turn(page.salerno).phase == "weather"
    assert next_turn(page.becalmed).side == "german"


def test_a_variant_pickles_and_opens_only_with_its_game(variant, page, tmp_path):
    match, rng = hexwar.Match(variant.start("tournament"), seed=1), Random(1)
    for _ in range(20):
        match.apply(rng.choice(match.state.actions()))
    copy = pickle.loads(pickle.dumps(match.state))
    assert copy == match.state
    for part in ("modifiers", "cost_rules", "tables", "sequence"):
        assert getattr(copy.game, part).names == getattr(variant, part).names
    assert copy.game.tables[0].chart.cells == variant.tables[0].chart.cells

    match.save(path := tmp_path / "game.jsonl")
    assert hexwar.Match.open(path, variant).state == match.state
    for wrong in (None, page.salerno):
        with pytest.raises(hexwar.RecordError, match=variant.variant_name):
            hexwar.Match.open(path, wrong)


@pytest.fixture(scope="module")
def brief_salerno(tmp_path_factory):
    """The kit plays the shortest scenario to its end, so this pack adds one of a single turn."""
    pack = tmp_path_factory.mktemp("pack")
    (pack / "scenarios").mkdir()
    (pack / "scenarios/brief.toml").write_text('extends = "avalanche"\nlast_turn = 1\n')
    return hexwar.load("salerno", pack=pack)


@pytest.fixture
def little_effort():
    usual = settings.get_current_profile_name()
    settings.register_profile("little", settings(), max_examples=2, stateful_step_count=10)
    settings.load_profile("little")
    yield
    settings.load_profile(usual)


@pytest.mark.usefixtures("little_effort")
def test_a_variant_passes_the_kit(variant, brief_salerno, tmp_path):
    game = brief_salerno.variant(variant.variant_name, **variant.house_rules)
    kit = type("Kit", (Conformance,), {"game": game, "records": tmp_path})()
    kit.test_generated_positions()
    kit.test_scenario_openings()
    kit.test_games_end()
