"""Where a webhook may be sent: by HTTPS to a public address, or anyhow to a network that the host allows."""

from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from domain.errors import Invalid
from domain.values import Value

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Some releases of Python call these global. The last is Azure's service for its own machines.
_NOT_PUBLIC = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "168.63.129.16")]

_HOST_ALLOWS = "unless this service's host allows its network"


class Target(Value):
    """A URL's parts. `authority` is for the `Host` header, and `path` has the query."""

    secure: bool
    host: str
    port: int
    authority: str
    path: str


def target_of(url: str) -> Target:
    """No refusal quotes the URL, which is a secret."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise Invalid("The URL's host or port is malformed.", "/url") from None
    if parts.scheme not in ("http", "https") or not host or port == 0:
        raise Invalid("The URL must be like https://example.com/path.", "/url")
    if "@" in parts.netloc:
        raise Invalid("The URL cannot hold a user or a password; put a key in its path or query.", "/url")
    secure, path = parts.scheme == "https", (parts.path or "/") + (parts.query and f"?{parts.query}")
    return Target(secure, host, port or (443 if secure else 80), parts.netloc, path)


def permitted(answers: Iterable[str], allowed: Networks, *, secure: bool) -> list[Address]:
    """Those of a resolver's answers that may be connected to. It refuses if there are none."""
    addresses = [_unmapped(ip_address(each)) for each in answers]
    usable = [each for each in addresses if _is_in(each, allowed) or (secure and _is_public(each))]
    if usable:
        return usable
    if secure:
        raise Invalid(f"The URL must lead to a public address, {_HOST_ALLOWS}.", "/url")
    raise Invalid(f"The URL must be HTTPS, to a public address, {_HOST_ALLOWS}.", "/url")


def _unmapped(address: Address) -> Address:
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _is_in(address: Address, networks: Networks) -> bool:
    return any(address in network for network in networks)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        # A gateway passes these on to the IPv4 address within.
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not _is_in(address, _NOT_PUBLIC)
