"""Why some input cannot be accepted, as a code that `content/` puts into words."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(ValueError):
    def __init__(self, code: str, *path: str | int, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.path = path
        self.facts = facts

    @property
    def where(self) -> str:
        """The place in JSON notation, such as `karzars[0].battles[2].heroes[1]`."""
        parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return "".join(parts).removeprefix(".")


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """Puts `path` in front of the place of any refusal raised in the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.path = (*path, *refusal.path)
        raise
