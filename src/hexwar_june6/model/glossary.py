"""What the game's figures, marks, weather and results mean, for a player."""

_WHO = {  # 13.71
    "A": "every unit",
    "B": "every unit but the one with the best cohesion",
    "C": "every unit but the one with the worst cohesion",
    "D": "the unit with the best cohesion",
    "E": "the unit with the worst cohesion",
    "F": "any one unit",
}
_HARM = {"Dis1": "takes a disorder", "Dis2": "takes two disorders", "Red": "loses a step"}

GLOSSARY = {
    "counters": {
        "4-6-8": "strength, cohesion and movement allowance; a strength in brackets only defends",
        "D1": "one level of disorder (13.1)",
        "D2": "two levels of disorder (13.1)",
        "pin": "pinned (8.22)",
        "scat": "scattered (8.22)",
        "iso": "isolated (22.2)",
        "RE": "at reduced efficiency (7.4)",
        "fired": "artillery that has fired, until it reloads (3.83)",
    },
    "map": {
        "Allied": "a place that the Allies control",
        "blown": "the bridge to the hex that it names is destroyed",
        "pontoon": "a pontoon bridge leads to the hex that it names",
        "attack": "an attack is declared on this hex",
    },
    "weather": {
        "clear": "clear skies; the weather sets the turn's air, naval and free operations (4.12)",
        "light": "light overcast (4.12)",
        "heavy": "heavy overcast (4.12)",
        "storm": "the worst weather for aircraft, ships and the Allied build-up (4.12)",
    },
    "results": {
        **{f"{c}-{h}": f"{who} {harm}" for c, who in _WHO.items() for h, harm in _HARM.items()},
        "Ret1": "retreat one hex",
        "Ret2": "retreat two hexes",
        "Adv": "may advance",
        "MustAdv": "must advance",
        "Brk": "breakthrough",
        "NE": "no effect",
    },
}
