"""Reading an export. Nothing in it is trusted, and no more than a line of it is held at once."""

import hashlib
import re
from array import array
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import partial
from os import SEEK_END
from typing import IO, Any, overload

import msgspec

from api.images.decoding import MAX_FILE, decode_image
from api.service.progress import Progress
from api.service.snapshots import pack, pack_checkpoints, pack_outline, pack_world
from api.service.transfer.lines import (
    FORMAT,
    VERSION,
    CommitLine,
    EndLine,
    Header,
    ImageLine,
    Label,
    MapLine,
    Upload,
)
from api.store.heads import new_stamp
from api.store.snapshots import Snapshot
from domain.audit.faults import Unsound, refuse, reporting
from domain.audit.numbering import Mark, check_numbering, mark_of
from domain.audit.soundness import of_campaign, of_stream
from domain.audit.worlds import replay_world
from domain.campaign import CampaignSettings
from domain.catalogue import EVENTS_VERSION, StoredEvents, decode_events
from domain.decoding import why_unreadable
from domain.errors import Invalid, Rejected
from domain.events import Event
from domain.land.art import image_asset
from domain.land.storage import decode_map
from domain.stored import decode_stored, without_limits
from domain.timeline.commits import Commit, Details
from domain.validation import decoder_for
from domain.values import Value

_SHORT_LINE = 4_096
_BLOCK = 2**20
_ESCAPES = re.compile(rb"\\(?:u0000|.)")
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_Line = Upload | CommitLine


class Examined(Value):
    """What a sound file comes to."""

    settings: CampaignSettings
    snapshots: list[Snapshot]


class ExportFile:
    """A whole, undamaged export, read as if it were of `campaign`. `file` must be seekable."""

    def __init__(self, file: IO[bytes], campaign: str, progress: Progress) -> None:
        self._file = file
        self._campaign = campaign
        self._progress = progress
        self._stamp = new_stamp()
        first = _first_line(file)
        self._start, self._end = len(first), _check_checksum(file)
        try:
            self._header = msgspec.json.decode(first, type=Header)
        except _UNREADABLE:
            raise Invalid(f"The file's first line is not a header. {why_unreadable(first, Header)}") from None

    def examine(self) -> Examined:
        try:
            return self._examine()
        except Unsound as fault:
            raise Invalid(f"The file is whole, but not a sound campaign: {fault}.") from None

    def contents(self, task: str) -> Iterator[tuple[int, int, Upload | Commit]]:
        """Each upload and commit, with where its line starts and how long it is."""
        offset = self._start
        while offset < self._end:
            size, content = self.read(offset)
            yield offset, size, content
            offset += size
            self._progress(task, offset, self._end)

    def read(self, offset: int) -> tuple[int, Upload | Commit]:
        self._file.seek(offset)
        text, where = self._file.readline(), f"the line at byte {offset:,}"
        line: Upload | CommitLine = _decode(text, _Line, where)
        if isinstance(line, Upload):
            return len(text), line
        if rb"\u0000" in text and any(each[0] == rb"\u0000" for each in _ESCAPES.finditer(text)):
            raise Unsound(f"the commit at position {line.position} holds a NUL")
        stream, events = line.journey or self._campaign, _events(line, where)
        commit = Commit(
            stream,
            line.position,
            line.public_position,
            line.echo,
            line.leg,
            events,
            line.details,
            self._stamp,
        )
        return len(text), commit

    def _examine(self) -> Examined:
        assets: set[str] = set()
        offsets: defaultdict[str, array[int]] = defaultdict(partial(array, "q"))
        check_numbering(self._index(assets, offsets), (self._header.position, self._header.public_position))
        own = of_campaign(_Record(self, offsets.pop(self._campaign, ()))).run().projection
        campaign, snapshots = own.views.gm, [pack(self._campaign, own)]
        journeys = {*offsets, *campaign.journeys, *campaign.worlds}
        for done, journey in enumerate(sorted(journeys), 1):
            if journey not in offsets:
                raise Unsound(f"journey {journey} has no events")
            examined = of_stream(campaign, journey, _Record(self, offsets[journey]), assets).run()
            snapshots.append(pack(journey, examined.projection))
            snapshots += pack_checkpoints(journey, examined.checkpointer.reducer, examined.checkpointer.due)
            if journey in campaign.journeys:
                snapshots.append(pack_outline(journey, examined.projection))
            self._progress("Replaying", done, len(journeys))
        for world in campaign.worlds:
            records = (_Record(self, offsets[stream]) for stream in campaign.streams_of(world))
            with reporting(refuse, f"in world {world}"):
                [projection] = deque(replay_world(campaign, world, records, assets), maxlen=1)
                snapshots.append(pack_world(world, projection))
        return Examined(campaign.settings, snapshots)

    def _index(self, assets: set[str], offsets: "defaultdict[str, array[int]]") -> Iterator[Mark]:
        for offset, _, content in self.contents("Reading"):
            if isinstance(content, MapLine):
                _check_map(content, assets)
                assets.add(content.summary.id)
            elif isinstance(content, ImageLine):
                _check_image(content, assets)
                assets.add(image_asset(content.summary.id))
            else:
                _check_details(content)
                offsets[content.stream].append(offset)
                yield mark_of(content)


class _Record(Sequence[Commit]):
    """One stream's commits, left in the file."""

    def __init__(self, file: ExportFile, offsets: Sequence[int]) -> None:
        self._file = file
        self._offsets = offsets

    def __len__(self) -> int:
        return len(self._offsets)

    @overload
    def __getitem__(self, index: int) -> Commit: ...
    @overload
    def __getitem__(self, index: slice) -> "_Record": ...
    def __getitem__(self, index: int | slice) -> "Commit | _Record":
        if isinstance(index, slice):
            return _Record(self._file, self._offsets[index])
        _, commit = self._file.read(self._offsets[index])
        assert isinstance(commit, Commit)
        return commit


def _first_line(file: IO[bytes]) -> bytes:
    """The version is read before all else, since a later one may be checked in some other way."""
    file.seek(0)
    first = file.readline(_SHORT_LINE)
    try:
        label = msgspec.json.decode(first, type=Label)
    except _UNREADABLE:
        label = None
    if label is None or label.format != FORMAT or label.version < 1:
        raise Invalid(
            "This is not a Cairnway export, or its first line is damaged. "
            "Give the file just as it was exported: unpacked, and not saved again by an editor."
        )
    if label.version > VERSION:
        raise Invalid(
            f"The file is in a newer format, version {label.version}, and this Cairnway reads up to "
            f"version {VERSION}; upgrade it to import the file."
        )
    return first


def _check_checksum(file: IO[bytes]) -> int:
    """Gives where the last line starts."""
    size = file.seek(0, SEEK_END)
    file.seek(max(0, size - _SHORT_LINE))
    last = file.readlines()[-1]
    try:
        stated = msgspec.json.decode(last, type=EndLine).sha256 if last.endswith(b"\n") else None
    except _UNREADABLE:
        stated = None
    if stated is None:
        raise Invalid("The file is truncated or damaged: its last line is not its checksum. Export it again.")
    digest, end = hashlib.sha256(), size - len(last)
    file.seek(0)
    for offset in range(0, end, _BLOCK):
        digest.update(file.read(min(_BLOCK, end - offset)))
    if digest.hexdigest() != stated:
        raise Invalid(
            "The file is damaged: it does not match its checksum. Export it again, and copy it byte for "
            "byte; even a change of line endings counts."
        )
    return end


def _check_map(line: MapLine, earlier: set[str]) -> None:
    if line.summary.id in earlier:
        raise Unsound(f"map {line.summary.id} comes twice")
    try:
        decode_map(line.content.encode())
    except Invalid as error:
        raise Unsound(f"map {line.summary.id} cannot be read ({str(error)[:300]})") from None


def _check_image(line: ImageLine, earlier: set[str]) -> None:
    summary = line.summary
    if image_asset(summary.id) in earlier:
        raise Unsound(f"image {summary.id} comes twice")
    if len(line.content) > MAX_FILE:
        raise Unsound(f"image {summary.id} is over {MAX_FILE // 2**20} MiB")
    try:
        size = decode_image(line.content).size
    except Rejected as error:
        raise Unsound(f"image {summary.id} cannot be read ({error})") from None
    if size != (summary.width, summary.height):
        raise Unsound(f"image {summary.id} is not of the size that its summary says")


def _check_details(commit: Commit) -> None:
    assert isinstance(commit.kept_details, msgspec.Raw)
    where = f"the commit at position {commit.position}"
    _decode(_decode(commit.kept_details, Details, where).call.body, dict, where)


def _events(line: CommitLine, where: str) -> tuple[Event, ...]:
    if line.version > EVENTS_VERSION:
        raise Invalid("The file has events from a newer Cairnway; upgrade this one to import it.")
    try:
        return decode_events(bytes(line.events), line.version)
    except _UNREADABLE:
        raise _unreadable(line.events, without_limits(StoredEvents), where) from None


def _decode(data: bytes | msgspec.Raw, kind: object, where: str) -> Any:
    try:
        # The lines' own fields go into paths and columns, so their limits hold.
        return decoder_for(kind).decode(data) if kind is _Line else decode_stored(data, kind)
    except _UNREADABLE:
        raise _unreadable(data, kind, where) from None


def _unreadable(data: bytes | msgspec.Raw, kind: object, where: str) -> Unsound:
    return Unsound(f"{where} cannot be read. {why_unreadable(data, kind)[:300].removesuffix('.')}")
