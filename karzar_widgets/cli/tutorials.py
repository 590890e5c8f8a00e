"""`karzar tutorials`."""

import os
import shutil
from pathlib import Path

import click

from karzar_widgets.cli.versions import require
from karzar_widgets.server.shipped import SHARE, shipped

# JupyterLab 4 draws our widgets with ipywidgets 7, but not the stock sliders that the tutorials link to them.
NEEDS = ("ipywidgets>=8,<9",)


@click.command()
@click.argument(
    "folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default="karzar-tutorials"
)
def tutorials(folder: Path) -> None:
    """Copy the tutorial notebooks to DIR, overwriting nothing, and open JupyterLab there.

    DIR is ./karzar-tutorials unless given.
    """
    require(NEEDS)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(shipped("tutorials").glob("*.ipynb")):
            copy = folder / source.name
            if os.path.lexists(copy):
                click.echo(f"Kept your {copy}")
            else:
                shutil.copyfile(source, copy)
                click.echo(f"Copied {copy}")
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}") from None
    _open_jupyterlab(folder.resolve())


def _open_jupyterlab(folder: Path) -> None:
    from jupyterlab.labapp import LabApp

    # JupyterLab would otherwise ask outside hosts for news, updates and extensions.
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            "--ServerApp.allow_root=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            # Without these settings it opens with a question about news, which covers a widget's buttons.
            f"--LabApp.app_settings_dir={SHARE / 'lab-settings'}",
        ]
    )
