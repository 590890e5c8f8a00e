"""The hands as each viewer sees them. Most steps change no hand, so their views share these."""

from collections.abc import Mapping

from karzar_widgets.games.karzar.cards import Helper, Hero, Side
from karzar_widgets.games.karzar.view import KarzarHand
from karzar_widgets.games.trace import known


class HandViews:
    """Every seat's cards at one moment, from the front and from behind."""

    def __init__(
        self, heroes: list[list[Hero]], helpers: list[list[Helper]], kings: Mapping[int, Side]
    ) -> None:
        self._cards = (list(map(list, heroes)), list(map(list, helpers)), dict(kings))
        self._faces: list[tuple[KarzarHand, KarzarHand]] = []
        for seat, (own_heroes, own_helpers) in enumerate(zip(heroes, helpers, strict=True)):
            public = len(own_heroes), len(own_helpers), seat in kings
            front = KarzarHand(*public, tuple(own_heroes), tuple(own_helpers), kings.get(seat))
            self._faces.append((front, KarzarHand(*public, None, None, None)))

    def are(self, heroes: list[list[Hero]], helpers: list[list[Helper]], kings: Mapping[int, Side]) -> bool:
        return self._cards == (heroes, helpers, kings)

    def seen_by(self, viewer: int | None) -> tuple[KarzarHand, ...]:
        return tuple([known(viewer, seat, front) or back for seat, (front, back) in enumerate(self._faces)])
