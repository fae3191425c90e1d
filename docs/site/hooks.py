"""Makes the site's own pages: the README as its home, and a reference page for each module."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from api_page import promised, sections
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

README = Path(__file__).parents[2] / "README.md"
SECTIONS, PROMISED = sections(), promised()
MODULES = [name for name in SECTIONS if name.startswith("hexwar") and SECTIONS[name]]


def on_config(config: MkDocsConfig) -> None:
    config.nav.append({"Modules": [{name: f"reference/{name}.md"} for name in MODULES]})


def on_files(files: Files, config: MkDocsConfig) -> None:
    home = README.read_text(encoding="utf-8").replace("](docs/", "](")
    files.append(File.generated(config, "index.md", content=home))
    homes: dict[str, str] = {}
    for module in MODULES:
        page = "\n\n".join(_reference(module, homes))
        files.append(File.generated(config, f"reference/{module}.md", content=page))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri == "api.md":
        for module in MODULES:
            linked = rf"\1 [`{module}`](reference/{module}.md)"
            markdown = re.sub(rf"^(#+) `{re.escape(module)}`$", linked, markdown, flags=re.M)
    return markdown.replace("../README.md", "index.md")


def _reference(module: str, homes: dict[str, str]) -> Iterator[str]:
    """Yield a module's page. A name that several modules offer is described in the first."""
    loaded = import_module(module)
    yield f"# {module}"
    yield loaded.__doc__ or ""
    for name in sorted(loaded.__all__, key=str.lower):
        thing = getattr(loaded, name)
        if inspect.ismodule(thing):
            continue
        # A function may have the name of the module that defines it, so give its whole path.
        defined = inspect.isclass(thing) or inspect.isroutine(thing)
        own = defined and thing.__name__ == name
        path = f"{thing.__module__}.{name}" if own else f"{module}.{name}"
        if homes.setdefault(path, module) == module:
            yield f"::: {path}\n    options:\n      members: {_members(name, thing)}"
        else:
            yield f"## `{name}`\n\nSee [`{homes[path]}.{name}`][{path}]."


def _members(name: str, thing: object) -> list[str]:
    """Return a class's promised members, under whichever module the page lists them."""
    members = set(SECTIONS.get(name, ()))
    for (module, cls), listed in PROMISED.items():
        if getattr(import_module(module), cls) is thing:
            members.update(listed)
    return sorted(members)
