"""What the game's figures, marks and weather mean, for a player."""

COUNTERS = {
    "4-5-6": "attack, defense and movement allowance",
    "?-6": "untried: nobody knows its strengths until it is revealed",
    "deployed": "a gun in position, which shows barrage, protective fire, and range or AT",
    "reserve": "held back for reserve movement, with no zone of control (8.2)",
    "oos": "out of supply (6.1.4)",
    "depleted": "a headquarters that is depleted (15.4.3)",
    "garrison": "waits for the turn on which it is released (18.2.3)",
}
MAP = {
    "Allied": "a place that the Allies control",
    "Axis": "a place that the Axis controls",
    "building": "a strongpoint is being built (14.3)",
    "artillery": "the target of a gun's fire (10.1)",
    "interdiction": "aircraft hinder movement here (11.2)",
}
WEATHER = {
    "dry": "units move as usual, and aircraft are likeliest to arrive (5.1.3)",
    "cloudy": "aircraft are less likely to arrive (5.1.4)",
    "rain": "rain slows movement, closes fords, and hinders aircraft and mobile attacks (5.1.5)",
}
