"""Random crawls to start from, for property tests. The variants are the presets and a GM's own file."""

from pathlib import Path

from domain.crawl.commands import CrawlPlan
from domain.crawl.procedure.reading import PRESETS, ProcedureFile, read_procedure
from domain.crawl.rules.setting_out import file_for
from domain.crawl.sheets import CrawlSheet
from domain.land.grid import Layout, ring
from domain.land.maps import build_map
from domain.people import Recruit
from tests.support.lands import REACH, START, random_land, twin_maps

NAMES = ("Wren", "Bram", "Isolde", "Ash")
PROCEDURES = (*PRESETS, ProcedureFile(Path(__file__).with_name("house.toml").read_text("utf-8")))


def random_setup(rng, variant=0):
    recruits, plan, layout = _parts(rng, variant)
    return recruits, {"map": build_map(layout, random_land(rng, layout))}, plan


def twin_setups(rng, variant=0):
    recruits, plan, layout = _parts(rng, variant)
    return tuple((recruits, {"map": each}, plan) for each in twin_maps(rng, layout, random_land(rng, layout)))


def _parts(rng, variant):
    layout = rng.choice(list(Layout))
    plan = CrawlPlan(
        name="A random crawl",
        map="map",
        start=START,
        destination=rng.choice([None, rng.choice(list(ring(layout, START, REACH)))]),
        procedure=PROCEDURES[variant % len(PROCEDURES)],
    )
    procedure = read_procedure(file_for(plan, None).file)
    names = NAMES[: rng.randint(1, 4)]
    return [Recruit(name.lower(), name, sheet=_sheet(rng, procedure)) for name in names], plan, layout


def _sheet(rng, procedure):
    usual = procedure.movement.usual_speed
    supplies = [each.name for each in procedure.counters if each.kind == "supply"]
    return CrawlSheet(
        speed=rng.choice([None, None, usual // 2, usual * 3 // 2]),
        skills={skill: rng.randint(-1, 4) for skill in procedure.skills},
        counters={name: rng.choice([0, 2, 20]) for name in supplies if rng.random() < 0.5},
    )
