"""About one thing met in two days' march, and one night in six disturbed."""

from domain.journey.travel.checks import Check
from domain.world.starter.tables import id_of


def _in_country(name: str, *terrain: str) -> Check:
    table = id_of(name)
    return Check(name=name, when="hex", terrain=terrain, road=False, die=10, table=table, effect="encounter")


_CHECKS = (
    Check(name="On the road", when="hex", road=True, die=12, table=id_of("On the road"), effect="encounter"),
    _in_country("Open country", "plains", "beach", "desert", "wasteland"),
    _in_country("Woods", "forest", "woodland"),
    _in_country("High ground", "hills", "mountains", "caves", "snow", "ice"),
    _in_country("Wetlands", "swamp"),
    Check(name="In the night", when="rest", table=id_of("In the night"), effect="encounter"),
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
