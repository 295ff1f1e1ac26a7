"""What the service rejects, beyond what the games do."""

from domain.errors import Rejected


class Unauthorized(Rejected):
    """No token, or one that is unknown or revoked."""

    def __init__(self, detail: str = "This token is unknown or revoked; ask the GM for another.") -> None:
        super().__init__(detail)


class Stale(Rejected):
    """A journey or a character is no longer at the version that the caller named."""


class Busy(Rejected):
    """Past a limit that passes with time."""

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
