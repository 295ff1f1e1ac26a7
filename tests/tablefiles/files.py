"""Reading a file of tables as an upload to an empty campaign does."""

import json
from random import Random

from api.service.table_uploads import rehearse
from api.tablefiles import TableFormat, read_tables
from domain.tables.library import Library


class Read:
    def __init__(self, content, kind=None, name=None):
        content = json.dumps(content, indent=1) if isinstance(content, dict | list) else content
        content = content.encode() if isinstance(content, str) else content
        reading = read_tables(content, kind and TableFormat(kind), name)
        self.report = rehearse(Library(), reading, str, replace=False)
        self.tables = [draft.table for draft in reading.drafts]
        self.names = [table.name for table in self.tables]
        self.table = self.tables[0]
        self.texts = [row.text for row in self.table.rows]
        self.ranges = [(row.low, row.high) if row.high is not None else row.low for row in self.table.rows]
        self.weights = [row.weight for row in self.table.rows]

    def lines_of(self, kind):
        return [remark.line for remark in self.report.remarks if remark.kind == kind]


def large_file(tables=2_000, rows=18, words=5):
    """Hex Describe's text. A third of its rows roll dice, and a third roll on a later table."""
    random, lines = Random(1), []
    for number in range(tables):
        lines.append(f";table {number}")
        for row in range(rows):
            later = f"[table {random.randint(number + 1, tables - 1)}]" if number < tables - 1 else ""
            said = " ".join(random.choices(["grey", "wolves", "beside", "an", "old", "cairn"], k=words))
            lines.append(f"{random.randint(1, 4)},{said} {('[2d6+1]', later, '')[row % 3]}")
    return "\n".join(lines).encode()
