"""The `cairnway` command, which says so whenever it queues a heavy job."""

import sys

from api.cli import main
from api.service.threads import Threads

run = Threads.run


async def run_aloud(self, campaign, job, *, heavy=False):
    if heavy:
        print("A heavy job", file=sys.stderr, flush=True)
    return await run(self, campaign, job, heavy=heavy)


if __name__ == "__main__":
    Threads.run = run_aloud
    main()
