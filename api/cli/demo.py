"""`cairnway demo`."""

import click
import msgspec

from api.cli.environment import admin_token_file
from api.settings import read_settings


@click.command()
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="A running service.")
@click.option("--json", "as_json", is_flag=True, help="Print the ids and tokens, and no narration.")
def demo(url: str, as_json: bool) -> None:
    """Play the demo campaign through the HTTP API of a running service."""
    import httpx

    from api.client import Rejection
    from api.demo import hand_over, narration, play_demo

    settings, url = read_settings(), url.rstrip("/")
    file = admin_token_file(settings)
    if not (settings.admin_token or file.exists()):
        raise click.ClickException(
            f"There is no {file}; set CAIRNWAY_ADMIN_TOKEN to that service's admin token."
        )
    try:
        played = play_demo(url, settings.admin_token or file.read_text().strip())
        lines = (
            [msgspec.json.encode(played).decode()]
            if as_json
            else [*narration(url, played), hand_over(url, played)]
        )
    except Rejection as error:
        hint = " Set CAIRNWAY_ADMIN_TOKEN to that service's admin token." if error.status == 401 else ""
        raise click.ClickException(f"{error}{hint}") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise click.ClickException(f"No Cairnway answers at {url}: {error}") from None
    click.echo("\n".join(lines))
