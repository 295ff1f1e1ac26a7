"""The service's settings, from the environment."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from domain.validation import find_fault
from domain.values import IN_WORDS, Value

PREFIX = "CAIRNWAY_"


class SettingsError(Exception):
    """A variable holds something that its setting cannot take."""


class Settings(Value, kw_only=True, forbid_unknown_fields=False, rename=lambda name: PREFIX + name.upper()):
    """Each is read from its name in capitals after `CAIRNWAY_`. An empty variable counts as unset."""

    database_url: str = ""
    listen_url: str = ""
    data_dir: str = ""
    admin_token: Annotated[str, Meta(pattern=r"^[!-~]*$", extra={IN_WORDS: "ASCII text with no spaces"})] = ""
    rate_limit: Annotated[float, Meta(ge=0)] = 100
    pool_size: Annotated[int, Meta(ge=1, le=100)] = 6
    prepared_statements: bool = True
    cached_campaigns: Annotated[int, Meta(ge=1)] = 4_096
    quota_mib: Annotated[int, Meta(ge=1, le=2**30)] = 1_024
    trusted_proxies: str = "127.0.0.1,::1"
    heartbeat_seconds: Annotated[float, Meta(ge=0.1, le=15)] = 10
    client_timeout_seconds: Annotated[float, Meta(ge=0.1, le=3_600)] = 20
    webhook_networks: str = ""
    webhook_timeout_seconds: Annotated[float, Meta(ge=0.1, le=30)] = 15
    webhook_lease_seconds: Annotated[float, Meta(ge=0.5, le=600)] = 10
    log_level: Literal["debug", "info", "warning"] = "info"

    @property
    def folder(self) -> Path | None:
        return Path(self.data_dir).expanduser() if self.data_dir else None

    @property
    def allowed_networks(self) -> list[IPv4Network | IPv6Network]:
        try:
            return [ip_network(each) for each in self.webhook_networks.replace(",", " ").split()]
        except ValueError as error:
            example = "such as 127.0.0.1,10.0.0.0/8"
            raise SettingsError(
                f"{PREFIX}WEBHOOK_NETWORKS lists addresses or networks, {example}; {error}."
            ) from None


def read_settings() -> Settings:
    variables = {name: value for name, value in os.environ.items() if name.startswith(PREFIX) and value}
    try:
        return msgspec.convert(variables, Settings, strict=False)
    except msgspec.ValidationError:
        fault = find_fault(variables, Settings, strict=False)
        raise SettingsError(f"{fault.path[0].key} {fault.complaint}.") from None
