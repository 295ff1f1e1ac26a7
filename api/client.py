"""A small blocking client of the HTTP API, for the demo and the tests."""

import time
from typing import Any

import httpx

Json = Any


class Rejection(Exception):
    """A problem reply."""

    def __init__(self, response: httpx.Response) -> None:
        is_problem = response.headers.get("content-type") == "application/problem+json"
        self.status = response.status_code
        self.detail: str = response.json()["detail"] if is_problem else response.reason_phrase
        super().__init__(
            f"{response.request.method} {response.request.url.path}: {self.status} {self.detail}"
        )


class Client:
    """One token's calls. A path that does not start with `/` is below `base`, such as a campaign."""

    def __init__(self, http: httpx.Client, token: str, base: str = "") -> None:
        self.http = http
        self.token = token
        self.base = base

    @property
    def id(self) -> str:
        """The campaign's, the journey's or the world's."""
        return self.base.rpartition("/")[2]

    def request(
        self, method: str, path: str = "", headers: dict[str, str] | None = None, **options: Json
    ) -> httpx.Response:
        """Whatever the reply. The calls below raise `Rejection` instead."""
        url = path if path.startswith("/") else f"{self.base}/{path}".rstrip("/")
        return self.http.request(
            method, url, headers={"Authorization": f"Bearer {self.token}", **(headers or {})}, **options
        )

    def get(self, path: str = "", /, **query: Json) -> Json:
        return _content(self._patiently("GET", path, params=query or None))

    def post(self, path: str, body: Json = None, /, **query: Json) -> Json:
        return _content(self._patiently("POST", path, json=body or {}, params=query or None))

    def delete(self, path: str) -> None:
        _content(self._patiently("DELETE", path))

    def _patiently(self, method: str, path: str, **options: Json) -> httpx.Response:
        """Waits out the rate limit, which a script soon reaches."""
        response = self.request(method, path, **options)
        for _ in range(3):
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                time.sleep(int(response.headers.get("retry-after", 1)))
                response = self.request(method, path, **options)
        return response

    def all(self, path: str, /, **query: Json) -> list[Json]:
        """Every page of a list."""
        page = self.get(path, **query)
        items: list[Json] = page["items"]
        while page["next"] is not None:
            page = self.get(path, **{**query, "after": page["next"]})
            items += page["items"]
        return items

    def holding(self, token: str) -> "Client":
        """The same place, as someone else."""
        return Client(self.http, token, self.base)

    def create_campaign(self, name: str, **settings: Json) -> "Client":
        """As the admin. Gives the new campaign's GM."""
        campaign = self.post("/v1/campaigns", {"name": name, **settings})
        return Client(self.http, campaign["gm_token"], f"/v1/campaigns/{campaign['id']}")

    def add_character(self, name: str, *sheets: Json) -> str:
        return str(self.post("characters", {"name": name, "sheets": sheets})["id"])

    def admit(self, name: str, *characters: str, role: str = "player") -> "Client":
        """As the GM, at the campaign. Gives a new token's holder."""
        return self.holding(
            self.post("tokens", {"name": name, "role": role, "characters": characters})["token"]
        )

    def set_out(self, plan: Json) -> "Client":
        """As the GM. Gives the same caller, at the new journey."""
        return self.journey(self.post("journeys", plan)["id"])

    def journey(self, journey: str) -> "Client":
        return Client(self.http, self.token, f"{self.base}/journeys/{journey}")

    def make_world(self, name: str, **fields: Json) -> "Client":
        """As the GM. Gives the same caller, at the new world."""
        return self.world(self.post("worlds", {"name": name, **fields})["id"])

    def world(self, world: str) -> "Client":
        return Client(self.http, self.token, f"{self.base}/worlds/{world}")

    def send(self, command: str, /, **body: Json) -> Json:
        """At a journey or a world. Gives `{"events", "state"}`."""
        return self.post(f"commands/{command}", body)


def _content(response: httpx.Response) -> Json:
    if not response.is_success:
        raise Rejection(response)
    return response.json() if response.headers.get("content-type") == "application/json" else response.text
