"""The command line. Each verb imports only what it needs, so that it starts quickly."""

import click

from api.cli.database import database
from api.cli.demo import demo
from api.cli.environment import Verbs
from api.cli.migrate import migrate
from api.cli.revoke import revoke_tokens
from api.cli.serve import serve
from api.cli.transfer import export_campaign, import_campaign
from api.cli.upkeep import rebuild, verify


@click.group(
    cls=Verbs,
    commands=[
        serve,
        demo,
        migrate,
        database,
        rebuild,
        verify,
        revoke_tokens,
        export_campaign,
        import_campaign,
    ],
)
@click.version_option(package_name="cairnway")
def main() -> None:
    """Overland journeys for tabletop role-playing games, over HTTP.

    \b
    CAIRNWAY_DATABASE_URL  a PostgreSQL to use; without it, Cairnway runs its own
    CAIRNWAY_DATA_DIR      where that database and the admin token are kept
    CAIRNWAY_ADMIN_TOKEN   the admin token; without it, one is generated
    CAIRNWAY_RATE_LIMIT    a token's requests a second (100); 0 is off
    """
