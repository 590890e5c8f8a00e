"""What the engine makes of a karzar's battles, arranged for the editor."""

from collections.abc import Sequence
from itertools import count, zip_longest
from typing import NamedTuple

from karzar_widgets.games.karzar.cards import Hero, Kind, Play
from karzar_widgets.games.karzar.events import BattleEnded
from karzar_widgets.games.karzar.view import Arch, Fate, KarzarView
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace, Untraced
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import read_hero, read_play

# One battle as a table log writes it.
Battle = dict[str, list[str]]


class Prospect(NamedTuple):
    """What one more helper would change."""

    kind: Kind
    possible: bool
    # The battles whose winner would differ, as they would then stand.
    turned: Sequence[tuple[int, Arch]] = ()
    # Those in which only the heroes or their powers would.
    touched: Sequence[tuple[int, Arch]] = ()


class Fight:
    """The battles are fought up to the first that cannot happen."""

    def __init__(self, battles: list[Battle], rulings: Rulings, trace: Trace) -> None:
        self.battles = battles
        self.rulings = rulings
        self.steps = trace.steps
        self.refusal: Refusal | None = None
        try:
            judge({"game": "karzar", "rulings": dict(rulings), "karzars": [{"battles": battles}]}, trace)
        except Refusal as refusal:
            self.refusal = refusal
        self.view: KarzarView = trace.look()._replace(battle=None)

    def cards(self, index: int) -> tuple[list[Hero], list[Play]]:
        """A battle's cards, numbered as the judge numbers them."""
        ids = count()
        for battle in self.battles[: index + 1]:
            heroes = [read_hero(card, ids) for card in battle["heroes"]]
            plays = [read_play(card, ids) for card in battle.get("helpers", ())]
        return heroes, plays

    def hero_state(self, index: int, hero: Hero) -> str:
        here, *later = self.view.arches[index:]
        if not here.fought:
            return ""
        if later and later[0].sent == hero:
            return "sent"
        if all(lead.hero != hero for lead in here.leads):
            return "dead"
        return "won" if hero.side is here.winner else ""

    def fate(self, index: int, play: Play) -> Fate | None:
        for event, view in self.steps:
            if isinstance(event, BattleEnded) and view.battle.place == index:
                fate: Fate | None = view.battle.fates.get(play.card)
                return fate
        return None

    def prospect(self, kind: Kind, index: int, helpers: list[str]) -> Prospect:
        """Fights the later battles again too, since the Witch, Zal and Rameshgar tie them together."""
        battles = list(self.battles)
        battles[index] = battles[index] | {"helpers": helpers}
        other = Fight(battles, self.rulings, Untraced())
        if other.refusal:
            return Prospect(kind, possible=False)
        turned, touched = [], []
        for place, (now, then) in enumerate(
            zip_longest(self.view.arches, other.view.arches, fillvalue=Arch())
        ):
            if now.winner != then.winner:
                turned.append((place, then))
            elif _heroes_left(now) != _heroes_left(then):
                touched.append((place, then))
        return Prospect(kind, True, turned, touched)


def _heroes_left(arch: Arch) -> object:
    """Without the cards' numbers, which one more card shifts."""
    return [(lead.hero.side, lead.power) for lead in arch.leads] if arch.fought else str(arch.sent)
