"""The duels that a learner has played against the bots, as the browser keeps them."""

import re
from functools import lru_cache
from typing import NamedTuple

from karzar_widgets.blackboard.record import LessonRecord
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.duel import Duel, Habit, Role
from karzar_widgets.odds.questions import QUESTIONS

# The equilibrium bot and the exploiter. Each is also the step at which it is played.
CALM, READER = BOTS = ("calm", "reader")
MOST_GAMES = 200
# A game is `BOT,ROLE,N,B,PRIZE,WOUND,ROUNDS`. A round is a digit: 2 for a Bang, plus 1 if the target stood.
WRITTEN = re.compile(rf"({'|'.join(BOTS)}),({'|'.join(Role)}),(\d+),(\d+),(\d+),(\d+),([0-3]*)")


class BotDuel(NamedTuple):
    bot: str
    # The learner's.
    role: Role
    duel: Duel

    def __str__(self) -> str:
        duel = self.duel
        rounds = "".join(str(2 * played.bang + played.stands) for played in duel.rounds)
        return f"{self.bot},{self.role},{duel.n},{duel.b},{duel.prize},{duel.wound},{rounds}"

    def is_like(self, other: "BotDuel") -> bool:
        """The same bot, role, cards and stakes."""
        return (self.bot, self.role, self.duel.opening) == (other.bot, other.role, other.duel.opening)


def load(record: LessonRecord) -> list[BotDuel]:
    """Leaves out any game that cannot have been played."""
    return [game for text in record.get("games").split()[-MOST_GAMES:] if (game := _read(text))]


def save(record: LessonRecord, games: list[BotDuel]) -> None:
    record.set("games", " ".join(map(str, games[-MOST_GAMES:])))


def habit(games: list[BotDuel], role: Role) -> Habit:
    """What the exploiter has seen of the learner in this role, against either bot."""
    seen = [_habit_in(game) for game in games if game.role is role]
    return Habit(sum(each.times for each in seen), sum(each.rounds for each in seen))


@lru_cache(maxsize=2 * MOST_GAMES)
def _habit_in(game: BotDuel) -> Habit:
    return Habit().after(game.duel, game.role)


@lru_cache(maxsize=2 * MOST_GAMES)
def _read(text: str) -> BotDuel | None:
    if not (found := WRITTEN.fullmatch(text)):
        return None
    bot, role, *numbers, rounds = found.groups()
    question = QUESTIONS["bluff"]
    try:
        duel = Duel(
            **question.read({key.name: each for key, each in zip(question.keys, numbers, strict=True)})
        )
        for digit in rounds:
            duel = duel.after(digit in "23", digit in "13")
    except Refusal:
        return None
    return BotDuel(bot, Role(role), duel)
