import gc
import signal

import pytest

from tests.support.listeners import Listener
from tests.support.scenes import set_scene
from tests.support.services import Service, new_database, postgres_for_tests


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="Try every form, bound and variant, and play longer."
    )


def pytest_configure():
    # A run started in the background ignores Ctrl-C, and so would the children that some tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker("thorough")])
        items[:] = [each for each in items if not each.get_closest_marker("thorough")]


def pytest_collection_finish():
    # As in the service: what has been imported lives for good, so the collector need not walk it.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def postgres():
    with postgres_for_tests() as url:
        yield url


@pytest.fixture
def database(postgres):
    """The URL of an empty database, for a test that needs a service of its own."""
    return new_database(postgres)


@pytest.fixture(scope="session")
def service(postgres):
    with Service(new_database(postgres)) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def gm(service):
    """The GM of a new campaign."""
    return service.admin.create_campaign("A campaign")


@pytest.fixture
def scene(gm):
    return set_scene(gm)


@pytest.fixture
def listener():
    with Listener() as running:
        yield running


@pytest.fixture(scope="session")
def thorough(request):
    return request.config.getoption("--thorough")
