import resource
from contextlib import ExitStack

import pytest

from tests.support.services import Service
from tests.support.sockets import Wire


@pytest.fixture(scope="package")
def impatient(service):
    """A second instance on the same database, which waits a second for a client."""
    with Service(service.database_url, client_timeout_seconds=1) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def dial():
    """Opens connections that last until the test ends."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as opened:
        yield lambda service, data=b"": opened.enter_context(Wire(service.port, data))
