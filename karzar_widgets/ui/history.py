"""The states that undo returns to."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2s
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

State = TypeVar("State")
DEPTH = 100
# Every tap sends the stored history to the browser.
MOST_CHARACTERS = 20_000
# A text as a change to the one after it: how much of its head stays, a new middle, and how much of its tail.
Patch = tuple[int, str, int]


class History(Generic[State]):
    def __init__(self) -> None:
        self._states: list[State] = []

    def __len__(self) -> int:
        return len(self._states)

    def push(self, state: State) -> None:
        self._states = [*self._states[1 - DEPTH :], state]

    def pop(self) -> State:
        return self._states.pop()


class Patches(NamedTuple):
    # Of the text that they lead back from.
    digest: str
    latest_first: list[Patch]


def _read_patches(data: Data) -> Patches:
    patches = [(int(head), str(middle), int(tail)) for head, middle, tail in data["patches"][:DEPTH]]
    return Patches(data["digest"], patches)


FORMAT = Format(1, _read_patches, lambda value: {"digest": value.digest, "patches": value.latest_first})


class StoredHistory(History[State]):
    """Outlives its page. A state from an earlier visit is read only when undo reaches it."""

    def __init__(
        self, storage: Storage, key: str, write: Callable[[State], str], read: Callable[[str], State]
    ) -> None:
        """`read` raises a `Refusal` for a text that it cannot take."""
        super().__init__()
        self._slot = Slot(storage, key, FORMAT)
        self._write, self._read = write, read
        self._texts: list[str] = []

    def __len__(self) -> int:
        return len(self._texts)

    def push(self, state: State) -> None:
        super().push(state)
        self._texts = [*self._texts[1 - DEPTH :], self._write(state)]

    def pop(self) -> State:
        text = self._texts.pop()
        return super().pop() if self._states else self._read(text)

    def recall(self, present: State) -> None:
        """Takes up the stored history, if it is the one that led to `present`."""
        text, stored = self._write(present), self._slot.load()
        if stored and stored.digest == _digest(text):
            for head, middle, tail in stored.latest_first:
                rest = text[head:]
                text = text[:head] + middle + rest[max(len(rest) - tail, 0) :]
                self._texts.insert(0, text)

    def save(self, present: State) -> None:
        texts = [self._write(present), *reversed(self._texts)]
        patches = list(map(_patch, texts, texts[1:]))
        while sum(len(middle) for _, middle, _ in patches) > MOST_CHARACTERS:
            patches.pop()
        if patches:
            self._slot.save(Patches(_digest(texts[0]), patches))
        else:
            self._slot.clear()


def _digest(text: str) -> str:
    return blake2s(ascii(text).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=2 * DEPTH)
def _patch(later: str, earlier: str) -> Patch:
    head = _shared(later, earlier)
    tail = _shared(later[head:][::-1], earlier[head:][::-1])
    return head, earlier[head : len(earlier) - tail], tail


def _shared(one: str, other: str) -> int:
    """How many characters both begin with."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
