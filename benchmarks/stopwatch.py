"""An httpx transport that times each call under its operation in the OpenAPI document."""

import re
import time
from collections import defaultdict
from statistics import median

import httpx

from api.client import Json

_REPEATS = 2


class Stopwatch(httpx.HTTPTransport):
    """Reads and dry runs are made three times, and so are commands, with an undo between."""

    def __init__(self, document: Json) -> None:
        super().__init__()
        self._routes = [
            (method.upper(), re.compile(re.sub(r"{\w+}", "[0-9a-g]{4,32}", path)), operation["operationId"])
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
            if "{command}" not in path
        ]
        self._seconds: dict[str, dict[str, list[float]]] = {
            name: defaultdict(list) for *_, name in self._routes
        }

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        journey, is_command, _ = request.url.path.partition("/commands/")
        is_safe = request.method == "GET" or request.url.path.endswith(("/dry-run", "/odds", "/forecast"))
        for _ in range(_REPEATS if is_command or is_safe else 0):
            rehearsal = self._timed(request)
            rehearsal.close()
            if is_command and rehearsal.is_success:
                self._undo(request, journey)
        return self._timed(request)

    def slowest_ms(self) -> dict[str, float]:
        """For each operation, the median at the URL where it was slowest."""
        if missing := [name for name, urls in self._seconds.items() if not urls]:
            raise RuntimeError(f"No tour calls {', '.join(missing)}, so they cannot be timed.")
        return {name: max(map(median, urls.values())) * 1_000 for name, urls in self._seconds.items()}

    def _timed(self, request: httpx.Request) -> httpx.Response:
        """To the end of the reply, or to a stream's opening."""
        started = time.perf_counter()
        response = super().handle_request(request)
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            response.read()
        seconds = time.perf_counter() - started
        for method, path, name in self._routes:
            if response.is_success and method == request.method and path.fullmatch(request.url.path):
                self._seconds[name][str(request.url)].append(seconds)
        return response

    def _undo(self, command: httpx.Request, journey: str) -> None:
        """A player cannot undo, so this relies on the tours sending commands as the GM."""
        headers = {"Authorization": command.headers["Authorization"]}
        undo = httpx.Request("POST", command.url.copy_with(path=f"{journey}/undo"), headers=headers, json={})
        response = super().handle_request(undo)
        response.request = undo
        response.read()
        response.raise_for_status()
