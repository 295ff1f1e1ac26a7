"""The log: a line of JSON on standard error for each request and each fault, with nothing of users' in it."""

import logging
import os
import threading
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial

import msgspec
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

_MOST_WAITING = 20_000
_FLUSH_SECONDS = 0.1
# A pipe keeps writes of up to this size whole, so workers' lines never interleave.
_ATOMIC_BYTES = 4_096
_STDERR = 2


@contextmanager
def logging_to_stderr(level: str) -> Iterator[None]:
    """Requests are logged through structlog, and everything else, ours or a library's, through `logging`."""
    stream = _Backlog()
    render: list[Processor] = [structlog.processors.add_log_level, _as_json]
    structlog.configure(
        processors=render,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda: stream,
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(stream)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.contextvars.merge_contextvars,
                structlog.stdlib.add_logger_name,
                partial(_redact, quote=level == "debug"),
            ],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
        )
    )
    handler.terminator = ""
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    try:
        yield
    finally:
        stream.finish()


def _as_json(logger: WrappedLogger, method: str, line: EventDict) -> str:
    """structlog's own stamp and renderer would cost every request several times as much."""
    line["at"] = datetime.now(UTC)
    return msgspec.json.encode(line).decode() + "\n"


def _redact(logger: WrappedLogger, method: str, line: EventDict, *, quote: bool) -> EventDict:
    # Beyond their first line, libraries' messages quote values.
    line["message"] = line.pop("event").partition("\n")[0]
    line.pop("stack_info", None)
    _, error, _ = line.pop("exc_info", (None, None, None))
    if error:
        line["error"] = "".join(traceback.format_exception(error) if quote else _unquoted(error))
    return line


def _unquoted(error: BaseException) -> Iterator[str]:
    """A traceback with no exception's message, since one may quote a row, a request or a secret."""
    if cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        yield from _unquoted(cause)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    sqlstate = getattr(error, "sqlstate", None)
    yield f"{type(error).__module__}.{type(error).__name__}{f' (SQLSTATE {sqlstate})' if sqlstate else ''}\n"


class _Backlog:
    """Standard error, written by a thread, so that a stalled reader costs the oldest lines and no request.

    `logging`'s own queue would wake its thread for every line, and at exit wait for that reader for ever.
    """

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_MOST_WAITING)
        # `logging` writes to it as a stream, and structlog calls it as a logger.
        self.write = self.info = self._lines.append
        self._finishing = threading.Event()
        self._writer = threading.Thread(target=self._drain, name="log", daemon=True)
        self._writer.start()

    def finish(self) -> None:
        self._finishing.set()
        self._writer.join(timeout=1)

    def _drain(self) -> None:
        last = False
        while not last:
            last, block = self._finishing.wait(_FLUSH_SECONDS), b""
            for _ in range(len(self._lines)):
                line = self._lines.popleft().encode()
                if len(block) + len(line) > _ATOMIC_BYTES:
                    _put(block)
                    block = b""
                block += line
            _put(block)


def _put(block: bytes) -> None:
    with suppress(OSError):
        while block:
            block = block[os.write(_STDERR, block) :]
