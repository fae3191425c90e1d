"""`hexwar threats`, and `hexwar attacks` for a whole phase."""

from fractions import Fraction
from typing import Annotated

import typer

from hexwar import analysis
from hexwar.analysis.measures import AnyState
from hexwar.cli.arguments import AsJson
from hexwar.cli.basis import Basis
from hexwar.cli.output import counted, say
from hexwar.cli.situation import answer_in_json, question
from hexwar.combat import Odds


@question
def threats(
    state: AnyState,
    side: Annotated[str, typer.Argument(metavar="SIDE", help="The side that is in danger.")],
    as_json: AsJson = False,
) -> None:
    """List where the enemy can hit a side in its next turn."""
    found = analysis.threats(state, side)
    if as_json:
        plain = {hex: _plain_threat(threat) for hex, threat in found.items()}
        answer_in_json(state, side=side, threats=plain)
        return
    say(f"{counted(len(found), 'threat')} to {side} in the enemy's next turn.")
    for threat in found.values():
        _say_threat(threat)
    assumed = dict.fromkeys(text for threat in found.values() for text in threat.assumes)
    say("Assumed:" if assumed else "", *(f"  {text}" for text in assumed))
    say(Basis(state).note)


def say_best_attacks(state: AnyState, *, as_json: bool) -> None:
    """Print a phase's best attacks, in order."""
    plan = analysis.best_attacks(state)
    if as_json:
        attacks = [_plain_attack(attack) for attack in plan]
        answer_in_json(
            state, attacks=attacks, gain=str(plan.gain), exact=plan.exact, proved=plan.proved
        )
        return
    if not plan:
        say(f"No attack that can be declared now, in the {state.phase} phase, was found to pay.")
    for n, attack in enumerate(plan, 1):
        say(f"{n}. {attack.hex}, by {_force(attack.attackers, attack.support)}: {attack.odds}")
        say(*explained(attack.odds), f"  expected gain {float(attack.gain):+.2f}")
    if plan:
        about = "" if plan.exact else "about "
        verdict = "proved best" if plan.proved else "the best found, and is not proved best"
        say(f"Expected gain in all: {about}{float(plan.gain):+.2f} steps. This plan is {verdict}.")
    say(Basis(state).note)


def explained(odds: Odds) -> list[str]:
    """Return the indented lines of an attack's trace and results."""
    results = ", ".join(f"{code} {chance}" for code, chance in odds.outcomes.items())
    return [f"  {line}" for line in (*odds.trace, results)]


def plain_odds(odds: Odds) -> dict[str, object]:
    """Return an attack's odds as data for JSON."""
    return {
        "attack": odds.attack,
        "defense": odds.defense,
        "ratio": str(odds.ratio),
        "drm": odds.drm,
        "outcomes": {code: str(chance) for code, chance in odds.outcomes.items()},
        "trace": [term._asdict() for term in odds.trace],
    }


def _say_threat(threat: analysis.Threat) -> None:
    if not threat.odds:
        say(f"{threat.hex}: empty, and {threat.attackers[0]} can walk in")
        return
    about = "about " if threat.losses.samples else ""
    say(
        f"{threat.hex}: {about}{_percent(threat.chance)} to lose the hex, and "
        f"{float(threat.losses.mean()):.2f} steps on average, {max(threat.losses)} at worst",
        f"  {', '.join(f'{id} to {to}' for id, to in threat.moves.items()) or 'nobody need move'}",
        f"  {_force(threat.attackers, threat.support)}: {threat.odds}",
        *explained(threat.odds),
    )


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


def _force(attackers: tuple[str, ...], support: tuple[str, ...]) -> str:
    return ", ".join(attackers) + (f", supported by {', '.join(support)}" if support else "")


def _plain_threat(threat: analysis.Threat) -> dict[str, object]:
    return {
        "moves": dict(threat.moves),
        "attackers": threat.attackers,
        "support": threat.support,
        "odds": threat.odds and plain_odds(threat.odds),
        "chance": str(threat.chance),
        "losses": {steps: str(chance) for steps, chance in threat.losses.items()},
        "samples": threat.losses.samples,
        "script": list(map(str, threat.script)),
        "assumes": threat.assumes,
    }


def _plain_attack(attack: analysis.PlannedAttack) -> dict[str, object]:
    return {
        "hex": attack.hex,
        "attackers": attack.attackers,
        "support": attack.support,
        **plain_odds(attack.odds),
        "gain": str(attack.gain),
        "script": list(map(str, attack.script)),
    }
