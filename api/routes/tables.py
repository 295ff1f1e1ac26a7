"""The GM's random tables."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Annotated, TypeVar, cast

from litestar import Controller, Response, delete, post, put
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.capacity import payer
from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IfMatch, expected
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import attachment, created, encoded
from api.service import tables
from api.service.credentials import Idempotency
from api.service.table_uploads import TableReport, TableSummary, rehearse, summary_of
from api.service.versions import saved_version
from api.tablefiles import MAX_FILE, TableFile, TableFormat, TableReading, read_tables, write_json
from domain.errors import Absent
from domain.tables.library import Library
from domain.tables.review import Finding, findings, reached_from
from domain.tables.rolling import Drawn
from domain.tables.table import Table, name_key
from domain.values import Id, Name, NameOrNothing, Value

T = TypeVar("T")

_MAX_FINDINGS = 1_000


class TableUpload(Value, kw_only=True):
    format: Annotated[TableFormat | None, Meta(description="By default, what the content looks like.")] = None
    name: Annotated[Name | None, Meta(description="For a table that the file does not name.")] = None
    replace: Annotated[
        bool, Meta(description="Rewrite the tables that have these names. They keep their ids.")
    ] = False


class TableListing(ById, kw_only=True):
    text: Annotated[NameOrNothing, Meta(description="Only those with this in their names.")] = ""
    source: Annotated[Id | None, Meta(description="Only those of this upload.")] = None


class TableDownload(Value, kw_only=True):
    table: Annotated[Id | None, Meta(description="Only this one, and those that it rolls on.")] = None


class TableDeletion(Value, kw_only=True):
    whole_upload: Annotated[bool, Meta(description="Also delete every table with the same `source`.")] = False


class TableTrial(Value, kw_only=True):
    """Rolls that count for nothing."""

    count: Annotated[int, Meta(ge=1, le=20)] = 1


class TriedRolls(Value):
    """What each roll came to."""

    items: list[Drawn]


class ReviewedTable(TableSummary):
    """One of the GM's tables."""

    table: Table
    findings: Annotated[
        tuple[Finding, ...], Meta(description=f"What is amiss with it now: the first {_MAX_FINDINGS:,}.")
    ]


class TablePage(Page[TableSummary, str]):
    """Part of a campaign's tables, oldest first."""


_FILES = {"application/json": TableFile, "application/octet-stream": None}


class TableController(Controller):
    path = CAMPAIGN + "/tables"
    guards = [GM]
    tags = ["Tables"]
    opt = {"about": "The GM's random tables. Players learn only what an open roll on one comes to."}

    @post(request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def upload_tables(
        self, request: Request, writer: WriterDep, params: Params[TableUpload], body: RawBody
    ) -> Response[TableReport]:
        """Upload a file of tables.

        The file is the body, under any media type. All of its tables are saved, or none. The reply lists
        gaps, overlaps, missing references and unsupported forms by line.
        """
        reading = await _read(request, body, params)
        report = await tables.upload(writer, request.services.threads, reading, replace=params.replace)
        return created(request, report, report.items[0].id)

    @post("/dry-run", status_code=200, request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def dry_run_tables(
        self, request: Request, reader: ReaderDep, params: Params[TableUpload], body: RawBody
    ) -> TableReport:
        """See how a file of tables would be read.

        It takes what the upload takes, and stores nothing. The upload will give new tables other ids.
        """
        library, reading = (await reader.campaign_for_gm()).library, await _read(request, body, params)
        return await _run(
            request, partial(rehearse, library, reading, Idempotency().id, replace=params.replace)
        )

    @get()
    async def list_tables(self, reader: ReaderDep, params: Params[TableListing]) -> TablePage:
        """List the tables.

        Each with its name and size. `text` matches in any letter case.
        """
        saved, text = (await reader.campaign_for_gm()).library.tables, name_key(params.text)

        def is_wanted(each: str) -> bool:
            return params.source in (None, saved[each].source) and text in name_key(saved[each].table.name)

        found = (summary_of(saved[each]) for each in params.among(list(saved), is_wanted))
        return TablePage.of(found, params.limit, lambda each: each.id)

    @get("/download")
    async def download_tables(
        self, request: Request, reader: ReaderDep, params: Params[TableDownload]
    ) -> Response[TableFile]:
        """Download tables as Cairnway's own JSON.

        Uploading this file to any campaign makes the same tables. It has the GM's part of every row.
        """
        library = (await reader.campaign_for_gm()).library
        written = await _run(request, partial(_file_of, library, params.table))
        return Response(cast("TableFile", written), headers=attachment("tables.json"))

    @get("/{table_id:str}")
    async def get_table(
        self, request: Request, reader: ReaderDep, table_id: FromPath[str]
    ) -> Response[ReviewedTable]:
        """Read a table.

        Its `table` can be changed and sent back.
        """
        return await _run(request, partial(_reviewed, (await reader.campaign_for_gm()).library, table_id))

    @put("/{table_id:str}", request_max_body_size=MAX_FILE)
    async def update_table(
        self,
        request: Request,
        writer: WriterDep,
        table_id: FromPath[str],
        data: JSONBody[Table],
        if_match: IfMatch = "",
    ) -> Response[ReviewedTable]:
        """Rewrite a table whole.

        Send `If-Match`, so as not to overwrite another GM's edit. No past roll changes.
        """
        library = await tables.update(writer, request.services.threads, table_id, data, expected(if_match))
        return await _run(request, partial(_reviewed, library, table_id))

    @delete("/{table_id:str}")
    async def delete_table(
        self,
        request: Request,
        writer: WriterDep,
        table_id: FromPath[str],
        params: Params[TableDeletion],
        if_match: IfMatch = "",
    ) -> None:
        """Delete a table, or all those that came with it.

        No past roll changes. A row that names a deleted table shows the name in its brackets.
        """
        threads = request.services.threads
        await tables.delete(writer, threads, table_id, expected(if_match), whole_upload=params.whole_upload)

    @post("/{table_id:str}/try", status_code=200)
    async def try_table(
        self, request: Request, reader: ReaderDep, table_id: FromPath[str], data: JSONBody[TableTrial]
    ) -> TriedRolls:
        """Try a table.

        It rolls as a journey would, and records nothing.
        """
        library = (await reader.campaign_for_gm()).library
        return TriedRolls(await _run(request, partial(tables.try_out, library, table_id, data.count)))


async def _run(request: Request, job: Callable[[], T], *, heavy: bool = False) -> T:
    return await request.services.threads.run(payer(request.scope), job, heavy=heavy)


async def _read(request: Request, content: bytes, params: TableUpload) -> TableReading:
    job = partial(read_tables, content, params.format, params.name)
    return await _run(request, job, heavy=True)


def _reviewed(library: Library, table_id: str) -> Response[ReviewedTable]:
    saved = library.get(table_id)
    found = tuple(islice(findings(library, saved), _MAX_FINDINGS))
    response = encoded(ReviewedTable(**asdict(summary_of(saved)), table=saved.table, findings=found))
    response.set_header("etag", f'"{saved_version(saved.table, saved.version).tag}"')
    return response


def _file_of(library: Library, table_id: str | None) -> bytes:
    chosen = reached_from(library, [library.get(table_id)]) if table_id else list(library.tables.values())
    if not chosen:
        raise Absent("The campaign has no tables yet.")
    return write_json(each.table for each in chosen)
