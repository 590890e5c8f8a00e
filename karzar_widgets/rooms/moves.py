"""The moves of one game at a table. Each write says how many turns its writer knew, and so counts once."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from karzar_widgets.logs.saved_game import SavedTurn
from karzar_widgets.rooms.table import Table


class StoredMoves(NamedTuple):
    table: Table
    game: int

    def turns(self, start: int = 0) -> list[SavedTurn]:
        rows = self.table.database.rows(
            "SELECT kind, moves FROM turns WHERE game = ? AND turn >= ? ORDER BY turn", self.game, start
        )
        return [SavedTurn(kind, dict(json.loads(moves))) for kind, moves in rows]

    def answers(self, turn: int) -> dict[int, str]:
        """By seat, what people chose themselves after so many turns."""
        query = "SELECT seat, move FROM answers WHERE game = ? AND turn = ?"
        return dict(self.table.database.rows(query, self.game, turn))

    def answer(self, turn: int, seat: int, move: str) -> bool:
        """False if that seat has answered, or the game has gone on."""
        with self.table.changing():
            if is_due := not self.turns(turn) and seat not in self.answers(turn):
                self.table.database.rows(
                    "INSERT INTO answers VALUES (?, ?, ?, ?)", self.game, turn, seat, move
                )
            return is_due

    def settle(self, start: int, answers: Mapping[int, str], turns: Sequence[SavedTurn]) -> bool:
        """Adds the turns that followed from those answers. False if more has happened since."""
        with self.table.changing():
            if is_due := not self.turns(start) and self.answers(start) == answers:
                for number, (kind, moves) in enumerate(turns, start):
                    self.table.database.rows(
                        "INSERT INTO turns VALUES (?, ?, ?, ?)",
                        *(self.game, number, kind, json.dumps(list(moves.items()))),
                    )
            return is_due
