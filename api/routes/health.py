"""Whether the service is alive, and whether it can work."""

from typing import Literal

from litestar import Controller

from api.routes.http.handlers import get
from api.routes.http.requests import Request
from domain.values import Value


class Health(Value):
    """All is well."""

    status: Literal["ok"] = "ok"


class HealthController(Controller):
    path = "/health"
    tags = ["Service"]
    opt = {"about": "For whoever runs it.", "exclude_from_auth": True}

    @get("/live")
    async def check_live(self) -> Health:
        """Check that the process answers.

        It does not ask the database, so a restart is the right cure when this fails.
        """
        return Health()

    @get("/ready", opt={"errors": [503]})
    async def check_ready(self, request: Request) -> Health:
        """Check that the service can work.

        It asks the database every time, and is 503 while that is away, read-only or out of space.
        """
        await request.services.readiness.require()
        return Health()
