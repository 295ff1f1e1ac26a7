"""`cairnway export` and `cairnway import`."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

import click
import msgspec

from api.cli.environment import with_database
from api.cli.progress import Meter
from api.store.database import Database
from domain.values import Name


@click.command("export")
@click.argument("campaign")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export_campaign(campaign: str, file: Path, force: bool) -> None:
    """Write the campaign with this id to FILE, or to standard output for `-`."""
    from api.service.transfer.exporting import begin_export

    async def write(pool: Database) -> None:
        export = await begin_export(pool, asyncio.Lock(), campaign)
        with _whole_or_nothing(file) as output:
            async for piece in export.pieces(Meter()):
                output.write(piece)

    if file.exists() and not force:
        raise click.ClickException(f"{file} exists; give another name, or --force to replace it.")
    with_database(write, writes=False)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--gm-name", default="GM", show_default=True, help="How the record names the new token's GM.")
@click.option("--json", "as_json", is_flag=True, help='Print {"id", "name", "gm_token"}.')
def import_campaign(file: IO[bytes], gm_name: str, as_json: bool) -> None:
    """Make a new campaign from an export, of any size. `-` reads standard input."""
    from api.service.credentials import Idempotency
    from api.service.transfer import importing

    try:
        msgspec.convert(gm_name, Name)
    except msgspec.ValidationError:
        raise click.BadParameter("give one line of up to 200 characters.", param_hint="--gm-name") from None
    with _seekable(file) as export:
        made = with_database(
            lambda pool: importing.import_campaign(pool, Idempotency(), export, gm_name, Meter())
        )
    if as_json:
        click.echo(
            msgspec.json.encode({"id": made.id, "name": made.settings.name, "gm_token": made.gm_token})
        )
    else:
        click.echo(f"{made.settings.name} is now campaign {made.id}.")
        click.echo(f"Its GM's token, shown this once: {made.gm_token}")


@contextmanager
def _whole_or_nothing(file: Path) -> Iterator[IO[bytes]]:
    """The file holds the GM's secrets, so only its owner may read it."""
    if file == Path("-"):
        yield sys.stdout.buffer
        return
    if file.exists() and not file.is_file():
        raise click.ClickException(f"{file} is not a plain file; export to `-` and redirect that.")
    with TemporaryDirectory(dir=file.parent, prefix=".cairnway-") as folder:
        draft = Path(folder, "export")
        draft.touch(0o600)
        with draft.open("wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


@contextmanager
def _seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    if file.seekable():
        yield file
        return
    with TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy
