"""hexwar's pytest plugin: the `rule` marker, and the hypothesis profiles `quick` and `thorough`.

pytest imports it in every project that has hexwar installed, so it stands outside that package.
"""

import sys
from typing import Any

import pytest

_PROFILES: dict[str, dict[str, Any]] = {
    "quick": {"max_examples": 40, "derandomize": True},
    "thorough": {"max_examples": 400, "derandomize": False, "stateful_step_count": 100},
}


@pytest.hookimpl(tryfirst=True)  # Before hypothesis's own plugin loads a profile.
def pytest_configure(config: pytest.Config) -> None:
    """Register the marker, and the profiles if the project uses hypothesis."""
    config.addinivalue_line("markers", "rule(*numbers): the rules that a test holds its game to")
    if sys.modules.get("hypothesis") or config.getoption("--hypothesis-profile", None):
        register_profiles()


def register_profiles() -> None:
    """Register each of the profiles, unless the project has one of that name."""
    from hypothesis import HealthCheck, settings
    from hypothesis.errors import InvalidArgument

    untimed = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
    for name, values in _PROFILES.items():
        try:
            settings.get_profile(name)
        except InvalidArgument:
            settings.register_profile(name, untimed, **values)
