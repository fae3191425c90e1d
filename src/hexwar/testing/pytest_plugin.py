"""The pytest plugin, for a project that loads it by this name."""

from pytest_hexwar import pytest_configure as pytest_configure
