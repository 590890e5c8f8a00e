"""Naro's rounds at a real table.

The lab's editor changes a position's last round, so those after the one shown wait under the key `later`.
"""

from collections.abc import Sequence
from typing import Any, Self

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Kind
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.pages.lab.editor import Position, without_empty
from karzar_widgets.pages.lab.naro_drafts import tidy
from karzar_widgets.pages.lab.naro_editor import NaroEditor
from karzar_widgets.pages.lab.naro_scene import DraftScene
from karzar_widgets.pages.lab.positions import read_position
from karzar_widgets.pages.lab.rounds import BOX, FACES, HIDING, PILE, Replay
from karzar_widgets.pages.referee.table import Table
from karzar_widgets.pages.referee.written import read_part, write_part
from karzar_widgets.pages.step.deal import whole_number
from karzar_widgets.pages.step.story import Story

# More than any game lasts.
MOST_ROUNDS = 100
UNTOLD = (events.LootShown, events.CountedDown)
HEAD_KEYS = ("game", "format", "names", "rulings", "players")


def smallest_bill(game: str) -> int:
    """Stands for each card of a round whose money has not been tapped in."""
    return min(card.value for card in FACES[game].values() if card.kind is Kind.BILL)


def lacks_money(game: str, entry: dict[str, Any]) -> bool:
    """A real round of nothing but the smallest bill is too rare to tell apart."""
    return set(entry[PILE[game]]) == {smallest_bill(game)}


def is_blank(game: str, entry: dict[str, Any]) -> bool:
    moves = any(entry["aims"]) or entry.get(HIDING[game]) or entry.get("picks")
    return not moves and (lacks_money(game, entry) or not entry[PILE[game]])


def with_new_round(position: Position) -> Position:
    game, seats = position["game"], [None] * position["players"]
    cards = {"cards": list(seats)} if game == BOX else {}
    entry = {PILE[game]: [], "aims": seats, **cards}
    draft = position | {"rounds": [*position.get("rounds", ()), entry]}
    tidy(draft, [smallest_bill(game)])
    return draft


class NaroTable(NaroEditor, Table):
    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(with_new_round({"game": game, "players": GAMES[game].player_counts[0]}))

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        if not isinstance(stored, list) or not 0 < len(stored) <= MOST_ROUNDS:
            raise Refusal("referee_unreadable")
        first, *others = (read_part(game, part) for part in stored)
        if any(part["players"] != first["players"] for part in others):
            raise Refusal("referee_unreadable")
        return cls(without_empty(first | {"later": [part["rounds"][0] for part in others]}))

    @classmethod
    def from_log(cls, log: Position) -> Self:
        if "count" in log:
            raise Refusal("nothing_to_show", "count")
        return cls(read_position(log, log["game"]) if log["rounds"] else with_new_round(log))

    def stored(self) -> object:
        """The first round's part also holds the switches, the boss and the start."""
        first, *others = self.rounds
        return [
            write_part(self.position | {"rounds": [first]}),
            *(write_part({"game": self.game, "rounds": [entry]}) for entry in others),
        ]

    def _judge(self) -> None:
        super()._judge()
        self.oddity = None
        self.at = len(self.position["rounds"]) - 1
        self.whole = self._replay(self.rounds) if "later" in self.position else self.replay

    def _replay(self, rounds: list[dict[str, Any]]) -> Replay:
        position = {key: value for key, value in self.position.items() if key != "later"}
        return Replay(position | {"rounds": rounds})

    def _tidy(self, draft: Position) -> None:
        tidy(draft, [smallest_bill(self.game)])

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """Without a last round that has only been opened."""
        *earlier, last = self.rounds
        return (self._replay(earlier) if is_blank(self.game, last) else self.whole).verdict()

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        untold = (*UNTOLD, events.Picked) if self.lacks_money else UNTOLD
        here = [step for step in story.steps if step.view.round > self.replay.opening.round]
        return [step for step in here if not isinstance(step.event, untold)]

    # What the template shows.

    @property
    def rounds(self) -> list[dict[str, Any]]:
        return [*self.position["rounds"], *self.position.get("later", ())]

    def scene(self) -> DraftScene:
        """Money that is only assumed shows no amount."""
        scene = super().scene()
        if self.lacks_money:
            left = self.replay.opening.centre
            centre = [card if card in left else card._replace(value=0) for card in scene.view.centre]
            scene.view = scene.view._replace(centre=tuple(centre))
        return scene

    def number(self, index: int) -> int:
        """A table may have begun in mid-game."""
        return int(self.position.get("start", {}).get("round", 1)) + index

    @property
    def is_blank(self) -> bool:
        return is_blank(self.game, self.entry)

    @property
    def is_empty(self) -> bool:
        return "start" not in self.position and len(self.rounds) == 1 and self.is_blank

    @property
    def is_last(self) -> bool:
        return self.replay.table.finished

    @property
    def is_possible(self) -> bool:
        return self.whole.refusal is None

    @property
    def lacks_money(self) -> bool:
        return lacks_money(self.game, self.entry)

    @property
    def unpriced(self) -> list[int]:
        """The numbers of the rounds whose money is only assumed."""
        rounds = enumerate(self.rounds)
        return [
            self.number(index)
            for index, entry in rounds
            if lacks_money(self.game, entry) and not is_blank(self.game, entry)
        ]

    @property
    def broken(self) -> int | None:
        """The first round that cannot happen, as a later one may not after a correction."""
        return len(self.rounds) - self.whole.rounds_left if self.whole.refusal else None

    # Actions.

    def on_jump(self, index: str) -> None:
        """One past the last opens a new round. None is reached past a round that cannot happen."""
        rounds = self.rounds
        furthest = len(rounds) - self.whole.table.finished if self.broken is None else self.broken
        to = min(whole_number("at", index, 0, MOST_ROUNDS - 1), furthest)
        if to == self.at:
            return
        self.mode, self.slot = "aim", 0
        moved = without_empty(self.position | {"rounds": rounds[: to + 1], "later": rounds[to + 1 :]})
        if to == len(rounds):
            self.load(with_new_round(moved))
            return
        self.position = moved
        with self._editing():
            pass

    def on_drop(self, _: str) -> None:
        """Removes the rounds after this one."""
        with self._editing() as draft:
            draft.pop("later", None)

    def on_players(self, value: str) -> None:
        if "later" in self.position:
            raise Refusal("referee_seats_are_fixed")
        super().on_players(value)

    def on_clear(self, _: str) -> None:
        self.mode, self.slot = "aim", 0
        self.load(with_new_round({key: self.position[key] for key in HEAD_KEYS if key in self.position}))
