"""Orders as a player writes them, by seat, with no free look at a die."""

from random import Random

import pytest

import hexwar
from hexwar import CHANCE, IllegalAction, Match, RandomBot, UndoError, UnknownName
from hexwar.analysis.combat_walk import halted
from hexwar.engine import PhaseKind, Role
from hexwar.testing import play
from hexwar.testing.exploring import eager_action
from tests.core.toy import Toy

SALERNO = hexwar.load("salerno")
TOY = Toy()
PANZERS = ["GE-I64", "GE-II64", "GE-IIa2"]
UNITS = {"US-143": "2911", "GE-I64": "3011", "GE-II64": "3011", "GE-IIa2": "3012"}
ATTACK = "attack 2911 with GE-I64, GE-II64 and GE-IIa2"


def german(phase, seed=1, air=False, **keywords):
    markers = {"ready": ["us-air"] if air else []}
    state = SALERNO.position(turn=3, phase=f"german {phase}", markers=markers, units=UNITS)
    return Match(state, seed, **keywords)


def moving():
    units = {"US-143": "2505", "GE-I64": "3011", "GE-II64": "3011", "GE-IIa2": "3012"}
    return Match(SALERNO.position(turn=3, phase="german movement", units=units), 1)


def awaiting_air_support():
    match = german("combat", air=True)
    match.attack("2911", PANZERS, seat="german")
    assert match.state.player == "allied"
    return match


def played(match):
    return [str(moment.action) for moment in match.history]


@pytest.mark.parametrize(
    "call",
    [
        lambda match, seat: match.apply("pass", seat=seat),
        lambda match, seat: match.script(["pass"], seat=seat),
        lambda match, seat: match.orders("pass", seat=seat),
        lambda match, seat: match.move("GE-I64", "3012", seat=seat),
        lambda match, seat: match.attack("2911", PANZERS, seat=seat),
    ],
)
def test_the_germans_cannot_decline_the_allies_air_support(call):
    match = awaiting_air_support()
    before = match.history
    with pytest.raises(IllegalAction, match="allied must act now, not german"):
        call(match, "german")
    with pytest.raises(UnknownName, match="did you mean 'allied'"):
        call(match, "alied")
    assert match.history == before


def test_a_script_cannot_run_on_into_another_seats_decision():
    match = german("combat", air=True)
    with pytest.raises(IllegalAction, match="allied must act now"):
        match.script([*match.state.attack_script("2911", PANZERS), "pass"], seat="german")
    assert not match.history


def test_a_seat_cannot_enter_the_die():
    match = german("combat", auto_roll=False)
    report = match.orders(f"{ATTACK}\nroll 6", seat="german")
    assert (report.player, report.left, report.mistake) == (CHANCE, "roll 6", None)
    with pytest.raises(IllegalAction, match="chance must act now"):
        match.apply("roll 6", seat="german")
    assert match.apply("roll 6", seat=CHANCE)


def test_orders_with_no_seat_may_enter_the_die():
    match = german("combat", auto_roll=False)
    assert not match.orders(f"{ATTACK}\nROLL 6").left
    assert played(match)[-1] == "roll 6"


def test_a_seat_is_told_only_what_it_may_know():
    state = hexwar.load("noretreat").start("husky")
    match, rng, kept = Match(state, 1), Random(1), 0
    while not kept:
        seat, before = match.state.player, len(match.history)
        events = match.apply(eager_action(match.state, rng), seat=seat)
        assert all(event.known_to(seat) for event in events)
        kept = sum(len(each.state.events) for each in match.history[before:]) - len(events)


@pytest.mark.parametrize(
    "text",
    [
        "GE-I64 to 3013",
        "move ge-i64 3013",
        "MOVE I/64 PG TO 3013.",
        "i/64 pg moves from 3011 to 3013  # out of the way",
        "\ufeff# Turn 3\r\n\r\n  1. ge\u2011i64\u00a0\u2192 3013\r\n",
        "- GE-I64 -> 3012 -> 3013",
        "GE-I64 3011-3012-3013",
        "GE-I64 to 3013 via 3012",
        "GE-I64 via 3012 to hex 3013",
        "Select ge-i64; move to 3013",
        "select I/64 PG, move 3013",
    ],
)
def test_a_move_as_people_write_it(text):
    match = moving()
    report = match.orders(text, seat="german")
    assert (report.mistake, report.left) == (None, "")
    assert match.state.unit("GE-I64").hex == "3013"
    assert [event.data["to"] for event in report.events][-1] == "3013"
    assert "end" in map(str, match.state.actions())


@pytest.mark.parametrize("units", ["GE-I64, GE-II64", "I/64 PG and II/64 PG", "ge-i64 + ge-ii64"])
def test_a_stack_moves_on_one_line(units):
    match = moving()
    assert not match.orders(f"{units} to 3013").left
    assert [unit.id for unit in match.state.units.at("3013")] == ["GE-I64", "GE-II64"]


@pytest.mark.parametrize("text", [ATTACK, "i/64 pg, ii/64 pg, ge-iia2 attack 2911"])
def test_an_attack_on_one_line(text):
    match, twin = german("combat"), german("combat")
    assert match.orders(text, seat="german").events == twin.attack("2911", PANZERS)
    assert match.history == twin.history


def test_an_attack_takes_the_games_own_choices():
    units = {"BR-167": "2913", "GE-II79": "2914", "GE-I79": "2914", "GE-16Art": "3213"}
    state = SALERNO.position(turn=4, phase="german combat", units=units)
    match = Match(state, 1, auto_roll=False)
    assert not match.orders("attack 2913 with ge-ii79 ge-i79, support ge-16art").left
    assert "support GE-16Art" in played(match)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("GE-I64 to 3014", "has moved"),
        ("GE-II46 to 3013", "unknown order or unit 'ge-ii46'; did you mean"),
        ("GE-II64, GE-IIb2x to 3013", "unknown unit 'ge-iib2x'"),
        ("GE-II64 to 9999", "unknown hex '9999'"),
        ("GE-II64 from 3012 to 3013", "GE-II64 is in 3011, not in 3012"),
        ("GE-II64 to", "ends where a hex should follow"),
        ("select GE-II64 quickly", "cannot read 'quickly'"),
        ("end combat", "this is the german movement phase"),
        (",", "unknown order or unit"),
    ],
)
def test_orders_stop_at_the_first_mistake(order, reason):
    match = moving()
    report = match.orders(f"GE-I64 to 3013\n\n{order}\nend  # at last", seat="german")
    assert report.mistake[:2] == (3, order)
    assert reason in report.mistake.reason
    assert report.mistake.rule in {entry.rule for entry in SALERNO.ledger}
    assert report.left == f"{order}\nend"
    assert played(match) == ["select GE-I64", "move 3013"]
    assert f"line 3, {order!r}" in str(report)


def test_namesakes_must_be_told_apart():
    twin = {"at": "3012", "like": "GE-I64"}
    state = SALERNO.position(turn=3, phase="german movement", units={"GE-I64": "3011", "T": twin})
    report = Match(state, 1).orders("I/64 PG to 3013")
    assert "could be GE-I64 or T" in report.mistake.reason


def test_orders_stop_where_another_seat_must_decide():
    match = german("combat", air=True)
    report = match.orders(f"{ATTACK}\npass\nend", seat="german")
    assert (report.mistake, report.player, report.left) == (None, "allied", "pass\nend")
    assert str(report) == "Waiting for allied.\nNot carried out:\n  pass\n  end"


def test_an_action_may_be_given_by_its_label():
    match = awaiting_air_support()
    actions = match.state.view("allied").to_plain()["actions"]
    (label,) = (each["label"] for each in actions if each["action"] == "pass")
    assert not match.orders(label, seat="allied").left
    assert "pass" in played(match)


def test_ending_a_phase_that_had_nothing_to_do_ends_no_other():
    match, twin = moving(), moving()
    assert not match.orders("end movement\nend the combat phase", seat="german").left
    twin.apply("end")
    assert match.history == twin.history


def test_end_turn_ends_each_phase_that_is_left():
    match = german("movement")
    assert not match.orders("end turn", seat="german").left
    assert played(match)[:2] == ["end", "end"]
    assert match.state.side == "allied"


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_slip_after_an_attack_keeps_the_roll(seed):
    fair, scripted, ordered = (german("combat", seed) for _ in range(3))
    fair.attack("2911", PANZERS)
    with pytest.raises(IllegalAction):
        scripted.script([*scripted.state.attack_script("2911", PANZERS), "edn"])
    assert ordered.orders(f"{ATTACK}\nedn").left == "edn"
    assert scripted.history == ordered.history == fair.history


def test_a_slip_after_a_reveal_keeps_the_reveal():
    match = Match(play(TOY.start("raid"), "draw bluff, choose dig, end"), auto_roll=False)
    with pytest.raises(IllegalAction):
        match.script([*match.state.attack_script("0303", "foot"), "edn"])
    assert match.state.shown


def test_a_die_that_the_script_itself_gives_is_taken_back():
    match = german("combat", auto_roll=False)
    with pytest.raises(IllegalAction):
        match.script([*match.state.attack_script("2911", PANZERS), "roll 1", "edn"])
    assert not match.history


def test_a_delegate_decides_in_the_enemys_turn():
    match = awaiting_air_support()
    events = match.delegate("allied", lambda view: view.actions()[-1])
    assert "combat" in [event.kind for event in events]
    with pytest.raises(UndoError):
        match.undo()
    match.undo(force=True)
    assert match.state.player == "german"


def test_a_policy_may_weigh_its_choices_or_leave_one_to_the_seat():
    match = awaiting_air_support()
    assert not match.delegate("allied", lambda view: None)
    weights = {"support us-air": 0, "pass": 1}
    match.delegate("allied", lambda view: weights if view.known.step.rule == "9.4" else None)
    assert ("allied", "pass") in [(each.player, str(each.action)) for each in match.history]


def test_a_seat_can_take_its_decisions_back():
    match = german("combat", air=True)
    match.delegate("allied", RandomBot(1))
    match.delegate("allied", None)
    assert match.orders(ATTACK).player == "allied"


def test_a_bad_delegate_is_refused():
    match = awaiting_air_support()
    with pytest.raises(hexwar.WrongType):
        match.delegate("allied", RandomBot)
    with pytest.raises(hexwar.UsageError, match="the delegate of allied"):
        match.delegate("allied", lambda view: "end")


@pytest.mark.parametrize("name", ["salerno", "kasserine", "sicily"])
def test_with_delegates_a_seat_is_asked_only_in_its_own_turn(name):
    game = hexwar.load(name)
    match, rng, asked = Match(game.start(game.scenarios[0]), 1), Random(1), []
    for seat in match.state.seats:
        match.delegate(seat, RandomBot(1))
    while not (state := match.state).result and len(asked) < 150:
        assert state.side in ("", state.player)
        assert state.phase_kind is not PhaseKind.REACTION
        asked.append(match.apply(eager_action(state, rng), seat=state.player))
    assert len([each for each in match.history if each.player != CHANCE]) > len(asked)


@pytest.mark.parametrize("name", hexwar.games())
def test_every_game_takes_moves_and_attacks_by_name_in_any_case(name):
    game = hexwar.load(name)
    match, rng, tried = Match(game.start(game.scenarios[0]), 1), Random(1), set()
    while len(tried) < 2 and not (state := match.state).result:
        action = eager_action(state, rng)
        order, check = f"{action}".swapcase(), None
        if action.verb == "select" and (ends := targets(state.apply(action), "move")):
            order, check = f"{action.target} to {ends[0]}".swapcase(), "move"
        elif (
            action.verb == "attack"
            and state.units.at(action.target)
            and (legal := hexwar.analysis.attacks(state, action.target).legal)
        ):
            attackers = ", ".join(legal[0].attackers)
            order, check = f"attack {action.target} with {attackers}".lower(), "attack"
        report = match.orders(order, seat=state.player)
        if check != "attack":
            assert not report.mistake
        elif report.mistake:  # This one needs support.
            match.apply(action)
            continue
        if check == "move":
            assert match.state.unit(action.target).place != state.unit(action.target).place
        tried |= {check} - {None}
    assert tried == {"move", "attack"}


def targets(state, verb):
    return [action.target for action in state.actions() if action.verb == verb]


@pytest.mark.parametrize("name", hexwar.games())
def test_an_advance_is_ordered_in_one_line(name):
    game, rng = hexwar.load(name), Random(2)
    state = game.start(game.scenarios[0])
    for _ in range(5_000):
        chosen = [action for action in state.actions() if action.verb == "select"]
        if chosen and state.step.role is Role.COMBAT:
            selected = state.apply(chosen[0], until=halted)
            if ways := [action.target for action in selected.actions() if action.verb == "advance"]:
                break
        state = state.apply(eager_action(state, rng))
        state = game.start(game.scenarios[0]) if state.result else state
    else:
        pytest.fail("no advance was offered")
    match = Match(state, 1)
    report = match.orders(f"advance {chosen[0].target} to {ways[0]}", seat=state.player)
    assert report.mistake is None
    assert match.state.unit(chosen[0].target).hex == ways[0]
