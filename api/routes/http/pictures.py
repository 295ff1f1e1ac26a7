"""A map's picture, in the format that was asked for."""

from collections.abc import Iterable

from api.images.rendering import PNG, render_png
from api.routes.http.spooling import SpooledReply, document
from domain.land.chart import PictureFormat
from domain.land.picture import SVG


def picture_reply(svg: Iterable[str], kind: PictureFormat, *, with_art: bool = False) -> SpooledReply:
    """Call it in a thread. A PNG is always a heavy job, so that a process draws one at a time."""
    if kind == "png":
        return document(render_png("".join(svg)), PNG)
    return document(svg, SVG, with_images=with_art)
