"""About one thing met in two days' march, and one night in six disturbed."""

from msgspec.structs import replace

from domain.journey.travel.checks import Check, Moment
from domain.world.starter.tables import id_of


def _wandering(name: str, when: Moment, die: int) -> Check:
    return Check(name=name, when=when, die=die, table=id_of(name), effect="encounter", wandering=True)


def _in_country(name: str, *terrain: str) -> Check:
    return replace(_wandering(name, "hex", 10), terrain=terrain, road=False)


_CHECKS = (
    replace(_wandering("On the road", "hex", 12), road=True),
    _in_country("Open country", "plains", "beach", "desert", "wasteland"),
    _in_country("Woods", "forest", "woodland"),
    _in_country("High ground", "hills", "mountains", "caves", "snow", "ice"),
    _in_country("Wetlands", "swamp"),
    _wandering("In the night", "rest", 6),
    Check(name="Troubles", when="leg", chance=2, table=id_of("Troubles"), effect="tell_everyone"),
    # Off at first, since a lost company stays lost until the GM gives it its bearings.
    Check(
        name="Losing the way",
        when="hex",
        terrain=("forest", "swamp", "mountains"),
        road=False,
        die=12,
        effect="lost",
        active=False,
    ),
)
CHECKS = {id_of(check.name): check for check in _CHECKS}
