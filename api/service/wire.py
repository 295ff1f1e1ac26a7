"""An event as every client gets it: in a reply, a stream or a webhook."""

from msgspec import Raw
from msgspec.json import encode

from domain.timeline.entries import Entry


def on_the_wire(entry: Entry) -> Raw:
    """One flat object: the event's own fields, then its envelope's."""
    return Raw(b"%b,%b" % (encode(entry.event)[:-1], encode(entry.envelope)[1:]))
