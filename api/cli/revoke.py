"""`cairnway revoke-tokens`."""

import sys

import click

from api.cli.environment import with_database


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first, even at a terminal.")
def revoke_tokens(yes: bool) -> None:
    """End every token and invitation, and stop every webhook, as after a restore. The admin token stays."""
    from api.service.tokens import revoke_everywhere

    if sys.stdin.isatty() and not yes:
        click.confirm("Every GM and player will need a new token. Go on?", abort=True)
    revoked = with_database(revoke_everywhere)
    click.echo(f"Tokens revoked: {revoked:,}. Make each GM a new one, with POST /v1/campaigns/ID/tokens.")
