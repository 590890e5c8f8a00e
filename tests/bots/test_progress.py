"""A long run's progress bar, in the hosts that run a notebook by themselves."""

from urllib.request import urlopen

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from karzar_widgets.export.notebook import notebook_html
from tests.support.servers import plain_voila

pytestmark = pytest.mark.slow

LONG_RUN = """
from karzar_widgets import tournament
from karzar_widgets.api import simulating

simulating.PROGRESS_SECONDS = 0
results = tournament("naro-box", [lambda view, moves, rng: moves[0], "random"], games=60, jobs=2)
"""


@pytest.fixture
def file(tmp_path):
    cells = map(nbformat.v4.new_code_cell, (LONG_RUN, "print('rows:', len(results))"))
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), tmp_path / "long.ipynb")
    return tmp_path / "long.ipynb"


def test_nbconvert_is_sent_the_bar_and_keeps_none_of_it(file):
    sent = []

    class Listening(ExecutePreprocessor):
        def process_message(self, message, *place):
            sent.append(str(message["content"].get("data")))
            return super().process_message(message, *place)

    notebook, _ = Listening(timeout=120).preprocess(nbformat.read(file, as_version=4))
    assert sum("<progress" in data for data in sent) == 60
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/html": ""}]


def test_an_exported_notebook_goes_on_past_the_bar(file):
    html = notebook_html(file)
    assert "rows: 300" in html and "<progress value" not in html


def test_voila_goes_on_past_the_bar(file):
    with plain_voila(file) as server, urlopen(server.url, timeout=120) as page:
        html = page.read().decode()
    assert "rows: 300" in html and "<progress value" not in html
