"""Running the application under uvicorn, in one process or several."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import cast

import uvicorn
from litestar import Litestar
from litestar.types import ASGIApp
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors import Multiprocess

from api.app import create_app
from api.logs import logging_to_stderr
from api.routes.http.metrics import FOLDER_VARIABLE
from api.routes.http.middleware import observed
from api.routes.http.protocol import BoundedProtocol
from api.service.services import Services
from api.settings import Settings

_GRACE_SECONDS = 3
# Longer than proxies and clients keep theirs, so that it is they who close an idle connection.
_KEEP_ALIVE_SECONDS = 125
# A worker cannot answer its supervisor while it imports, which on a small, busy machine takes a while.
_WORKER_SILENCE_SECONDS = 60
_UNREAD_MILLISECONDS = 45_000


def run(settings: Settings, listener: socket.socket, workers: int, announce: Callable[[], None]) -> None:
    # First, so that an application that cannot be built is neither announced nor retried by every worker.
    app = create_app(Services(settings))
    announce()
    _allow_many_connections(listener)
    if workers == 1:
        # Having stopped cleanly, uvicorn raises the signal again.
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn_config(partial(_start_process, app), settings, workers)).run([listener])
        return
    with TemporaryDirectory(prefix="cairnway-workers-") as shared, logging_to_stderr(settings.log_level):
        os.environ[FOLDER_VARIABLE] = shared
        _Workers(
            uvicorn_config(partial(_start_worker, settings, Path(shared)), settings, workers), [listener]
        ).run()


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            mark_process_dead(pid)


def uvicorn_config(start: Callable[[], ASGIApp], settings: Settings, workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        start,
        factory=True,
        workers=workers,
        lifespan="on",
        # psycopg cannot use the loop that uvicorn would pick on Windows.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        http=cast("type[BoundedProtocol]", partial(BoundedProtocol, timeout=settings.client_timeout_seconds)),
        ws="none",
        access_log=False,
        log_config=None,
        log_level="warning",
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_worker_healthcheck=_WORKER_SILENCE_SECONDS,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )


def _allow_many_connections(listener: socket.socket) -> None:
    # Connections inherit this. Without it, closing one whose peer reads nothing waits for ever.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    if sys.platform != "win32":
        import resource

        # The usual soft limit is 1,024 files, and each stream is one.
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _start_worker(settings: Settings, shared: Path) -> ASGIApp:
    threading.Thread(target=_stop_when_orphaned, daemon=True).start()
    return _start_process(create_app(Services(settings, shared)))


def _start_process(app: Litestar) -> ASGIApp:
    # uvicorn waits for open replies before it stops, and a stream would never end by itself.
    for stop in (signal.SIGINT, signal.SIGTERM):
        _before_handler(stop, app.state.services.feed.close)
    # While a thread reads a large map or replays a long journey, the event loop waits this long for the
    # interpreter after each system call; the default is ten times as much.
    sys.setswitchinterval(0.0005)
    # What has been imported lives for good, so full collections need not walk it.
    gc.freeze()
    # Nearly everything is freed by its count of references, so the collector can wait much longer.
    gc.set_threshold(20_000)
    return observed(app)


def _before_handler(stop: signal.Signals, action: Callable[[], None]) -> None:
    loop, handler = asyncio.get_running_loop(), signal.getsignal(stop)

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler):
            handler(number, frame)

    signal.signal(stop, handle)


def _stop_when_orphaned() -> None:
    """Or the workers of a killed instance would keep its port from the next."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
