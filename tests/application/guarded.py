"""The `cairnway` command, with a guard on its application that refuses whoever asks to be refused."""

from functools import partial

from litestar import Litestar
from litestar.exceptions import PermissionDeniedException

import api.app
from api.cli import main


async def refuse_on_request(connection, handler):
    if "refuse-me" in connection.headers:
        raise PermissionDeniedException(f"Stopped at {handler.handler_name}.")


if __name__ == "__main__":
    api.app.Litestar = partial(Litestar, guards=[refuse_on_request])
    main()
