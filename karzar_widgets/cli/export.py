"""`karzar export`: the app without a server."""

import click


@click.group()
def export() -> None:
    """Write the app, or a part of it, as files that need no server."""
