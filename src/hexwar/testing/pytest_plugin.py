"""The pytest plugin: the `rule` marker, and the hypothesis profiles `quick` and `thorough`."""

from importlib.util import find_spec

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    """Register the marker, and the profiles before hypothesis's own plugin loads one."""
    config.addinivalue_line("markers", "rule(*numbers): the rules that a test holds its game to")
    if find_spec("hypothesis"):
        from hypothesis import HealthCheck, settings

        untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
        settings.register_profile("quick", untimed, max_examples=40, derandomize=True)
        settings.register_profile(
            "thorough", untimed, max_examples=400, derandomize=False, stateful_step_count=100
        )
