"""HTTP/1.1 as uvicorn speaks it, with the limits that it lacks: on a head's size, and on a client's time."""

import asyncio
from http import HTTPStatus
from typing import Any, cast

import msgspec
from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from api.routes.http.authentication import HUNG_UP
from api.routes.http.paced_flow import PacedFlow
from api.routes.http.problems import PROBLEM_JSON, problem

MAX_HEAD = 32 * 2**10
MAX_HEADERS = 100
MAX_PIPELINED = 32
MAX_STALLED = 1_000
SLOWEST_BYTES_A_SECOND = 1_024
_TICKS = 10

_TOO_LONG = f"A request's head may be at most {MAX_HEAD // 2**10} KiB, with {MAX_HEADERS} headers."
_TOO_SLOW = "The request stopped arriving, or came too slowly; send it again."


class _Stalled(dict["BoundedProtocol", None]):
    """Connections that hold a buffer until their client moves. The one that has waited longest makes way."""

    def add(self, connection: "BoundedProtocol") -> None:
        self[connection] = None
        if len(self) > MAX_STALLED:
            oldest = next(iter(self))
            del self[oldest]
            oldest.drop()

    def discard(self, connection: "BoundedProtocol") -> None:
        self.pop(connection, None)


# Apart, so that a flood of heads, which needs no token, ends no upload or download.
_HEADS, _BODIES, _REPLIES = _Stalled(), _Stalled(), _Stalled()


class BoundedProtocol(HttpToolsProtocol):
    """A request has `timeout` seconds of credit, which runs down while we wait for the client.

    Each byte of its body earns a little back, so a slow upload lasts as long as it needs and a trickle ends.
    """

    def __init__(self, *, timeout: float, **options: Any) -> None:
        super().__init__(**options)
        self._timeout = self._credit = timeout
        self._timer: asyncio.TimerHandle | None = None
        self._half_sent: _Stalled | None = None
        self._answering: RequestResponseCycle | None = None
        # Bytes since the last of a body. The parser keeps an unfinished header or trailer to itself.
        self._framing = 0
        self._deaf = False
        self.app_state = self.app_state | {HUNG_UP: self.loop.create_future()}

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow: PacedFlow = PacedFlow(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()
        self._abandon_reply()
        _REPLIES.discard(self)
        self.app_state[HUNG_UP].set_result(None)

    def data_received(self, data: bytes) -> None:
        # RFC 9112 lets a client send an empty line between requests.
        if self._deaf or (self._half_sent is None and not data.strip(b"\r\n")):
            return
        unparsed = memoryview(data)
        while unparsed and not (self._deaf or self.transport.is_closing()):
            room = MAX_HEAD - self._framing
            self._parse(unparsed[:room])
            unparsed = unparsed[room:]
        if self._deaf or self.transport.is_closing():
            return
        if self._half_sent is not None:
            self._half_sent.add(self)
            self._start_timer()
            self.flow.note_read(len(data))
        elif self.cycle and self.cycle.response_complete:
            # The rest of a request that was answered early. uvicorn would now wait for the next for ever.
            self.on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        _REPLIES.add(self)

    def resume_writing(self) -> None:
        super().resume_writing()
        _REPLIES.discard(self)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._half_sent = _HEADS

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            # Those already queued are answered, and the last reply closes the connection.
            self.cycle.keep_alive, self._deaf = False, True
            self._stop_waiting()
        elif len(self.headers) > MAX_HEADERS:
            self._refuse(431, _TOO_LONG)
        if self._deaf or self.transport.is_closing():
            raise ConnectionAbortedError("Only an exception stops the parser.")
        super().on_headers_complete()
        _HEADS.discard(self)
        self._half_sent, self._framing, self._credit = _BODIES, 0, self._timeout

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._framing = 0
        if not self.cycle.response_complete:
            self._credit = min(self._credit + len(body) / SLOWEST_BYTES_A_SECOND, self._timeout)
            _BODIES.discard(self)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._stop_waiting()

    def on_response_complete(self) -> None:
        if self._answering:
            self._answering.body, self._answering = bytearray(), None
        if self._half_sent is None and not self.pipeline:
            # Or an idle connection would keep its last request.
            self.cycle = self.scope = None  # type: ignore[assignment]
            self.url, self.headers = b"", []
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        if not self._deaf:
            self._refuse(400, "This is not an HTTP request that can be read.")

    def drop(self) -> None:
        self._abandon_reply()
        self.transport.abort()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: memoryview) -> None:
        if self._half_sent is None:
            self._half_sent = _HEADS
        self._framing += len(data)
        super().data_received(cast("bytes", data))
        if self._framing >= MAX_HEAD or len(self.headers or ()) > MAX_HEADERS:
            self._refuse(431, _TOO_LONG)

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(self._timeout / _TICKS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        if not self._keeps_client_waiting():
            self._credit -= self._timeout / _TICKS
        if self._credit > 0:
            self._start_timer()
        elif self._half_sent is None:
            self.transport.close()
        else:
            self._refuse(408, _TOO_SLOW)

    def _keeps_client_waiting(self) -> bool:
        """Once a request has been answered, nobody needs the rest of it, and it gets no more time."""
        cycle = self._answering
        return cycle is not None and (self.flow.read_paused or cycle.waiting_for_100_continue)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._half_sent is not None:
            self._half_sent.discard(self)
        self._timer, self._half_sent, self._framing, self._credit = None, None, 0, self._timeout

    def _refuse(self, status: int, detail: str) -> None:
        """It says why, unless the client would take that for part of a reply, or for another request's."""
        if self._half_sent is _BODIES:
            in_turn = not self.pipeline and not self.cycle.response_started
        else:
            in_turn = self._answering is None
        if in_turn and not self.transport.is_closing():
            self.transport.write(_reply(status, detail))
        self._abandon_reply()
        self.transport.close()

    def _abandon_reply(self) -> None:
        """uvicorn tells only the last of pipelined requests that its client has gone."""
        if self._answering:
            self._answering.disconnected = True
            self._answering.message_event.set()


def _reply(status: int, detail: str) -> bytes:
    body = msgspec.json.encode(problem(status, detail))
    head = (
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: {PROBLEM_JSON}\r\n"
        f"content-length: {len(body)}\r\naccess-control-allow-origin: *\r\nconnection: close\r\n\r\n"
    )
    return head.encode() + body
