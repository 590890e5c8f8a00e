"""Naro's rounds at a real table.

The lab's editor changes a position's last round, so those after the one shown wait under the key `later`.
"""

from collections.abc import Sequence
from typing import Any, Self

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.naro import events
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.naro.data import read_data
from karzar_widgets.kits.naro.dict_editor import Position, without_empty
from karzar_widgets.kits.naro.draft_scene import DraftScene
from karzar_widgets.kits.naro.drafts import tidy
from karzar_widgets.kits.naro.editor import NaroEditor
from karzar_widgets.kits.naro.money import Gap, gaps, without_money, without_totals
from karzar_widgets.kits.naro.rounds import BOX, HIDING, PILE, UNTOLD_CARD, Replay
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.kits.tally import Tally, is_same_entry
from karzar_widgets.kits.written import read_part, write_part
from karzar_widgets.logs.judge import judge
from karzar_widgets.stories.story import Place, Story
from karzar_widgets.ui.actions import action

# More than any game lasts.
MOST_ROUNDS = 100
UNTOLD = (events.LootShown, events.CountedDown)
MONEY_RESULTS = ("totals", "winners", "scores")
HEAD_KEYS = ("game", "format", "names", "rulings", "players")


def is_blank(game: str, entry: dict[str, Any]) -> bool:
    moves = any(entry["aims"]) or entry.get(HIDING[game]) or entry.get("picks")
    return not moves and set(entry[PILE[game]]) <= {UNTOLD_CARD.written}


def with_new_round(position: Position) -> Position:
    game, seats = position["game"], [None] * position["players"]
    cards = {"cards": list(seats)} if game == BOX else {}
    entry = {PILE[game]: [], "aims": seats, **cards}
    draft = position | {"rounds": [*position.get("rounds", ()), entry]}
    tidy(draft, [UNTOLD_CARD.written])
    return draft


class NaroTable(NaroEditor, RefereeTable[Any]):
    template = "kits/naro/referee.html"
    part = "round"
    longest_row = MOST_ROUNDS

    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(with_new_round({"game": game, "players": GAMES[game].player_counts[0]}))

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        if not isinstance(stored, list) or not 0 < len(stored) <= MOST_ROUNDS:
            raise Refusal("stored_unreadable")
        head = dict(stored[0]) if isinstance(stored[0], dict) else {}
        names = head.pop("names", None)
        first, *others = (read_part(game, part) for part in (head, *stored[1:]))
        if names is not None:
            seated = {"game": game, "players": first["players"], "names": names, "rounds": []}
            first["names"] = judge(seated).log.get("names")
        if any(part["players"] != first["players"] for part in others):
            raise Refusal("stored_unreadable")
        return cls(without_empty(first | {"later": [part["rounds"][0] for part in others]}))

    @classmethod
    def from_log(cls, log: Position) -> Self:
        is_new = not log["rounds"] and "count" not in log
        return cls(with_new_round(log) if is_new else read_data(log))

    def stored(self) -> object:
        """The first round's part also holds the names, the switches, the boss and the start."""
        first, *others = self.rounds
        return [
            write_part(self.position | {"rounds": [first]})
            | without_empty({"names": self.position.get("names")}),
            *(write_part({"game": self.game, "rounds": [entry]}) for entry in others),
        ]

    def go_on_from(self, sheet: Tally, is_scored: bool) -> None:
        """A round depends on the wounds and the badge, so the sheet's rounds come along."""
        is_same_game = (list(self.names), self.rulings) == (sheet.names, sheet.rulings)
        is_ahead = len(self.rounds) > sheet.size and all(map(is_same_entry, sheet.entries, self.rounds))
        if not (is_same_game and is_ahead):
            self.load(with_new_round(sheet.log | ({"names": sheet.names} if "names" in sheet.log else {})))

    def _judge(self) -> None:
        super()._judge()
        self.oddity = None
        self.at = len(self.position["rounds"]) - 1
        self.whole = self._replay(self.rounds) if "later" in self.position else self.replay

    def _replay(self, rounds: list[dict[str, Any]]) -> Replay:
        position = {key: value for key, value in self.position.items() if key != "later"}
        return Replay(position | {"rounds": rounds})

    def _tidy_draft(self, draft: Position) -> None:
        tidy(draft, [UNTOLD_CARD.written])

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """Without a last round that has only been opened. With a gap, it has no log, totals or winners."""
        *earlier, last = self.rounds
        log, result = (self._replay(earlier) if is_blank(self.game, last) else self.whole).verdict()
        if self.gaps:
            return None, {key: value for key, value in result.items() if key not in MONEY_RESULTS}
        return log, result

    def story(self) -> tuple[Story, int]:
        story, start = super().story()
        if not self.lacks_money:
            return story, start
        story = Story(self.game, self.names, self.rulings, without_money(story.steps), {}, story.result)
        return story, story.start_of(Place("round", self.replay.opening.round + 1)) or 0

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        here = [step for step in story.steps if step.view.round > self.replay.opening.round]
        return [step for step in here if not isinstance(step.event, UNTOLD)]

    # What the template shows.

    @property
    def rounds(self) -> list[dict[str, Any]]:
        return [*self.position["rounds"], *self.position.get("later", ())]

    def scene(self) -> DraftScene:
        scene = super().scene()
        if any(gap.at < self.at for gap in self.gaps):
            scene.view = without_totals(scene.view)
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
    def can_go_on(self) -> bool:
        """Nobody need aim in a round."""
        return not self.is_last

    @property
    def is_possible(self) -> bool:
        return self.whole.refusal is None

    @property
    def lacks_money(self) -> bool:
        return any(gaps(self.replay))

    @property
    def gaps(self) -> list[Gap]:
        """A last round that has only been opened is no gap."""
        played = len(self.rounds) - is_blank(self.game, self.rounds[-1])
        return [gap for gap in gaps(self.whole) if gap.at < played]

    @property
    def broken(self) -> int | None:
        """The first round that cannot happen, as a later one may not after a correction."""
        return len(self.rounds) - self.whole.rounds_left if self.whole.refusal else None

    # Actions.

    def jump(self, index: int) -> None:
        """One past the last opens a new round. None is reached past a round that cannot happen."""
        rounds = self.rounds
        furthest = len(rounds) - self.whole.table.finished if self.broken is None else self.broken
        to = min(index, MOST_ROUNDS - 1, furthest)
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

    @action(closes=True)
    def fill(self) -> None:
        """Goes to where the first gap is filled."""
        gap = self.gaps[0]
        self.jump(gap.at)
        self.mode, self.pile, self.slot = gap.mode, "new", gap.slot

    @action(closes=True)
    def drop(self) -> None:
        """Removes the rounds after this one."""
        with self._editing() as draft:
            draft.pop("later", None)

    def set_players(self, players: int) -> None:
        if "later" in self.position:
            raise Refusal("referee_seats_are_fixed")
        super().set_players(players)

    def clear(self) -> None:
        self.mode, self.slot = "aim", 0
        self.load(with_new_round({key: self.position[key] for key in HEAD_KEYS if key in self.position}))
