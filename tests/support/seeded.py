"""The `cairnway` command with seeded dice, so that two services roll alike.

Each size of die has a generator of its own, so one service can throw sizes that the other never does.
"""

import random
import sys
from functools import cache

from api.cli import main
from api.service import chance

SEEDED = [sys.executable, "-m", "tests.support.seeded"]

if __name__ == "__main__":
    generator_for = cache(random.Random)
    chance.throw = lambda sides: generator_for(sides).randint(1, sides)
    main()
