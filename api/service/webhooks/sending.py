"""One POST, on a connection of its own, to an address that has just been checked.

An HTTP client would look the name up again, and has proxies, redirects and a log of URLs to switch off.
Here h11 speaks the protocol, and there is nothing else. Of the reply, only the head is read.
"""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from ipaddress import ip_address

import certifi
import h11

from api.service.webhooks.addresses import Address, Networks, Target, permitted, target_of
from domain.errors import Invalid
from domain.values import Value

Resolver = Callable[[str], Awaitable[Sequence[str]]]

_MOST_REPLY_BYTES = 64 * 1024
_CHECK_SECONDS = 3
# While other addresses remain to be tried.
_CONNECT_SECONDS = 3
# The loop's own threads also look up the database, which a slow name must not hold up.
_lookups = ThreadPoolExecutor(32, "lookup")


class Message(Value):
    url: str
    headers: Mapping[str, str]
    body: bytes


class Reply(Value):
    status: int
    headers: Mapping[str, str]


class NoReply(Exception):
    """Its text is for the GM, and quotes neither the URL nor anything that the listener sent."""


async def resolve(host: str) -> Sequence[str]:
    with suppress(ValueError):
        return [str(ip_address(host))]
    loop = asyncio.get_running_loop()
    found = await loop.run_in_executor(_lookups, socket.getaddrinfo, host, None, 0, socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


class Sender:
    def __init__(self, allowed: Networks, seconds: float, resolver: Resolver = resolve) -> None:
        self._allowed = allowed
        self._seconds = seconds
        self._resolve = resolver

    async def check(self, url: str) -> None:
        """Refuses a URL that is already known to be barred. A name that cannot be looked up may be later."""
        target = target_of(url)
        if not (target.secure or self._allowed):
            raise Invalid("The URL must start with https://.", "/url")
        with suppress(OSError):
            await asyncio.wait_for(self._addresses(target), _CHECK_SECONDS)

    async def send(self, message: Message) -> Reply:
        try:
            async with asyncio.timeout(self._seconds):
                target = target_of(message.url)
                reader, writer = await self._connect(target)
                try:
                    return await _exchange(reader, writer, target, message)
                finally:
                    # Closing politely would wait on the listener.
                    writer.transport.abort()
        except (Invalid, OSError, h11.RemoteProtocolError) as error:
            raise NoReply(self._in_words(error)) from None

    async def _addresses(self, target: Target) -> list[Address]:
        return permitted(await self._resolve(target.host), self._allowed, secure=target.secure)

    async def _connect(self, target: Target) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        *others, last = await self._addresses(target)
        for address in others:
            with suppress(OSError):
                return await asyncio.wait_for(_open(address, target), _CONNECT_SECONDS)
        return await _open(last, target)

    def _in_words(self, error: Exception) -> str:
        match error:
            case Invalid():
                return str(error)
            case TimeoutError():
                return f"No answer came within {self._seconds:g} s."
            case socket.gaierror():
                return "The URL's host name could not be found."
            case ssl.SSLCertVerificationError():
                return "The listener's certificate is not trusted, has expired, or is for another name."
            case ssl.SSLError():
                return "No secure connection could be made."
            case h11.RemoteProtocolError():
                return "The listener hung up, or did not answer in HTTP."
        return "The connection was refused or broken."


async def _open(address: Address, target: Target) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    if not target.secure:
        return await asyncio.open_connection(str(address), target.port)
    return await asyncio.open_connection(str(address), target.port, ssl=_tls(), server_hostname=target.host)


@cache
def _tls() -> ssl.SSLContext:
    """It trusts the system's authorities, and Mozilla's for a system that has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


async def _exchange(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, target: Target, message: Message
) -> Reply:
    http, received = h11.Connection(h11.CLIENT), 0
    headers = {
        "host": target.authority,
        "user-agent": "Cairnway",
        "content-type": "application/json",
        "content-length": str(len(message.body)),
        "connection": "close",
        **message.headers,
    }
    head = h11.Request(method="POST", target=target.path, headers=list(headers.items()))
    writer.write(http.send(head) + http.send(h11.Data(message.body)))
    while not isinstance(event := http.next_event(), h11.Response):
        if event is h11.NEED_DATA:
            if received >= _MOST_REPLY_BYTES:
                raise NoReply("The listener's answer had too many headers.")
            piece = await reader.read(_MOST_REPLY_BYTES - received)
            received += len(piece)
            http.receive_data(piece)
    return Reply(event.status_code, {name.decode(): value.decode("latin-1") for name, value in event.headers})
