"""What the game's figures, marks, weather and results mean, for a player."""

from hexwar_salerno.model.tables import EFFECTS, Effect


def _meaning(effect: Effect) -> str:
    """10.1: a result in words."""
    losers = {
        (True, True): "each side loses a step",
        (True, False): "the attacker loses a step",
        (False, True): "the defender loses a step",
    }
    loss = losers.get((effect.attacker_loss, effect.defender_loss), "")
    parts = (
        f"{loss} that the enemy picks" if effect.enemy_picks else loss,
        f"the defender retreats {effect.retreat} hexes" if effect.retreat else "",
    )
    return ", and ".join(filter(None, parts)) or "the defender is disrupted"


GLOSSARY = {
    "counters": {
        "4-5-3": "attack, defense and movement allowance",
        "S-(1)-5": "an artillery support unit, with its defense and movement allowance",
        "0-?-0": "a garrison, which rolls for its strength in each combat (19.3)",
        "dis": "disrupted (13.2)",
        "rout": "in full retreat",
        "oos": "out of supply (16.4)",
        "iso": "isolated (16.5)",
        "½": "half effective: it attacks at half strength (5.7)",
        "truck": "rides in trucks, and counts as mechanized (5.8)",
        "repl": "has just taken a replacement, so it moves little and may not attack (20.4)",
        "fired": "artillery that has given its support",
    },
    "map": {
        "Allied": "a port, a city or an objective that the Allies control (16.3.4)",
        "city battle": "the defenders have held this city, and the fight goes on (11.6)",
        "auto DS": "the defenders are overwhelmed, with no roll (8.7)",
    },
    "weather": {"rain": "rain slows vehicles, and shifts each attack a column down (22.4)"},
    "results": {code: _meaning(effect) for code, effect in EFFECTS.items()},
}
