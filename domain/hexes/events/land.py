"""Surveying the map."""

from typing import ClassVar

from domain.events import PublicEvent
from domain.land.events import Charted, FoundPoint
from domain.land.grid import Hex
from domain.values import Id


class LandSurveyed(PublicEvent, tag="land_surveyed", kw_only=True):
    """A survey succeeded, and found these points of interest, closest first."""

    notable: ClassVar[bool] = True

    character: Id
    centre: Hex
    found: tuple[FoundPoint, ...]
    charted: Charted
