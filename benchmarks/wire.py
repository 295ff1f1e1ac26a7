"""A lean HTTP client. It shares the cores with the server, and httpx costs more than a command does."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, closing
from itertools import count
from typing import NamedTuple, TypeVar, cast

import httptools
import uvloop

R = TypeVar("R")

_keys = count(time.time_ns())


class Request(NamedTuple):
    method: str
    path: str
    token: str
    body: bytes = b""
    media_type: str = "application/json"
    idempotent: bool = False
    headers: tuple[str, ...] = ()

    def encode(self) -> bytes:
        head = (
            f"{self.method} {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
        )
        if self.body:
            head += f"Content-Type: {self.media_type}\r\nContent-Length: {len(self.body)}\r\n"
        if self.idempotent:
            head += f"Idempotency-Key: {next(_keys)}\r\n"
        head += "".join(f"{each}\r\n" for each in self.headers)
        return f"{head}\r\n".encode() + self.body


class Reply(NamedTuple):
    status: int
    body: bytes
    seconds: float

    @property
    def accepted(self) -> bool:
        return self.status < 300


class Connection(asyncio.Protocol):
    """One request at a time. The `on_` methods are httptools' callbacks."""

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._pieces: list[bytes] = []
        self._reply: asyncio.Future[Reply] = asyncio.Future()
        self._sent = 0.0

    def send(self, request: Request) -> asyncio.Future[Reply]:
        if self._transport.is_closing():
            raise ConnectionError("The server has hung up.")
        self._reply, self._pieces, data = asyncio.Future(), [], request.encode()
        self._sent = time.perf_counter()
        self._transport.write(data)
        return self._reply

    def close(self) -> None:
        self._reply.cancel()
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._reply.done():
            self._reply.set_exception(error or ConnectionError("The server hung up before replying."))

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, piece: bytes) -> None:
        self._pieces.append(piece)

    def on_message_complete(self) -> None:
        seconds = time.perf_counter() - self._sent
        self._reply.set_result(Reply(self._parser.get_status_code(), b"".join(self._pieces), seconds))


C = TypeVar("C", bound=Connection)


async def dial(port: int, connection: C) -> C:
    await asyncio.get_running_loop().create_connection(lambda: connection, "127.0.0.1", port)
    return connection


@asynccontextmanager
async def connect(port: int) -> AsyncIterator[Connection]:
    with closing(await dial(port, Connection())) as connection:
        yield connection


def wait_for(work: Coroutine[object, object, R]) -> R:
    return uvloop.run(work)
