"""How a `Game` shows itself in a cell."""

from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.story import Story
from karzar_widgets.widgets.screen import Screen


class TableView(Screen):
    def __init__(self, story: Story, name: str) -> None:
        self._name = name
        super().__init__(StepPage(story, story.last))
        self._show()

    def __repr__(self) -> str:
        return self._name
