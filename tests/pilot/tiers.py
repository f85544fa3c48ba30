"""Markers that put a test, or one of its cases, into another tier than that of its folder."""

import pytest

quick = pytest.mark.quick
slow = pytest.mark.slow
thorough = pytest.mark.thorough


def thorough_case(*values, **options):
    """A case that only `make test-all` runs."""
    return pytest.param(*values, marks=thorough, **options)
