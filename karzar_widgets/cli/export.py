"""`karzar export`: the app without a server."""

import click

from karzar_widgets.cli.export_site import site


@click.group(commands=[site])
def export() -> None:
    """Write the app, or a part of it, as files that need no server."""
