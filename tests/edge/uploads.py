"""Uploads that a test sends by hand."""

from tests.support.sockets import head

MIB = 2**20
SMALL_MAP = b"hex,terrain\n0101,hills\n"
LARGE_MAP = SMALL_MAP + b"\n" * 100_000


def upload(gm, length, **headers):
    return head("POST", f"{gm.base}/maps?format=csv", gm.token, content_length=length, **headers)


def proposal(gm, length=None):
    """The head of an upload that waits to be asked for its body."""
    return upload(gm, length or len(LARGE_MAP), expect="100-continue")


def begun(wire):
    """Once the service has asked for the body."""
    assert wire.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    return wire
