"""The words that a game's files may use: its own names, and colours."""

import re
from unicodedata import normalize

_NAME = re.compile(r"[^\W_]+(?:[ _-][^\W_]+)*")
_COLOUR = re.compile(r"#?([0-9a-fA-F]{6})")
_LONGEST_NAME = 40


def name(text: str) -> str:
    """Return the name of a game, a side, a class or a terrain as one word in lower case."""
    text = normalize("NFKC", text)
    word = f"_{text}".replace(" ", "_").replace("-", "_")
    if not (_NAME.fullmatch(text) and word.isidentifier()) or len(text) > _LONGEST_NAME:
        raise ValueError(f"expected a short name of letters, digits and hyphens, not {text!r}")
    return text.lower().replace(" ", "-")


def colour(text: str) -> str:
    """Return a colour as a picture needs it."""
    if not (found := _COLOUR.fullmatch(text)):
        raise ValueError(f"expected a colour such as #8fbf6f, not {text!r}")
    return f"#{found[1].lower()}"
