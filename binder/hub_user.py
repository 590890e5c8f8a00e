"""What the hub starts for each user, as that user: puts the notebooks in `~/karzar`, then serves them."""

import shutil
import sys
from pathlib import Path

from karzar_widgets.server.shipped import shipped

OPTIONS = (
    "--ServerApp.tornado_settings={'compress_response': True, 'websocket_compression_options': {}}",
    # A phone that vanishes cannot say goodbye: its kernel goes after ten minutes, and then its server.
    "--MappingKernelManager.cull_idle_timeout=600",
    "--MappingKernelManager.cull_interval=60",
    "--ServerApp.shutdown_no_activity_timeout=1200",
    # JupyterLab would otherwise ask outside hosts for news, updates and extensions.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def copy_notebooks(folder: Path) -> None:
    """The app's notebook is renewed, so that no edit can lock its user out. The tutorials are theirs."""
    folder.mkdir(exist_ok=True)
    shutil.copyfile(shipped("notebooks") / "app.ipynb", folder / "app.ipynb")
    for tutorial in shipped("tutorials").glob("*.ipynb"):
        if not (folder / tutorial.name).exists():
            shutil.copyfile(tutorial, folder / tutorial.name)


def main() -> None:
    from jupyterhub.singleuser import main as serve

    copy_notebooks(Path.home() / "karzar")
    sys.argv += [f"--ServerApp.root_dir={Path.home()}", *OPTIONS]
    serve()


if __name__ == "__main__":
    main()
