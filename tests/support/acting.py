"""A client that acts for someone else."""

from api.client import Client


class ActingAs(Client):
    def __init__(self, client, whom):
        super().__init__(client.http, client.token, client.base)
        self.whom = whom

    def request(self, method, path="", headers=None, **options):
        return super().request(method, path, {"Cairnway-Acting-As": self.whom, **(headers or {})}, **options)
