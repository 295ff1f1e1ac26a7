"""The few events that tell a command in a chat."""

from collections.abc import Sequence

from domain.events import Event, Prominence

_MOST_NEWS = 4
# One kind alone may have a line for each of a large party.
_MOST_OF_ONE_KIND = 8
_MOST_DETAILS = 2


def headlines(events: Sequence[Event]) -> set[int]:
    """Their indexes. Secret events play no part, so every audience gets the same."""
    story: list[int] = []
    progress: dict[type[Event], int] = {}
    news: dict[type[Event], list[int]] = {}
    lesser: list[int] = []
    for index, event in enumerate(events):
        match event.prominence if event.public else Prominence.SILENT:
            case Prominence.DETAIL:
                lesser.append(index)
            case Prominence.NEWS:
                lesser.append(index)
                news.setdefault(type(event), []).append(index)
            case Prominence.PROGRESS:
                progress[type(event)] = index
            case Prominence.STORY:
                story.append(index)
    return {*story, *progress.values(), *_what_fits(list(news.values()))} or set(lesser[:_MOST_DETAILS])


def _what_fits(kinds: list[list[int]]) -> list[int]:
    """The rarest kinds first. Each is whole or left out, or one character would seem to have fared alone."""
    chosen: list[int] = []
    for kind in sorted(kinds, key=len):
        if len(chosen) + len(kind) <= (_MOST_NEWS if chosen else _MOST_OF_ONE_KIND):
            chosen += kind
    return chosen
