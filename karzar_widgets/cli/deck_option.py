"""`--deck FILE`, for the commands that deal cards."""

import os
from pathlib import Path

import click

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal


def _read(_context: click.Context, _option: click.Parameter, path: Path | None) -> Deck | None:
    if path is None:
        return None
    from karzar_widgets.content.deck_notes import champion_notes, deck_notes
    from karzar_widgets.content.problems import explain
    from karzar_widgets.logs.deck_file import read_deck_file

    try:
        reading = read_deck_file(path)
    except Refusal as refusal:
        raise click.BadParameter(explain(refusal)) from None
    for note in (*deck_notes(reading), *champion_notes(reading.deck)):
        click.echo(note, err=True)
    return reading.deck


deck_option = click.option(
    "--deck",
    metavar="FILE",
    type=click.Path(path_type=Path),
    callback=_read,
    help="Deal Karzar from this CSV or xlsx file, not from the stand-in cards.",
)


def serve_deck(deck: Deck | None) -> None:
    """Hands the deck to every kernel, and names the player counts that it cannot serve."""
    if deck is None:
        return
    from karzar_widgets.content.problems import explain
    from karzar_widgets.logs.deck_file import deck_text
    from karzar_widgets.logs.deck_table import faults
    from karzar_widgets.ui.stored_deck import SERVED_DECK

    os.environ[SERVED_DECK] = deck_text(deck)
    for players, refusal in faults(deck).items():
        click.echo(f"The deck cannot be dealt to {players} players: {explain(refusal)}", err=True)
