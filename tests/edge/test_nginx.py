"""The block in docs/hosting.md, run by nginx with only its ports and paths changed."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from api.client import Client
from tests.edge.uploads import SMALL_MAP
from tests.hosting.streams import eventually, listen

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

pytestmark = pytest.mark.skipif(not shutil.which("nginx") and "CI" not in os.environ, reason="needs nginx")


def configuration(folder, port, upstream):
    (block,) = re.findall(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    for documented, here in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/cairnway": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert documented in block
        block = block.replace(documented, here)
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    process = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{process} http {{ access_log off; {paths}\n{block} }}"


def certify(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout key.pem -out certificate.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "certificate.pem")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def proxy(service, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(configuration(folder, port, service.port))
    http = httpx.Client(
        base_url=f"https://127.0.0.1:{port}", verify=certify(folder), trust_env=False, timeout=60
    )
    with http, subprocess.Popen(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            eventually(lambda: is_listening(port))
            yield http
        finally:
            nginx.terminate()


def test_both_plugins_manifests_point_to_the_public_address(proxy):
    origin = f"https://127.0.0.1:{proxy.base_url.port}"
    foundry, owlbear = (proxy.get(path).json() for path in ("/foundry/module.json", "/owlbear/manifest.json"))

    assert foundry["download"] == f"{origin}/foundry/module.zip"
    assert owlbear["action"]["popover"] == f"{origin}/"
    assert proxy.get(foundry["download"]).is_success


def test_the_public_address_comes_through_http2_too(proxy):
    origin = f"https://127.0.0.1:{proxy.base_url.port}"
    curl = ["curl", "--http2", "--insecure", "--include", "--noproxy", "*", f"{origin}/foundry/module.json"]

    reply = subprocess.run(curl, capture_output=True, text=True, check=True).stdout

    assert reply.startswith("HTTP/2 200")
    assert f"{origin}/foundry/module.zip" in reply


def test_a_stream_is_live(proxy, scene):
    with listen(Client(proxy, scene.player.token, scene.player.base)) as stream:
        (sent,) = scene.player.send("note", text="Through the proxy.")["events"]

        assert stream.take(1) == [sent]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_map_file_past_nginxs_usual_limit_is_uploaded(proxy, gm, chunked):
    file = SMALL_MAP + (b" " * 999 + b"\n") * 2_000

    reply = Client(proxy, gm.token, gm.base).request(
        "POST", "maps?format=csv", content=iter([file]) if chunked else file
    )

    assert (reply.status_code, reply.json()["hex_count"]) == (201, 1)
