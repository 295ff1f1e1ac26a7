"""A webhook's other end, on loopback."""

import json
import queue
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from api.client import Client
from tests.hosting.streams import eventually

HANG = "hang"


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def events(self):
        return self.json["data"]["events"]


class Listener(ThreadingHTTPServer):
    """It gives the `script`'s answers in turn, and then the `usual` one.

    An answer is a status, a status and headers, the bytes of a whole reply, or `HANG`.
    """

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://{host}:{self.server_port}/hooks/a-secret-path"
        self.script, self.usual = deque(), 204
        self.unread = queue.Queue()
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def next(self):
        return self.unread.get(timeout=20)

    def take(self, count):
        return [self.next() for _ in range(count)]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        listener = self.server
        body = self.rfile.read(int(self.headers["content-length"]))
        answer = listener.script.popleft() if listener.script else listener.usual
        listener.unread.put(Received(self.path, dict(self.headers), body, time.monotonic()))
        if answer == HANG:
            listener.released.wait()
            answer = 204
        with suppress(OSError):
            self.wfile.write(answer if isinstance(answer, bytes) else _reply(answer))


def _reply(answer):
    status, headers = answer if isinstance(answer, tuple) else (answer, {})
    lines = [f"HTTP/1.1 {status} Hello", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "Content-Length: 0", "", ""]).encode()


class Hook(Client):
    """A GM, at a webhook."""

    def __init__(self, gm, made):
        super().__init__(gm.http, gm.token, f"{gm.base}/webhooks/{made['id']}")
        self.secret = made["secret"]

    def wait_for(self, field):
        return eventually(lambda: self.get()[field])


def add_webhook(gm, listener, kind="standard", **fields):
    return Hook(gm, gm.post("webhooks", {"url": listener.url, "format": kind, **fields}))
