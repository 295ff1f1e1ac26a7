"""Other origins than the service's: a plain site, and the stand-in for Foundry's server."""

import json
import mimetypes
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Condition, Thread
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

ACTORS = [
    {"id": "goblin0000000000", "name": "Goblin", "hasPlayerOwner": False},
    {"id": "wren000000000000", "name": "Wren <b>the Bold</b>", "hasPlayerOwner": True},
    {"id": "mule000000000000", "name": "Mule", "hasPlayerOwner": False},
]


class Site(ThreadingHTTPServer):
    """Serves `files`, and keeps in order the `changes` that pages post to it."""

    request_queue_size = 64

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = files
        self.changes = []
        self._changed = Condition()
        # By name, so that it is another site than the service's, and not just another port.
        self.url = f"http://localhost:{self.server_port}"

    def change(self, change):
        with self._changed:
            self.changes.append(change)
            self._changed.notify_all()

    def changes_after(self, count, *, wait):
        with self._changed:
            self._changed.wait_for(lambda: len(self.changes) > count, timeout=5 if wait else 0)
            return list(enumerate(self.changes))[count:]

    @property
    def messages(self):
        return [change["message"] for change in self.changes if "message" in change]


class _Handler(BaseHTTPRequestHandler):
    # A connection and a thread for each request would be much of a test's time.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/changes":
            self._send_changes()
        elif url.path in self.server.files:
            self._send(self.server.files[url.path], mimetypes.guess_type(url.path)[0])
        else:
            self.send_error(404)

    def do_POST(self):
        self.server.change(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self._send_changes()

    def _send_changes(self):
        query = parse_qs(urlsplit(self.path).query)
        changes = self.server.changes_after(int(query["after"][0]), wait="wait" in query)
        self._send(json.dumps(changes).encode())

    def _send(self, content, media_type=None):
        self.send_response(200)
        self.send_header("content-type", media_type or "application/json")
        self.send_header("content-length", str(len(content)))
        self.send_header("cache-control", "max-age=600" if media_type else "no-store")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    with Site(files) as site:
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def foundry_with_the_module(service):
    """Installs it as Foundry does: from the zip that the manifest names."""
    manifest = service.http.get("/foundry/module.json").json()
    with ZipFile(BytesIO(service.http.get(manifest["download"]).content)) as module:
        files = {f"/modules/{manifest['id']}/{name}": module.read(name) for name in module.namelist()}
    files |= {f"/{file.name}": file.read_bytes() for file in (Path(__file__).parent / "standin").iterdir()}
    return serving(files | {"/actors": json.dumps(ACTORS).encode()})


def invite(campaign, role="player", *characters):
    return campaign.post("invitations", {"name": f"A {role}", "role": role, "characters": characters})["code"]
