"""The screens that answer from recorded frames while Python starts."""

from collections.abc import Callable
from typing import NamedTuple

from karzar_widgets.content.rulebook import find_book
from karzar_widgets.export.recording import Recording, record
from karzar_widgets.session.app import AppSession


class Reel(NamedTuple):
    """One download. It holds its routes, and the links from them that start with `within`."""

    routes: tuple[str, ...]
    within: tuple[str, ...] = ()
    # With one of these keys in the browser, Python would show another game, so the recording is not used.
    unless_stored: tuple[str, ...] = ()

    def recorded(self, new_session: Callable[[], AppSession]) -> Recording:
        return record(self.routes, new_session, follows=lambda route: route.startswith(self.within))


def _book(name: str) -> Reel:
    entries = [entry.route for entry in find_book(name).entries.values()]
    return Reel((f"/rules/{name}", *entries), (f"/rules/{name}?chapter=",))


REELS = {
    "home": Reel(("/",)),
    "path-karzar": Reel(("/learn/karzar/quick",), ("/learn/karzar/quick",)),
    "path-naro": Reel(("/learn/naro/quick",), ("/learn/naro/quick",)),
    "rules-karzar": _book("karzar"),
    "rules-naro": _book("naro"),
    "step-karzar": Reel(("/step/karzar",), unless_stored=("deck",)),
    "step-naro": Reel(("/step/naro-sheriff",)),
}
