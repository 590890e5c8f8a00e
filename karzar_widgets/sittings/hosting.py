"""From a set-up to a table's plan, and from the plan and those who sat down to a dealt game."""

from collections.abc import Mapping

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.logs.saved_game import HUMAN, SavedGame
from karzar_widgets.persian.names import CAST
from karzar_widgets.rooms.table import Sitter, Table, TableGame
from karzar_widgets.sittings.setup import Setup, usual_bot


def plan_of(setup: Setup, deck: Deck | None = None) -> SavedGame:
    return setup.dealt(0, deck)


def seated(plan: SavedGame, sitters: Mapping[int, Sitter]) -> Setup:
    """Bots take the empty seats. A name of the cast gives way to a person who has typed it."""
    setup = Setup.like(plan)
    bot = setup.bot or usual_bot(plan.game)
    for seat, (player, name) in enumerate(zip(plan.seats, plan.names, strict=True)):
        sitter = sitters.get(seat)
        setup = setup.with_player(seat, HUMAN if sitter else bot if player == HUMAN else player)
        given = sitter.name.strip() if sitter else ""
        setup = setup.with_typed_name(seat, given or ("" if name == CAST[seat] else name))
    return setup


def start(table: Table, game: TableGame) -> None:
    """Draws the seed, which never leaves the server."""
    with table.database.writing():
        table.start(game, seated(game.plan, table.sitters(game)).dealt(deck=game.plan.deck))


def rematch(table: Table, game: TableGame, plan: SavedGame) -> None:
    with table.database.writing():
        if following := table.follow(game, plan):
            if table.class_code:
                _seat_watchers(table, following)
            start(table, table.game())


def _seat_watchers(table: Table, game: TableGame) -> None:
    """A class's table has no lobby, so it grows for the latecomers, as far as the game allows."""
    setup, watchers = Setup.like(game.plan), table.watchers(game)
    wanted = max(len(setup.seats), len(table.sitters(game)) + len(watchers))
    table.replan(game, plan_of(setup.with_players(min(wanted, setup.rules.player_counts[-1]))))
    for member in watchers:
        table.sit(table.game(), member)
