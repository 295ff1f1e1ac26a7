"""A campaign's tables, and how one finds another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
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
    """`version` counts its saves, and `size` is its bytes as JSON."""

    version: int
    size: int


class Library(Value):
    """Each change makes the next `edition`. `namesakes` are ids by name, oldest first."""

    tables: Mapping[str, SavedTable] = {}
    namesakes: Mapping[str, tuple[str, ...]] = {}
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
        found = [self.tables[each] for each in reversed(self.namesakes.get(name_key(name), ()))]
        return next((each for each in found if each.source == source), found[0] if found else None)

    def find(self, id_or_name: str) -> SavedTable | None:
        return self.tables.get(id_or_name) or self.named(id_or_name)

    def of_source(self, source: str) -> list[SavedTable]:
        return [each for each in self.tables.values() if each.source == source]

    def with_saved(self, filed: Iterable[FiledTable]) -> "Library":
        tables = dict(self.tables)
        for each in filed:
            version = tables[each.id].version + 1 if each.id in tables else 1
            tables[each.id] = SavedTable(each.id, each.source, each.table, version, len(encode(each.table)))
        return self._next_edition(tables)

    def without(self, deleted: Iterable[str]) -> "Library":
        gone = set(deleted)
        return self._next_edition({key: each for key, each in self.tables.items() if key not in gone})

    def _next_edition(self, tables: Mapping[str, SavedTable]) -> "Library":
        namesakes = defaultdict[str, list[str]](list)
        for each in tables.values():
            namesakes[name_key(each.table.name)].append(each.id)
        return Library(tables, {name: tuple(ids) for name, ids in namesakes.items()}, self.edition + 1)


@dataclass(frozen=True, slots=True)
class Editions:
    """The library as it is. Where commands are played again, `earlier` gives it as it once was."""

    latest: Library = field(default_factory=Library)
    earlier: Callable[[int], Library] | None = None

    def at(self, edition: int) -> Library:
        return self.earlier(edition) if self.earlier and edition < self.latest.edition else self.latest
