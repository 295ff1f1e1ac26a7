"""One POST. Every name here leads to this test's own listener, by a resolver that is handed in."""

import asyncio
import shutil
import ssl
import subprocess
from ipaddress import ip_network

import pytest

from api.service.webhooks import sending
from api.service.webhooks.sending import Message, NoReply, Sender
from tests.support.listeners import HANG, Listener

LOOPBACK = [ip_network("127.0.0.1")]


async def to_the_listener(host):
    return ["127.0.0.1"]


def send(url, allowed=LOOPBACK, seconds=20, resolver=to_the_listener):
    return asyncio.run(Sender(allowed, seconds, resolver).send(Message(url, {}, b"{}")))


def test_it_connects_to_the_address_that_was_checked_and_asks_for_no_other(listener):
    asked = []

    async def resolver(host):
        asked.append(host)
        return ["127.0.0.1"]

    reply = send(f"http://hooks.invalid:{listener.server_port}/a?b=c", resolver=resolver)

    received = listener.next()
    assert (reply.status, asked, received.path) == (204, ["hooks.invalid"], "/a?b=c")
    assert received.headers["host"] == f"hooks.invalid:{listener.server_port}"


def test_a_name_that_has_come_to_lead_somewhere_private_gets_nothing(listener):
    with pytest.raises(NoReply, match="public address"):
        send(f"https://hooks.invalid:{listener.server_port}", allowed=[])


def test_neither_a_redirect_nor_a_proxy_is_followed(listener, monkeypatch):
    with Listener() as elsewhere:
        for variable in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(variable, elsewhere.url)
        listener.usual = (307, {"Location": elsewhere.url})

        assert (send(listener.url).status, elsewhere.unread.empty()) == (307, True)


def test_a_replys_body_is_never_waited_for(listener):
    listener.usual = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\n"

    assert send(listener.url).status == 200


@pytest.mark.parametrize(
    ("answer", "seconds", "said"),
    [
        (HANG, 0.1, "No answer came within 0.1 s."),
        (b"", 20, "The listener hung up, or did not answer in HTTP."),
        (b"SSH-2.0-private\r\n\r\n", 20, "The listener hung up, or did not answer in HTTP."),
        (b"HTTP/1.1 102 Wait\r\n\r\n" * 4_000, 20, "The listener's answer had too many headers."),
    ],
    ids=["hangs", "hangs up", "is not HTTP", "goes on and on"],
)
def test_a_listener_that_misbehaves_is_described_and_never_quoted(listener, answer, seconds, said):
    listener.usual = answer

    with pytest.raises(NoReply) as failure:
        send(listener.url, seconds=seconds)

    assert str(failure.value) == said


@pytest.mark.skipif(not shutil.which("openssl"), reason="It needs openssl.")
def test_a_certificate_must_be_trusted_and_be_for_the_urls_name(tmp_path, monkeypatch):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out certificate"
    name = "-subj /CN=hooks.invalid -addext subjectAltName=DNS:hooks.invalid"
    subprocess.run(
        ["openssl", *request.split(), *name.split()], cwd=tmp_path, check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    monkeypatch.setattr(sending, "_tls", sending._tls.__wrapped__)

    with Listener(tls=tls) as listener:
        with pytest.raises(NoReply, match="certificate"):
            send(f"https://hooks.invalid:{listener.server_port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate"))
        with pytest.raises(NoReply, match="certificate"):
            send(f"https://other.invalid:{listener.server_port}")

        assert send(f"https://hooks.invalid:{listener.server_port}").status == 204
