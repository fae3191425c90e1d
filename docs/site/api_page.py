"""What docs/api.md promises. The site's reference and the tests both read it."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "api.md").read_text(encoding="utf-8")


def sections() -> dict[str, set[str]]:
    """Under each heading that is a name, the names in the first column of its tables."""
    found = {}
    for heading, body in re.findall(r"^#+ `([\w.]+)`\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S):
        cells = re.findall(r"^\| (`.*?) \|", body, re.M)
        found[heading] = {name for cell in cells for name in re.findall(r"`(\w+)[^`]*`", cell)}
    return found


def promised() -> dict[tuple[str, str], list[str]]:
    """The list of promised members, by module and class."""
    listing = PAGE.partition("\n## Promised members\n")[2].split("```")[1]
    found = {}
    for block in listing.split("\n\n"):
        module, *parts = re.split(r"(\w+):", block)
        for name, members in zip(parts[::2], parts[1::2], strict=True):
            found[module.strip(), name] = members.split()
    return found
