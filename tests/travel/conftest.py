import pytest

from tests.world.realm import make_realm


@pytest.fixture
def realm(gm):
    return make_realm(gm)
