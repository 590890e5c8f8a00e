"""Jupyter widgets that teach Karzar and Cash 'n Guns in Persian. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from karzar_widgets import odds
    from karzar_widgets.api import referee, score_chart, style_chart
    from karzar_widgets.api.simulating import simulate, tournament
    from karzar_widgets.widgets.app import App
    from karzar_widgets.widgets.course import Course
    from karzar_widgets.widgets.game import Game
    from karzar_widgets.widgets.lab import Lab
    from karzar_widgets.widgets.lesson import Lesson
    from karzar_widgets.widgets.play import Play
    from karzar_widgets.widgets.quiz import Quiz
    from karzar_widgets.widgets.referee import Referee
    from karzar_widgets.widgets.rulebook import Rulebook
    from karzar_widgets.widgets.score_sheet import ScoreSheet
    from karzar_widgets.widgets.stepper import Stepper

__all__ = [
    "App",
    "Course",
    "Game",
    "Lab",
    "Lesson",
    "Play",
    "Quiz",
    "Referee",
    "Rulebook",
    "ScoreSheet",
    "Stepper",
    "odds",
    "referee",
    "score_chart",
    "simulate",
    "style_chart",
    "tournament",
]

# Loaded on first use, so that a command does not pay for the widgets.
_HOMES = {
    "App": "widgets.app",
    "Course": "widgets.course",
    "Game": "widgets.game",
    "Lab": "widgets.lab",
    "Lesson": "widgets.lesson",
    "Play": "widgets.play",
    "Quiz": "widgets.quiz",
    "Referee": "widgets.referee",
    "Rulebook": "widgets.rulebook",
    "ScoreSheet": "widgets.score_sheet",
    "Stepper": "widgets.stepper",
    "referee": "api",
    "score_chart": "api",
    "simulate": "api.simulating",
    "style_chart": "api",
    "tournament": "api.simulating",
}


def __getattr__(name: str) -> Any:
    if name == "odds":
        return import_module(f"{__name__}.odds")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
