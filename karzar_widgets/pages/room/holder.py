"""A page that shows one of several others."""

from karzar_widgets.ui.page import Page


class Holder(Page):
    shown: Page

    @property
    def problem(self) -> str | None:
        return self.shown.problem

    @problem.setter
    def problem(self, text: str | None) -> None:
        self.shown.problem = text

    @property
    def dialog(self) -> str | None:
        return self.shown.dialog

    @dialog.setter
    def dialog(self, name: str | None) -> None:
        self.shown.dialog = name

    @property
    def context(self) -> object:
        return self.shown.context

    @property
    def actors(self) -> tuple[object, ...]:
        return *self.shown.actors, self

    def refresh(self) -> None:
        self.shown.refresh()

    def after_action(self) -> None:
        self.shown.after_action()

    @property
    def route(self) -> str:
        return self.shown.route

    @property
    def styles(self) -> tuple[str, ...]:
        return self.shown.styles

    @property
    def tick_ms(self) -> int | None:
        return self.shown.tick_ms

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        return self.shown.render(uid, in_app, back)
