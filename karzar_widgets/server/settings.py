"""What the command decides and the server follows."""

from typing import NamedTuple


class Settings(NamedTuple):
    host: str
    port: int
    base_url: str
    # How many to get ready for; 0 outside a classroom.
    classroom: int
    cap: int
    idle_seconds: int
    # Behind a proxy, phones open an address that is none of this machine's.
    join_url: str | None = None
