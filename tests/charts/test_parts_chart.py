import re

import pytest

from karzar_widgets import referee, score_chart, simulate
from karzar_widgets.persian.numbers import money, number


def bare(text):
    return re.sub(r"<[^>]+>|[\u2066-\u2069]", "", text)


@pytest.mark.parametrize("players", [6, 8])
@pytest.mark.parametrize(
    ("game", "write"), [("karzar", number), ("naro-sheriff", money), ("naro-box", money)]
)
def test_a_full_table_keeps_its_numbers(game, write, players):
    result = referee(simulate(game, players=players, games=1, seed=1, keep_logs=True)[0]["log"])
    figure, totals = score_chart(result, "parts"), result["scores"]["running"][-1]
    *ends, key = figure.layout.annotations
    assert [(bare(end.text), end.x) for end in ends] == [(write(total), total) for total in totals]
    assert figure.data
    for bar in figure.data:
        assert bare(bar.name) in key.text
        assert (bar.constraintext, figure.layout.uniformtext.mode) == ("none", None)
        wide = [(bare(text), x) for text, x in zip(bar.text, bar.x, strict=True) if x > max(totals) / 8]
        assert [text for text, _ in wide] == [write(x).split()[0] for _, x in wide]
