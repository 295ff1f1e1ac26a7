"""`cairnway serve`."""

import socket
import threading
from contextlib import nullcontext

import click
from msgspec.structs import replace

from api.cli.environment import admin_token_file, data_dir, database, ensure_admin_token
from api.settings import read_settings
from api.store.local.reviving import kept_alive


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 takes a free one."
)
@click.option("--workers", default=1, type=click.IntRange(1, 64), show_default=True, help="Processes.")
@click.option("--demo", is_flag=True, help="Add a campaign to play, and print links to it.")
def serve(host: str, port: int, workers: int, demo: bool) -> None:
    """Migrate the database, then serve."""
    from litestar.exceptions import ImproperlyConfiguredException

    from api.server import run

    with _listen(host, port) as listener, database() as settings:
        url = _url_of(listener)
        whereabouts = "CAIRNWAY_ADMIN_TOKEN" if settings.admin_token else admin_token_file(settings)
        settings = replace(settings, admin_token=ensure_admin_token(settings))

        def announce() -> None:
            click.echo(f"Cairnway is at {url}\n  The table page   {url}/\n  The API's docs   {url}/docs")
            click.echo(f"  The admin token  is in {whereabouts}")
            if demo:
                threading.Thread(target=_add_demo, args=(url, settings.admin_token), daemon=True).start()

        with nullcontext() if read_settings().database_url else kept_alive(data_dir(settings)):
            try:
                run(settings, listener, workers, announce)
            except ImproperlyConfiguredException as error:
                raise click.ClickException(error.detail) from None


def _listen(host: str, port: int) -> socket.socket:
    """Done first, so that a port in use is refused before anything has started."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from None


def _url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _add_demo(url: str, admin_token: str) -> None:
    from api.demo import hand_over, play_demo

    # The socket is listening already, so the first call simply waits for the server.
    click.echo(hand_over(url, play_demo(url, admin_token)))
