import pytest
from hypothesis.internal.conjecture import providers

# Hypothesis mixes in the literals of whichever local modules have been imported, and has no setting
# against it. A seeded test would draw other examples alone, in a whole run, and against a wheel.
providers.is_local_module_file = lambda _: False


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Register a game through the entry point, as an installed distribution would."""

    def install(name, target):
        site = tmp_path / f"site-{name}"
        metadata = site / f"hexwar_{name}-1.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Name: hexwar-{name}\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[hexwar.games]\n{name} = {target}\n")
        monkeypatch.syspath_prepend(site)

    return install
