from tests.core.conftest import install

__all__ = ["install"]
