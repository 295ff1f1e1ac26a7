"""Laying an image under a world's grid."""

from collections.abc import Iterator

from domain.errors import Invalid, Refused
from domain.events import Event
from domain.land.art import Art, ImageSize, fit_of, image_asset
from domain.world import commands, events
from domain.world.rules.desk import Desk


def lay_art(desk: Desk, command: commands.LayArt) -> Iterator[Event]:
    size = desk.play.context.assets.get(image_asset(command.image))
    if not isinstance(size, ImageSize):
        raise Refused("The campaign has no such image; upload it first.")
    for index, anchor in enumerate(command.anchors):
        if not size.holds(complex(anchor.x, anchor.y)):
            raise Invalid(
                f"Anchor {index + 1} is off the image, which is {size.width:,} by {size.height:,} pixels.",
                f"/anchors/{index}",
            )
    fit_of(desk.state.layout, command.anchors)
    yield events.ArtLaid(Art(command.image, command.anchors))


def remove_art(desk: Desk, command: commands.RemoveArt) -> Iterator[Event]:
    if desk.state.art is None:
        raise Refused("This world has no art under its grid.")
    yield events.ArtRemoved()
