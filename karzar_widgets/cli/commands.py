"""Joins the commands into one."""

import io
import sys

import click

from karzar_widgets.cli.export import export
from karzar_widgets.cli.odds import odds
from karzar_widgets.cli.referee import referee
from karzar_widgets.cli.serve import serve
from karzar_widgets.cli.simulate import simulate
from karzar_widgets.cli.tutorials import tutorials


@click.group(commands=[serve, tutorials, referee, simulate, odds, export])
@click.version_option(package_name="karzar-widgets")
def karzar() -> None:
    """Learn Karzar and Cash 'n Guns in Persian, one explained step at a time."""
    # A Windows pipe would otherwise be in a code page that cannot hold Persian.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
