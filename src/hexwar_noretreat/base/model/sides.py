"""The sides, their nations, and the commands that players run."""

ALLIED, GERMAN = "allied", "german"
US, BRITISH, ITALIAN = "us", "british", "italian"
NATIONS = {ALLIED: (US, BRITISH), US: (US,), BRITISH: (BRITISH,), GERMAN: (GERMAN,)}
"""The nations whose markers each command holds. A command is what one player runs."""


def side_of(command: str) -> str:
    """The side to which a command belongs."""
    return GERMAN if command == GERMAN else ALLIED
