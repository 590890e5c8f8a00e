"""The two-player game at a real table. A battle is judged once both sides have all their cards in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Self

from karzar_widgets.games.karzar.cards import IRAN, SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.rules import BATTLES, BattleEnded, TwoRule, turns_in
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.position import replaced
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.trace import Step, Untraced
from karzar_widgets.kits.karzar.battle_row import BattleRow, RowEntry
from karzar_widgets.kits.tally import Tally
from karzar_widgets.logs import shape
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.karzar import read_two
from karzar_widgets.logs.notation import read_hero
from karzar_widgets.persian.names import seat_names
from karzar_widgets.stories.story import Place, Story
from karzar_widgets.ui.actions import action


def full_row(position: TwoPosition) -> TwoPosition:
    return replace(position, battles=position.battles + (Clash(),) * (BATTLES - len(position.battles)))


def read_row(log: dict[str, Any]) -> TwoPosition:
    *_, position = read_two(shape.check_shape(shape.TwoLog, log))
    return full_row(position)


class TwoTable(BattleRow[TwoPosition]):
    template = "kits/karzar_two/referee.html"
    longest_row = BATTLES

    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(full_row(TwoPosition()))

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        position = read_row({"game": game, "battles": stored})
        for index, battle in enumerate(position.battles):
            if index >= BATTLES or max(len(battle.iran), len(battle.turan)) > turns_in(index):
                raise Refusal("stored_unreadable")
        return cls(position)

    @classmethod
    def from_log(cls, log: dict[str, Any]) -> Self:
        position = judge(log).position
        assert isinstance(position, TwoPosition)
        table = cls(full_row(position))
        table.jump(max(len(position.battles) - 1, 0))
        return table

    def stored(self) -> object:
        return self.position.log()["battles"]

    def go_on_from(self, sheet: Tally, is_scored: bool) -> None:
        theirs = read_row(sheet.log).battles
        if self.position.battles[: sheet.size] != theirs[: sheet.size]:
            self.load(replace(self.position, battles=theirs))
        self.jump(sheet.size)

    def _judge(self) -> None:
        end = max(self.entered, default=-1) + 1
        self.replay = replace(self.position, battles=self.position.battles[:end]).replay()
        self.resolver, self.refusal = self.replay.resolver, self.replay.refusal
        if self.refusal and self.refusal.code == "after_end":
            self.refusal = Refusal("referee_two_is_over", battle=len(self.resolver.battles))

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A log has no gaps, so the whole battles close up, and the longer ninth waits for all the others."""
        whole = [index for index in range(BATTLES) if self.is_whole(index)]
        fitting = [index for place, index in enumerate(whole) if turns_in(place) == turns_in(index)]
        told = replace(self.position, battles=tuple(self.position.battles[index] for index in fitting))
        return told.log(), told.replay(Untraced()).result()

    def story(self) -> tuple[Story, int]:
        steps = [step for step in self.replay.steps if self._is_sure(step)]
        names = self.position.names or seat_names(self.game, len(SIDES))
        story = Story(self.game, names, {}, steps, *self.verdict())
        return story, story.start_of(Place("battle", self.at + 1)) or 0

    def _is_sure(self, step: Step) -> bool:
        """Who is ahead cannot be said while an earlier battle is left out, unless one side has its five."""
        if not isinstance(step.event, Standings | GameEnded):
            return True
        has_five = isinstance(step.event, GameEnded) and step.event.rule == TwoRule.GOAL
        return has_five or all(clash.fought for clash in step.view.battles)

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        kinds = (BattleEnded, Standings, GameEnded)
        here = [step for step in story.steps if len(step.view.battles) == self.at + 1]
        return [step for step in here if isinstance(step.event, kinds)]

    def _heroes_in(self, deck: Deck) -> Sequence[Hero]:
        return deck.two_player

    # What the template shows.

    def heroes(self, side: Side) -> list[Hero]:
        """Those of the open battle, with ids that no other card's coming or going shifts."""
        first = (self.at * len(SIDES) + SIDES.index(side)) * turns_in(BATTLES - 1)
        cards = self.position.battles[self.at].cards(side)
        return [hero._replace(id=id) for id, hero in enumerate(cards, first)]

    def is_whole(self, index: int) -> bool:
        return index < len(self.resolver.battles) and self.resolver.battles[index].fought

    @property
    def turns(self) -> int:
        return turns_in(self.at)

    @property
    def entered(self) -> list[int]:
        return [index for index, battle in enumerate(self.position.battles) if battle != Clash()]

    @property
    def has_result(self) -> bool:
        return not self.refusal and self.is_whole(self.at)

    @property
    def ending(self) -> GameEnded | None:
        last = self.replay.steps[-1] if self.replay.steps else None
        return last.event if last and isinstance(last.event, GameEnded) and self._is_sure(last) else None

    @property
    def is_last(self) -> bool:
        return self.at + 1 >= (len(self.resolver.battles) if self.resolver.finished else BATTLES)

    @property
    def row(self) -> list[RowEntry]:
        row = [RowEntry("later")] * BATTLES
        for index, clash in enumerate(self.resolver.battles):
            if clash.fought:
                row[index] = RowEntry(clash.winner or "nobody", list(map(clash.total, SIDES)))
        return row

    # Actions.

    def jump(self, index: int) -> None:
        self.at = index

    @action("hero", anytime=True, closes=True)
    def lay_hero(self, card: str) -> None:
        hero = read_hero(card)
        cards = self.position.battles[self.at].cards(hero.side)
        if len(cards) == self.turns:
            raise Refusal("referee_side_is_full", side=hero.side, most=self.turns)
        # This game's log holds only the power, even of a champion.
        self._put(hero.side, (*cards, hero._replace(champion=False, name="")))

    @action
    def take_back(self, key: Literal["heroes"], place: int, card: str) -> None:
        side = read_hero(card).side
        cards = self.position.battles[self.at].cards(side)
        self._put(side, cards[:place] + cards[place + 1 :])

    def _put(self, side: Side, cards: tuple[Hero, ...]) -> None:
        battle = self.position.battles[self.at]
        battle = battle._replace(iran=cards) if side is IRAN else battle._replace(turan=cards)
        self.edit(replace(self.position, battles=replaced(self.position.battles, self.at, battle)))

    def _go_to_change(self, undone: TwoPosition) -> None:
        differing = [at for at, battle in enumerate(self.position.battles) if battle != undone.battles[at]]
        self.at = max(differing, default=self.at)

    def clear(self) -> None:
        self.at = 0
        self.load(full_row(replace(self.position, battles=())))
