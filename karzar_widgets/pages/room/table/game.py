"""A table's game on one device: a player's phone, or a screen that all may watch."""

from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.room.table.company import Company
from karzar_widgets.pages.room.table.seat import SeatTable
from karzar_widgets.playing.page import GamePage
from karzar_widgets.sittings import hosting
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.sittings.shared import SharedGame
from karzar_widgets.sittings.sitting import ONLOOKER
from karzar_widgets.ui.actions import action


class TableGamePage(GamePage):
    template = "room/table/game.html"

    table: SeatTable

    def __init__(self, company: Company, from_start: bool) -> None:
        super().__init__(company.storage)
        self.company = company
        self.replay_path = f"{company.path}/replay"
        viewer = ONLOOKER if company.seat is None else company.seat
        self.shared = SharedGame(company.table, company.game, kit_of(company.game.plan.game).customs, viewer)
        self.table = SeatTable(self.shared, from_start)

    def catch_up(self) -> None:
        self.shared.stood_in = self.company.stood_in
        self.table.allows_coach = self.company.game.has_coach
        self.table.wants_advice &= self.table.has_coach
        self.shared.catch_up()
        self.table.follow()

    @property
    def route(self) -> str:
        return self.route_at(self.company.path, **self.company.keys)

    @property
    def context(self) -> object:
        return self.company.game.id, self.table.position

    @property
    def state(self) -> object:
        """A frame restarts the autoplay's timer, so the narration is not drawn again for another's move."""
        table, company = self.table, self.company
        shows_company = self.dialog or table.mode in ("wait", "end")
        others = (company.state, self.shared.waiting) if shows_company else None
        return self.context, table.mode, company.seat in company.stood_in, table.has_coach, others

    @property
    def actors(self) -> tuple[object, ...]:
        return self, self.company

    def play_again(self, setup: Setup) -> None:
        game = self.company.game
        hosting.rematch(self.company.table, game, game.plan._replace(rulings=setup.readings))

    @action(anytime=True)
    def new_game(self) -> None:
        """Brings everyone back to the lobby, where seats can change."""
        self.company.table.follow(self.company.game, self.company.game.plan)
