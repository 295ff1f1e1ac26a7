"""A climate, tables and checks that a world can begin with. Their ids are fixed, so they are added once."""

from domain.world.starter.checks import CHECKS
from domain.world.starter.climate import TEMPERATE
from domain.world.starter.tables import TABLES

__all__ = ["CHECKS", "TABLES", "TEMPERATE"]
