"""The ways in which the games say no. Each message tells the reader what to do instead."""


class Rejected(Exception):
    """A request that changes nothing."""


class Refused(Rejected):
    """Against the rules, as things stand."""


class Forbidden(Rejected):
    """Not this caller's to do."""


class Absent(Rejected):
    """No such thing, as far as this caller knows."""


class TooLarge(Rejected):
    """Past a stated limit of size."""


class Unreadable(Rejected):
    """Not even well formed."""


class Invalid(Rejected):
    """Wrong whatever the state. `pointer` is the field's JSON Pointer, such as `/stages/0/name`."""

    def __init__(self, detail: str, pointer: str = "") -> None:
        super().__init__(detail)
        self.pointer = pointer


class Damaged(Exception):
    """Something stored cannot be read or replayed. The message says where, and quotes none of it."""
