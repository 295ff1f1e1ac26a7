"""A client that can misbehave as no HTTP library will: send half a request, or read nothing."""

import secrets
import select
import socket
from contextlib import suppress
from http.client import HTTPResponse

import httpx


def new_address():
    return f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::1"


def head(method, path, token="", **headers):
    """Headers by their names, such as `content_length=5`."""
    given = {"host": "127.0.0.1", "content_type": "application/json", **headers}
    given |= {"authorization": f"Bearer {token}"} if token else {}
    lines = (f"{name.replace('_', '-')}: {value}\r\n" for name, value in given.items())
    return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()


class Wire(socket.socket):
    """Its buffers are small, so it sends only what the server takes, and an unread reply stays there."""

    def __init__(self, port, data=b""):
        super().__init__()
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 2**10)
        self.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 2**10)
        self.settimeout(60)
        self.connect(("127.0.0.1", port))
        self.offer(data)

    def offer(self, data):
        """Sends it, unless the server hangs up first."""
        with suppress(ConnectionError):
            self.sendall(data)

    def has_news(self, seconds=0):
        """Whether the server has replied or hung up."""
        poll = select.poll()
        poll.register(self, select.POLLIN)
        return bool(poll.poll(seconds * 1_000))

    def status(self):
        """Of the next reply, which stays unread."""
        return int(self.recv(12, socket.MSG_PEEK).split()[1])

    def reply(self):
        with HTTPResponse(self) as response:
            response.begin()
            return httpx.Response(response.status, headers=response.getheaders(), content=response.read())

    def rest(self):
        """All that comes until the server hangs up."""
        received = bytearray()
        with suppress(ConnectionError):
            while piece := self.recv(2**16):
                received += piece
        return bytes(received)
