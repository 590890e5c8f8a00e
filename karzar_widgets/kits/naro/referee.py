"""Naro's rounds at a real table: the lab's editor, able to go back to any round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, cast

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import UNTOLD
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import POSITIONS, NaroPosition
from karzar_widgets.games.position import Gap, present
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step, Untraced
from karzar_widgets.kits.naro.data import read_data
from karzar_widgets.kits.naro.draft_scene import DraftScene
from karzar_widgets.kits.naro.drafts import blank_round, through, tidy
from karzar_widgets.kits.naro.editor import NaroEditor, verdict_of
from karzar_widgets.kits.naro.money import without_money, without_totals
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.kits.tally import Tally
from karzar_widgets.kits.written import read_part, write_part
from karzar_widgets.logs.judge import judge
from karzar_widgets.stories.story import Place, Story
from karzar_widgets.ui.actions import action

# More than any game lasts.
MOST_ROUNDS = 100
CEREMONY = (events.LootShown, events.CountedDown)
MONEY_RESULTS = ("totals", "winners", "scores")
# The editor's tab that fills each kind of gap.
TABS = {"card": "loot", "picks": "picks"}


def is_blank(played: RoundCards) -> bool:
    moves = any(aim is not None for aim in played.aims) or played.hiding or played.picks
    return not moves and set(played.turned_up) <= {UNTOLD}


def with_new_round(position: NaroPosition) -> NaroPosition:
    longer = replace(position, rounds=(*position.rounds, blank_round(position.players)))
    return tidy(longer, len(position.rounds), [UNTOLD])


class NaroTable(NaroEditor, RefereeTable[NaroPosition]):
    template = "kits/naro/referee.html"
    part = "round"
    longest_row = MOST_ROUNDS

    def __init__(self, position: NaroPosition, at: int = 0) -> None:
        self.at = at
        super().__init__(position)

    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(with_new_round(POSITIONS[game](players=GAMES[game].player_counts[0])))

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        if not isinstance(stored, list) or not 0 < len(stored) <= MOST_ROUNDS:
            raise Refusal("stored_unreadable")
        head = dict(stored[0]) if isinstance(stored[0], dict) else {}
        names = head.pop("names", None)
        first, *_ = parts = [read_part(game, part) for part in (head, *stored[1:])]
        seated = judge({"game": game, "players": first.players, "names": names, "rounds": []}).position
        if any(part.players != first.players for part in parts):
            raise Refusal("stored_unreadable")
        return cls(replace(first, names=seated.names, rounds=tuple(part.rounds[0] for part in parts)))

    @classmethod
    def from_log(cls, log: dict[str, Any]) -> Self:
        if log["rounds"] or "count" in log:
            return cls(read_data(log), len(log["rounds"]) - 1)
        return cls(with_new_round(cast(NaroPosition, judge(log).position)))

    @classmethod
    def in_state(cls, state: tuple[NaroPosition, int]) -> Self:
        return cls(*state)

    def stored(self) -> object:
        """The first round's part also holds the names, the switches, the boss and the start."""
        bare = POSITIONS[self.game](players=self.players)
        return [
            write_part(through(self.position, 0)) | present(names=list(self.position.names)),
            *(write_part(replace(bare, rounds=(played,))) for played in self.rounds[1:]),
        ]

    def go_on_from(self, sheet: Tally, is_scored: bool) -> None:
        """A round depends on the wounds and the badge, so the sheet's rounds come along."""
        is_same_game = (list(self.names), self.rulings) == (sheet.names, sheet.rulings)
        entries = self.position.log()["rounds"]
        is_ahead = len(entries) > sheet.size and all(map(sheet.is_same, sheet.entries, entries))
        if not (is_same_game and is_ahead):
            theirs = cast(NaroPosition, sheet.position)
            self._open_round(replace(theirs, names=theirs.names and tuple(sheet.names)))

    def _round_to_edit(self, position: NaroPosition) -> int:
        return min(self.at, len(position.rounds) - 1)

    def _judge(self) -> None:
        super()._judge()
        self.oddity = None
        self.whole = self.position.replay(Untraced()) if self.has_later_rounds else self.replay

    def _tidy(self, position: NaroPosition) -> NaroPosition:
        return tidy(position, self.at, [UNTOLD])

    @property
    def state(self) -> tuple[NaroPosition, int]:
        """A change of the boss or of a switch does not show in which round it was made."""
        return self.position, self.at

    def _return_to(self, state: tuple[NaroPosition, int]) -> None:
        self.position, self.at = state

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """With a gap, it has no log, totals or winners."""
        log, result = verdict_of(replace(self.position, rounds=self._begun).replay(Untraced()))
        if self.gaps:
            return None, {key: value for key, value in result.items() if key not in MONEY_RESULTS}
        return log, result

    @property
    def _begun(self) -> tuple[RoundCards, ...]:
        """Without a last round that has only been opened."""
        return self.rounds[:-1] if is_blank(self.rounds[-1]) else self.rounds

    def story(self) -> tuple[Story, int]:
        story, start = super().story()
        if not self.lacks_money:
            return story, start
        story = Story(self.game, self.names, self.rulings, without_money(story.steps), {}, story.result)
        return story, story.start_of(Place("round", self.number(self.at))) or 0

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        here = [step for step in story.steps if step.view.round == self.number(self.at)]
        return [step for step in here if not isinstance(step.event, CEREMONY)]

    # What the template shows.

    @property
    def rounds(self) -> tuple[RoundCards, ...]:
        return self.position.rounds

    @property
    def has_later_rounds(self) -> bool:
        return self.at + 1 < len(self.rounds)

    def scene(self) -> DraftScene:
        scene = super().scene()
        if any(gap.at < self.at for gap in self.gaps):
            scene.view = without_totals(scene.view)
        return scene

    @property
    def is_blank(self) -> bool:
        return is_blank(self.played)

    @property
    def is_empty(self) -> bool:
        return not self.position.start and not self._begun

    @property
    def is_last(self) -> bool:
        return self.replay.resolver.finished

    @property
    def can_go_on(self) -> bool:
        """Nobody need aim in a round."""
        return not self.is_last

    @property
    def is_possible(self) -> bool:
        return self.whole.refusal is None

    @property
    def lacks_money(self) -> bool:
        return bool(self.replay.missing)

    @property
    def gaps(self) -> list[Gap]:
        return [gap for gap in self.whole.missing if gap.at < len(self._begun)]

    @property
    def broken(self) -> int | None:
        """The first round that cannot happen, as a later one may not after a correction."""
        return self.whole.played if self.whole.refusal else None

    # Actions.

    def jump(self, index: int) -> None:
        """One past the last opens a new round. None is reached past a round that cannot happen."""
        furthest = len(self.rounds) - self.whole.resolver.finished if self.broken is None else self.broken
        to = min(index, MOST_ROUNDS - 1, furthest)
        if to == len(self.rounds):
            self._open_round(self.position)
        elif to != self.at:
            self.mode, self.slot, self.at = "aim", 0, to
            self.edit(self.position)

    def _open_round(self, earlier: NaroPosition) -> None:
        self.load(with_new_round(earlier))
        self.mode, self.slot, self.at = "aim", 0, len(earlier.rounds)
        self._judge()

    @action(closes=True)
    def fill(self) -> None:
        """Goes to where the first gap is filled."""
        gap = self.gaps[0]
        self.jump(gap.at)
        self.mode, self.pile, self.slot = TABS[gap.what], "new", gap.place if gap.what == "card" else 0

    @action(closes=True)
    def drop(self) -> None:
        """Removes the rounds after this one."""
        self.edit(through(self.position, self.at))

    def set_players(self, players: int) -> None:
        if len(self.rounds) > 1:
            raise Refusal("referee_seats_are_fixed")
        super().set_players(players)

    def clear(self) -> None:
        self._open_round(replace(self.position, boss=None, start=None, rounds=()))
