"""What the admin sees of the whole service."""

from litestar import Controller, Response

from api.routes.http.guards import ADMIN
from api.routes.http.handlers import get
from api.routes.http.metrics import exposition


class AdminController(Controller):
    guards = [ADMIN]
    tags = ["Admin"]
    opt = {"about": "The admin lists, exports and erases campaigns, and plays in none without a token."}

    @get("/metrics", media_type="text/plain")
    async def get_metrics(self) -> Response[bytes]:
        """Read the Prometheus metrics.

        They cover all the workers of the instance that answers, so scrape each instance.
        """
        return Response(exposition(), media_type="text/plain; version=0.0.4")
