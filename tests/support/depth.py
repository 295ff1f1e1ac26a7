"""How much of a test a plain run takes. `--thorough` takes all of it."""

import pytest


def first(count, variants):
    """Parameters of which a plain run tries only so many."""
    return [
        pytest.param(variant, marks=[pytest.mark.thorough] * (index >= count))
        for index, variant in enumerate(variants)
    ]
