"""The tours, with each successful call noted under its operation."""

import re

import httpx

from api.client import Client
from tests.support.application import OPERATIONS
from tests.tours import run_tours


def _pattern(parameter):
    return f"(?P<{parameter[1]}>{'[0-9a-g]{20,32}' if parameter[1].endswith('_id') else '[^/]+'})"


_PATHS = [(each, re.compile(re.sub(r"{(\w+)}", _pattern, each.path))) for each in OPERATIONS]


def record_tours(service):
    """The campaign's GM, and by operation id the first reply and that call's path parameters."""
    calls = {}

    def note(response):
        for operation, path in _PATHS:
            match = path.fullmatch(response.request.url.path)
            if match and operation.method == response.request.method and response.is_success:
                calls.setdefault(operation.id, (response, match.groupdict()))

    with httpx.Client(
        base_url=service.url, timeout=60, trust_env=False, event_hooks={"response": [note]}
    ) as http:
        admin = Client(http, service.admin.token)
        gm = admin.create_campaign("Over the Fells")
        run_tours(gm, admin)
    return Client(service.http, gm.token, gm.base), calls
