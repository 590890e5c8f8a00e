"""All that a room gathered, as one table with a row for each guess, each phone's trials and each move."""

from collections.abc import Iterator

from karzar_widgets.content.wording import text_file
from karzar_widgets.logs.spreadsheet import csv_bytes
from karzar_widgets.odds.duel import equilibrium_chance
from karzar_widgets.pages.room.agenda import MATCH, POOL, Agenda
from karzar_widgets.pages.room.lesson_agenda import LessonAgenda
from karzar_widgets.pages.room.marks import asked_in
from karzar_widgets.rooms.pairs import Pairs
from karzar_widgets.rooms.poll import MOST_ASKINGS
from karzar_widgets.rooms.pool import Pool
from karzar_widgets.rooms.room import Room

# Its keys are those of `[results.columns]` in the text file.
ResultRow = dict[str, object]


def results_csv(room: Room, agenda: Agenda) -> bytes:
    """Phones are numbered in the order in which they joined."""
    words = text_file("room")["results"]
    rows = list(_guesses(room, agenda))
    if isinstance(agenda, LessonAgenda):
        rows += [_retold(row, agenda) for row in (*_trials(room, agenda), *_moves(room, agenda))]
    numbers: dict[object, int] = {member: nth for nth, member in enumerate(room.members(), 1)}
    for row in rows:
        row["phone"] = numbers.get(row["phone"], words["bot"])
    columns = [column for column in words["columns"] if not rows or any(column in row for row in rows)]
    table = [[words["columns"][column] for column in columns]]
    table += [[row.get(column, "") for column in columns] for row in rows]
    return csv_bytes(table)


def _retold(row: ResultRow, agenda: Agenda) -> ResultRow:
    return {column: agenda.retell(cell) if isinstance(cell, str) else cell for column, cell in row.items()}


def _guesses(room: Room, agenda: Agenda) -> Iterator[ResultRow]:
    for kind, number, question, poll, source in asked_in(room, agenda):
        if any(askings := [poll.guesses(asking + 1) for asking in range(MOST_ASKINGS)]):
            about = {"about": question.wording.striptags(), "exact": question.plain_key}
            values = {guess: question.plain(guess) for guess in {*askings[0].values(), *askings[1].values()}}
            for asking, guesses in enumerate(askings, 1):
                for member, guess in guesses.items():
                    row: ResultRow = {"step": f"{kind}-{number}", "phone": member, "time": asking, **about}
                    yield _retold(row | {"value": values[guess]}, source)


def _trials(room: Room, agenda: LessonAgenda) -> Iterator[ResultRow]:
    exact = float(agenda.lesson.exact(agenda.settings))
    for member, values in sorted(Pool(room).pooled().by_member.items()):
        row: ResultRow = {"step": POOL.id, "phone": member, "trials": len(values), "about": agenda.estimated}
        yield row | {"value": sum(values) / len(values), "exact": exact}


def _moves(room: Room, agenda: LessonAgenda) -> Iterator[ResultRow]:
    words = text_file("room")["moves"]
    for pairing in range(1, room.status().pairing + 1):
        for nth, pair in enumerate(Pairs(room, agenda.duel).all(pairing), 1):
            for move in pair.moves:
                yield {
                    "step": MATCH.id,
                    "phone": move.member,
                    "time": pairing,
                    "pair": nth,
                    "game": move.game + 1,
                    "round": len(move.before.rounds) + 1,
                    "role": words[move.role]["name"],
                    "move": words[move.role]["bold" if move.bold else "shy"],
                    "value": int(move.bold),
                    "exact": float(equilibrium_chance(move.before, move.role)),
                    "gain": move.gain,
                }
