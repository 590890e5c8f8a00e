"""`karzar export`: the app without a server."""

from pathlib import Path

import click

from karzar_widgets.cli.deck_option import deck_option
from karzar_widgets.cli.export_site import site
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal


@click.group(commands=[site])
def export() -> None:
    """Write the app, or a part of it, as files that need no server."""


target_argument = click.argument(
    "target", metavar="FILE.html", type=click.Path(dir_okay=False, path_type=Path)
)


@export.command()
@click.argument("route")
@target_argument
@deck_option
def page(route: str, target: Path, deck: Deck | None) -> None:
    """Write one screen as a single file that needs no Python and no network.

    ROUTE is a link of the app, or its part after the #, such as "/step/karzar?seed=7". It may be a stepper,
    a rule's example, a lab's position, a chapter, a course or a ten-minute path.
    """
    from karzar_widgets.content.problems import explain
    from karzar_widgets.export.embed import embed
    from karzar_widgets.export.page import page_html
    from karzar_widgets.pages.problem.page import ProblemPage
    from karzar_widgets.pages.routes import open_route
    from karzar_widgets.ui.stored_deck import StorageWithDeck

    _check_target(target)
    opened = open_route(route.split("#", 1)[-1], StorageWithDeck(deck))
    if cause := opened.cause if isinstance(opened, ProblemPage) else opened.problem:
        raise click.BadParameter(cause, param_hint="ROUTE")
    try:
        _write(target, page_html(embed(opened, deck)))
    except Refusal as refusal:
        raise click.BadParameter(explain(refusal), param_hint="ROUTE") from None


@export.command()
@click.argument("source", metavar="IN.ipynb", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@target_argument
def notebook(source: Path, target: Path) -> None:
    """Run a notebook, and write it as a single file whose steppers step and whose charts draw.

    It runs the notebook's code with this Python, in the notebook's folder, and leaves the notebook unchanged.
    """
    from karzar_widgets.export.notebook import NotebookError, notebook_html

    _check_target(target)
    try:
        _write(target, notebook_html(source))
    except NotebookError as error:
        raise click.ClickException(str(error)) from None


def _check_target(target: Path) -> None:
    """Before the long work. The suffix keeps a slip of the hand from writing over a notebook."""
    if target.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{target} does not end in .html.", param_hint="FILE.html")
    if not target.parent.is_dir():
        raise click.BadParameter(f"There is no folder {target.parent}.", param_hint="FILE.html")


def _write(target: Path, html: str) -> None:
    try:
        size = target.write_bytes(html.encode(errors="replace"))
    except OSError as error:
        raise click.ClickException(f"Cannot write {target}: {error.strerror}") from None
    click.echo(f"Wrote {target} ({size / 1e6:.2f} MB).")
