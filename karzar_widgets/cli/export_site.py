"""`karzar export site`."""

from pathlib import Path

import click

from karzar_widgets.cli.deck_option import deck_option
from karzar_widgets.games.karzar.deck import Deck


def _checked_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str:
    if url and not url.startswith(("http://", "https://")):
        raise click.BadParameter("it must start with http:// or https://")
    return url.rstrip("/") + "/" if url else ""


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@deck_option
@click.option(
    "--url",
    callback=_checked_url,
    help="Where the site will be published. Some messengers show a link's picture only if this is given.",
)
def site(folder: Path, deck: Deck | None, url: str) -> None:
    """Write the whole app into DIR, as static files for any web host.

    DIR must be new, empty or an earlier export. It needs Node.js, and the first time the network.
    """
    from karzar_widgets.export.site.runtime import ExportError
    from karzar_widgets.export.site.writer import write_site

    try:
        size = write_site(folder, deck, url, say=lambda line: click.echo(line, err=True))
    except (ExportError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote the site to {folder}. A phone keeps {size / 1e6:.1f} MB of it for offline use.")
    click.echo(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
