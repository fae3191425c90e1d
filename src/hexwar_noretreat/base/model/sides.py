"""The sides, their nations, and the commands that players run."""

from typing import Annotated

from hexwar.packs.declared import Named

ALLIED, GERMAN = "allied", "german"
US, BRITISH, ITALIAN = "us", "british", "italian"
NATIONS = {ALLIED: (US, BRITISH), US: (US,), BRITISH: (BRITISH,), GERMAN: (GERMAN,)}
"""The nations whose markers each command holds. A command is what one player runs."""
CommandName = Annotated[str, Named("command", among=NATIONS)]
NationName = Annotated[str, Named("nation", among=(US, BRITISH, GERMAN))]


def side_of(command: str) -> str:
    """The side to which a command belongs."""
    return GERMAN if command == GERMAN else ALLIED
