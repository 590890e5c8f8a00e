"""The stages of lesson 8 in which the learner plays the duel."""

import secrets
from collections.abc import Mapping, Sequence
from fractions import Fraction

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.blackboard.topics import bluff_games
from karzar_widgets.blackboard.topics.bluff_games import BOTS, CALM, BotDuel
from karzar_widgets.blackboard.topics.bluff_sandbox import Sandbox
from karzar_widgets.charts.lessons import BLUE, RUST, Plot, Series
from karzar_widgets.charts.strategy import running_averages
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.duel import Duel, Habit, Role, equilibrium_move, exploiter_move
from karzar_widgets.ui.actions import action


class BluffPage(LessonPage):
    template = "blackboard/topics/bluff.html"
    bots = BOTS

    def take_keys(self, keys: Mapping[str, str]) -> None:
        self.sandbox = Sandbox(keys)
        role = keys.get("role", Role.SHOOTER)
        if role not in list(Role):
            raise Refusal("odds_role", given=role, known=list(Role))
        self.role = Role(role)

    def link_keys(self) -> dict[str, object]:
        role = {"role": self.role} if self.role is Role.TARGET else {}
        return super().link_keys() | role | self.sandbox.link_keys()

    @property
    def actors(self) -> tuple[object, ...]:
        return (*super().actors, self.sandbox)

    def go(self, at: int) -> None:
        super().go(at)
        self.sandbox.shown = None

    @property
    def tick_ms(self) -> int | None:
        return self.sandbox.tick_ms or super().tick_ms

    def tick(self) -> None:
        super().tick()
        self.sandbox.tick()

    def games_with(self, bot: str) -> list[BotDuel]:
        """Those in this role, with the sliders' cards and stakes. There is always one, perhaps not begun."""
        fresh = BotDuel(bot, self.role, Duel(**self.settings))
        return [game for game in bluff_games.load(self.record) if game.is_like(fresh)] or [fresh]

    @property
    def game(self) -> BotDuel:
        return self.games_with(self.step.kind if self.step.kind in BOTS else CALM)[-1]

    @property
    def context(self) -> object:
        game = self.game
        return super().context, game.role, len(self.totals(game.bot)), game.duel.cards_left

    @property
    def habit(self) -> Habit:
        return bluff_games.habit(bluff_games.load(self.record), self.role)

    def totals(self, bot: str) -> list[int]:
        return [game.duel.total(self.role) for game in self.games_with(bot) if game.duel.over]

    def average(self, bot: str) -> Fraction | None:
        return Fraction(sum(totals), len(totals)) if (totals := self.totals(bot)) else None

    @action("role", anytime=True)
    def take_role(self, role: Role) -> None:
        self.role = role

    @action(answer=True)
    def move(self, bold: bool) -> None:
        game = self.game
        games = bluff_games.load(self.record)
        if game in games:
            games.remove(game)
        played = game.duel.answered(self.role, bold, self._reply(game))
        bluff_games.save(self.record, [*games, game._replace(duel=played)])

    def _reply(self, game: BotDuel) -> bool:
        if game.bot == CALM:
            # Not from the link's seed, which would give every move away.
            return equilibrium_move(game.duel, self.role.other, Stream(secrets.randbits(128)))
        return exploiter_move(game.duel, self.role.other, self.habit.rate)

    @action
    def again(self) -> None:
        fresh = self.game._replace(duel=self.game.duel.opening)
        bluff_games.save(self.record, [*bluff_games.load(self.record), fresh])

    def plots(self) -> Sequence[Plot]:
        if self.step.kind not in (*BOTS, "results"):
            return super().plots()
        words = self.lesson.words("results")
        totals = [
            Series(words[bot], self.totals(bot), colour)
            for bot, colour in zip(BOTS, (BLUE, RUST), strict=True)
        ]
        return [running_averages(words, totals, self.game.duel.value(self.role))]


PAGE = BluffPage
