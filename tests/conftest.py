import pytest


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
