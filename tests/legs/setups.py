"""Random leg journeys to start from, for property tests."""

from msgspec.structs import replace

from domain.legs.crew import LegSheet, PartyResource, SetAction
from domain.legs.plan import LegOptions, LegPlan, PlannedDeadline, PlannedStage
from domain.legs.threats import ROAD_TABLE
from domain.people import Recruit
from domain.threats import Condition, StatedEffect, Threat

NAMES = ("Wren", "Bram", "Isolde", "Ash")
SLEET = Threat(text="Sleet", die=8, target="confidence", effect=StatedEffect(Condition("Chilled", 4)))
ROCKFALL = Threat(text="A rockfall", die=10, target="armour", aimed_at="first", effect=StatedEffect(hurt=1))
THREATS = (*ROAD_TABLE, SLEET, ROCKFALL)


def random_setup(rng, variant=0):
    recruits = [Recruit(name.lower(), name, sheet=_sheet(rng)) for name in NAMES[: rng.randint(1, 4)]]
    plan = LegPlan(
        name="A random road",
        challenge=rng.randint(2, 4),
        stages=tuple(_stage(rng, number) for number in range(rng.randint(1, 4))),
        packing=rng.choice(["packed", "hurried"]),
        deadline=rng.choice([None, PlannedDeadline("The ship sails.", rng.choice([2, 4, 8]))]),
        secrets=("The road is watched.",) * rng.randint(0, 1),
        knows_the_way=rng.random() < 0.5,
        easy_road=rng.random() < 0.3,
        resources=(PartyResource("Cart", "cart", ("wren",)), PartyResource("Horse", "horse"))[
            : rng.randint(0, 2)
        ],
        options=LegOptions(top_face_refunds_aura=rng.random() < 0.8, deadline_needs_win=rng.random() < 0.3),
    )
    return recruits, {}, plan


def twin_setups(rng, variant=0):
    """They differ in hidden facts that lie behind more shared ones than any test's play will study."""
    recruits, assets, plan = random_setup(rng)
    shared = tuple(f"Milestone {number} has fallen." for number in range(60))
    return tuple(
        (recruits, assets, replace(plan, secrets=(*shared, secret)))
        for secret in ("The guide is a spy.", "The abbey burned down last spring.")
    )


def _sheet(rng):
    move = SetAction("Move", ("Pathfinder", "read the land", "Stout boots")[: rng.randint(1, 3)])
    return LegSheet(
        titles=("Pathfinder",),
        archetypes=rng.choice([(), ("Scholar",), ("Hunter",)]),
        set_actions=(move, SetAction("Hunt", steps=rng.randint(2, 8)), SetAction("Study", steps=4)),
        items=("Stout boots", "Rope")[: rng.randint(0, 2)],
        rations=rng.randint(0, 2),
        purses=rng.randint(0, 1),
        max_aura=rng.randint(0, 5),
        resolve=rng.randint(0, 2),
        confidence=rng.choice([2, 6, 12]),
        armour=rng.choice([2, 6]),
    )


def _stage(rng, number):
    return PlannedStage(
        name=f"Stage {number + 1}",
        pushing_back=rng.random() < 0.5,
        roadless=rng.random() < 0.3,
        hidden=rng.random() < 0.25,
        challenge=rng.choice([None, None, 2, 5]),
        read_aloud=rng.choice(["", f"Mist lies over stage {number + 1}."]),
        secrets=(f"Stage {number + 1} is haunted.",) * (rng.random() < 0.3),
        telegraphs=tuple(rng.sample(THREATS, rng.randint(0, 2))),
    )
