"""Who sits at which of a class's tables."""

import math
import secrets
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.logs.saved_game import HUMAN
from karzar_widgets.pages.room.split.agenda import KIND, SPLIT, Split
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings import hosting
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.sittings.shared import SharedGame

USUAL_SEATS = 5
MOST_AT_ONCE = 60
# With the limit of rooms, this leaves some codes free.
MOST_IN_A_CLASS = 240


def table_count(pupils: int, seats: range) -> int:
    """Past the limit, tables grow instead."""
    fewest = math.ceil(pupils / seats[-1])
    if fewest > MOST_AT_ONCE:
        raise Refusal("class_too_large", most=MOST_AT_ONCE * seats[-1])
    return min(max(fewest, round(pupils / USUAL_SEATS)), MOST_AT_ONCE)


def split_class(room: Room, key: str, game: str) -> None:
    """Pupils play under the cast's names, since their own were promised to the teacher alone."""
    setup = Setup.checked(game)
    seats = setup.rules.player_counts
    with room.driven_by(key):
        if not (pupils := room.present()):
            raise Refusal("nobody_to_seat")
        count = table_count(len(pupils), seats)
        if Table.count_in(room) + count > MOST_IN_A_CLASS:
            raise Refusal("too_many_class_tables", most=MOST_IN_A_CLASS)
        secrets.SystemRandom().shuffle(pupils)
        codes = []
        for company in (pupils[at::count] for at in range(count)):
            size = min(max(len(company), USUAL_SEATS, seats[0]), seats[-1])
            table = Table.open_in(room, key, hosting.plan_of(setup.with_players(size)), company)
            hosting.start(table, table.game())
            codes.append(table.room.code)
        Interludes(room).begin(key, KIND, SPLIT.text(Split(game, tuple(codes))))


def table_for(room: Room, split: Split, key: str, member: int) -> Table:
    """A latecomer takes over a bot, if possible one that is still playing. With none left, they watch."""
    if (table := Table.of_pupil(room, key)) and table.room.code in split.codes:
        return table
    with room.database.writing():
        # Another tab of that browser may have sat down meanwhile.
        if (table := Table.of_pupil(room, key)) and table.room.code in split.codes:
            return table
        tables = [Table(Room(room.database, code)) for code in split.codes]
        if not (offers := [offer for table in tables for offer in _bot_seats(table)]):
            return tables[member % len(tables)]
        best = min(offers, key=lambda offer: (offer.is_out, offer.people))
        best.table.replace_bot(best.seat, best.table.room.join(key))
        return best.table


class BotSeat(NamedTuple):
    table: Table
    seat: int
    is_out: bool
    people: int


def _bot_seats(table: Table) -> list[BotSeat]:
    """Only a table that has a bot is replayed."""
    game = table.game()
    players = game.dealt.seats if game.dealt else ()
    if not (bots := [seat for seat, player in enumerate(players) if player != HUMAN]):
        return []
    kit = kit_of(game.plan.game)
    view = SharedGame(table, game, kit.customs).steps[-1].view
    return [BotSeat(table, seat, kit.is_out(view, seat), players.count(HUMAN)) for seat in bots]
