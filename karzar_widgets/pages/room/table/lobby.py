"""A table before the start: the invitation, and who sits where."""

from karzar_widgets.bots.catalog import EXPERTS
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.logs.saved_game import LONGEST_NAME
from karzar_widgets.pages.room.table.company import Company
from karzar_widgets.sittings import hosting
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page


class Lobby(Page):
    template = "room/table/lobby.html"
    longest_name = LONGEST_NAME

    def __init__(self, company: Company) -> None:
        self.company = company
        self.kit = kit_of(company.game.plan.game)
        self.knows_coach = self.kit.game in EXPERTS

    @property
    def route(self) -> str:
        return self.company.path

    @property
    def context(self) -> object:
        return "lobby", self.company.game.id

    @property
    def state(self) -> object:
        return self.company.state

    @property
    def actors(self) -> tuple[object, ...]:
        return self, self.company

    @property
    def setup(self) -> Setup:
        """As the game would be dealt now."""
        return hosting.seated(self.company.game.plan, self.company.sitters)

    @property
    def _member(self) -> int:
        """Any request has made the browser join."""
        assert self.company.me.member is not None
        return self.company.me.member

    @action("name")
    def set_name(self, text: str) -> None:
        name = self.setup.with_typed_name(0, text).typed_names[0]
        self.company.table.rename(self.company.game, self._member, name)

    @action
    def sit(self) -> None:
        self.company.table.sit(self.company.game, self._member)

    @action
    def unseat(self, member: int) -> None:
        """By member, since the seat may have changed hands."""
        self.company.table.unseat(self.company.game, member)

    @action("players")
    def set_players(self, count: int) -> None:
        game = self.company.game
        setup = Setup.like(game.plan).with_players(count)
        self.company.table.replan(game, hosting.plan_of(setup, game.plan.deck))

    @action
    def start(self) -> None:
        hosting.start(self.company.table, self.company.game)
