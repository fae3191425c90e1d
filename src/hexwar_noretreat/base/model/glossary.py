"""What the game's figures, marks and weather mean, for a player."""

GLOSSARY = {
    "counters": {
        "4-6": "strength and movement allowance",
        "?-6": "untried: nobody knows its strength until it is revealed (R21.2)",
        "oos": "out of supply (R12.2)",
        "lent": "under the other Allied player's command for this turn (PB5.8)",
    },
    "map": {
        "Allied": "a place that the Allies control",
        "target": "the hex under attack",
        "counterblow": "the enemy will have to attack this hex (R14.8)",
        "Shock!": "a marker that strengthens this attack (R14.6.2)",
    },
    "weather": {
        "clear": "Allied attacks within full air range gain a column (R2.13)",
        "rain": "the Allies have no air support in combat (R2.13)",
        "mud": "every attack loses a column, and roads give no extra speed (R24.2)",
    },
}
