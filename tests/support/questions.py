"""Players' questions, with model-labelled answers.

In `answers`, a space joins entries that must all be found, and `|` those of which one will do.
"""

import csv
from pathlib import Path

from karzar_widgets.content.rulebook import find_book
from karzar_widgets.content.search.both_books import search_both
from karzar_widgets.content.search.index import index_of

FOLDER = Path(__file__).parents[1] / "cases" / "questions"
BATCHES = sorted(file.stem for file in FOLDER.glob("*.csv"))


def questions(batch):
    with (FOLDER / f"{batch}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def found(book, question):
    return [entry.id for entry in index_of(find_book(book)).search(question)]


def found_in_the_app(book, question):
    return [entry.id for entry in search_both(find_book(book), question)]


def found_from_the_wrong_book(book, question):
    return found_in_the_app(find_book(book).other.id, question)


def misses(batch, search=found):
    """The questions whose answers are not all in the first three hits, each with those hits."""
    tops = [(row, search(row["book"], row["question"])[:3]) for row in questions(batch)]
    return [
        (row["question"], top)
        for row, top in tops
        if not all(set(answer.split("|")) & set(top) for answer in row["answers"].split())
    ]


if __name__ == "__main__":
    for name in BATCHES:
        for search in (found, found_in_the_app, found_from_the_wrong_book):
            asked, missed = len(questions(name)), misses(name, search)
            print(f"{name}, {search.__name__}: {asked - len(missed)} of {asked}", *missed, sep="\n  ")
