"""A campaign's tables, and how one finds another."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.json import encode

from domain.errors import Absent
from domain.tables.table import Table, name_key
from domain.values import Id, Value


class FiledTable(Value):
    """Tables that came in one file share a `source`."""

    id: Id
    source: Id
    table: Table


class SavedTable(FiledTable):
    """`version` counts its saves. `size` is its bytes as JSON, and `brackets` how many of those open one."""

    version: int
    size: int
    brackets: int


class Library(Value):
    """Each change makes the next `edition`.

    By name, `namesakes` has ids, oldest first, and `by_source` the last of those from each source.
    """

    tables: Mapping[str, SavedTable] = {}
    namesakes: Mapping[str, tuple[str, ...]] = {}
    by_source: Mapping[str, Mapping[str, str]] = {}
    edition: int = 0

    @property
    def size(self) -> int:
        return sum(each.size for each in self.tables.values())

    def get(self, table: str) -> SavedTable:
        if table not in self.tables:
            raise Absent("The campaign has no such table.")
        return self.tables[table]

    def named(self, name: str, source: str = "") -> SavedTable | None:
        """One from the same file if there is one, and else the newest."""
        if (ids := self.namesakes.get(key := name_key(name))) is None:
            return None
        return self.tables[self.by_source[key].get(source, ids[-1])]

    def find(self, id_or_name: str) -> SavedTable | None:
        return self.tables.get(id_or_name) or self.named(id_or_name)

    def of_source(self, source: str) -> list[SavedTable]:
        return [each for each in self.tables.values() if each.source == source]

    def with_saved(self, filed: Sequence[FiledTable]) -> "Library":
        tables = dict(self.tables)
        for each in filed:
            version = tables[each.id].version + 1 if each.id in tables else 1
            json = encode(each.table)
            tables[each.id] = SavedTable(
                each.id, each.source, each.table, version, len(json), json.count(b"[")
            )
        return self._next_edition(tables, [each.id for each in filed])

    def without(self, deleted: Sequence[str]) -> "Library":
        tables = dict(self.tables)
        for each in deleted:
            tables.pop(each, None)
        return self._next_edition(tables, deleted)

    def _next_edition(self, tables: Mapping[str, SavedTable], changed: Sequence[str]) -> "Library":
        """Only the names that `changed` tables have or had are worked out again, so a replay stays quick."""
        claims = defaultdict[str, list[str]](list)
        for each in changed:
            for saved in filter(None, (self.tables.get(each), tables.get(each))):
                claims[name_key(saved.table.name)].append(each)
        namesakes, by_source = dict(self.namesakes), dict(self.by_source)
        for key, claimants in claims.items():
            known = dict.fromkeys((*namesakes.pop(key, ()), *claimants))
            by_source.pop(key, None)
            if ids := tuple(
                each for each in known if each in tables and name_key(tables[each].table.name) == key
            ):
                namesakes[key], by_source[key] = ids, {tables[each].source: each for each in ids}
        return Library(tables, namesakes, by_source, self.edition + 1)


@dataclass(frozen=True, slots=True)
class Editions:
    """The library as it is. Where commands are played again, `earlier` gives it as it once was."""

    latest: Library = field(default_factory=Library)
    earlier: Callable[[int], Library] | None = None

    def at(self, edition: int) -> Library:
        return self.earlier(edition) if self.earlier and edition < self.latest.edition else self.latest
