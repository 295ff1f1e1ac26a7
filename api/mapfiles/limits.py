"""What a map file may cost to read. The limits of a map itself are in `domain.land.maps`."""

from domain.errors import TooLarge
from domain.land.maps import HexMap

MAX_FILE = 16 * 2**20
MAX_UNPACKED = 64 * 2**20
MAX_STORED = 32 * 2**20  # A small file can repeat a long description for every hex.
ONCE_STORED = "bytes once it is stored, with all its names, descriptions and notes"
MAX_LINE = 1_000_000  # Characters in a line of text; bytes in an XML tag, or in a hex of JSON.
MAX_VALUES = 2_000_000  # In JSON; also XML elements, and tiles over all layers.
MAX_STEPS = 500_000  # Along all of a file's roads, rivers and cliffs.

_SMALL_HEXES = 10_000
_SMALL_POINTS = 1_000
_NEARBY = 50  # A radius, in hexes.


def is_large(hex_map: HexMap, radius: int | None = None) -> bool:
    """Whether work on the whole of it, or on the hexes within a radius, can take tens of megabytes."""
    if radius is not None and radius <= _NEARBY:
        return False
    return hex_map.hex_count > _SMALL_HEXES or (
        sum(len(text.points) or 1 for text in hex_map.texts.values()) > _SMALL_POINTS
    )


def hold_to(limit: int, amount: int, what: str) -> None:
    if amount > limit:
        raise TooLarge(f"A file may have at most {limit:,} {what}.")
