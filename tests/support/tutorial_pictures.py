"""Run as a module, it renews the pictures in the tutorials' cells that are tagged `picture`."""

from copy import deepcopy

import nbformat
from nbclient import NotebookClient

from tests.support.servers import ROOT


def pictured(notebook):
    return [at for at, cell in enumerate(notebook.cells) if "picture" in cell.metadata.get("tags", ())]


def renew(path):
    notebook = nbformat.read(path, as_version=4)
    if not (places := pictured(notebook)):
        return
    run = deepcopy(notebook)
    del run.cells[places[-1] + 1 :]
    NotebookClient(run).execute()
    for at in places:
        notebook.cells[at].update(
            outputs=run.cells[at].outputs, execution_count=run.cells[at].execution_count
        )
        for output in notebook.cells[at].outputs:
            # Given the choice, JupyterLab would look for the widget and not show the picture.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for tutorial in sorted((ROOT / "tutorials").glob("*.ipynb")):
        renew(tutorial)
