"""What the game's figures, marks and weather mean, for a player."""

COUNTERS = {
    "4-5-6 E7": "attack, defense and movement allowance; E is the efficiency, used in checks",
    "(2)-1-5 R3": "artillery: support, defense and movement allowance; R is the range",
    "?-?-0": "untried: nobody knows its strengths until it is revealed (14.1)",
    "oos": "out of supply: it attacks and moves at half, and is less efficient (5.2.3)",
    "dis": "disrupted for this turn: as if out of supply, and with no zone of control (11.3.2)",
    "fired": "artillery that has given support in this phase (10.1.7)",
}
MAP = {
    "Allied": "an objective or a port that the Allies control",
    "damage": "how far a port has been demolished (5.5.7)",
    "landing": "leads from an invasion hex to the coast that its units land on (13.2)",
    "coast_defence": "a site for a coast defence unit (14.1.4)",
    "husky_1": "an invasion hex of the first plan, against Palermo and Catania (13.1)",
    "husky_2": "an invasion hex of the landing as it was made, from Licata to Siracusa (13.1)",
    **dict.fromkeys(("baytown", "buttress", "goblet"), "an invasion hex of a plan in Calabria"),
}
WEATHER = {
    "dry": "the ground is firm, so units move and trace supply as usual",
    "mud": "movement is slower, supply routes are shorter, and air support is less sure (7.4)",
    "storm": "less air and naval support and shipping; no invasion, raid or jump (3.7.2)",
}
