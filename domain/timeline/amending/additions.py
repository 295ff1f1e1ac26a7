"""What a journey's amendments have added so far. A new command's ids, and so its dice, follow from that."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from domain.errors import Rejected
from domain.stored import decode_stored
from domain.timeline.amending.requests import Amendment, Edit
from domain.timeline.commits import Commit
from domain.values import Value


class Additions(Value):
    """How many commands of each kind they inserted, and how often they answered each decision."""

    inserted: Mapping[str, int] = {}
    answered: Mapping[str, int] = {}

    def after(self, announcement: Commit) -> "Additions":
        try:
            amendment: Amendment = decode_stored(announcement.details().call.body, Amendment)
            inserted = Counter(repr(insertion(edit)) for edit in amendment.all_edits())
        except (msgspec.DecodeError, Rejected):
            # An imported one might not read, or might have no edits.
            return self
        answered = Counter(answer.decision for each in amendment.resolutions for answer in each.choices)
        return Additions(dict(Counter(self.inserted) + inserted), dict(Counter(self.answered) + answered))


def insertion(edit: Edit) -> tuple[str, str] | None:
    if edit.call is None or edit.action == "replace":
        return None
    body = msgspec.json.decode(edit.call.body)
    return edit.call.command, str(body.get("character") if isinstance(body, dict) else None)
