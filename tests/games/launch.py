"""The `cairnway` command, as if the folders in CAIRNWAY_GAMES were in `domain/`."""

import os

import domain
from api.cli import main

domain.__path__.append(os.environ["CAIRNWAY_GAMES"])

if __name__ == "__main__":
    main()
