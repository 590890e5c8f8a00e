import json
from pathlib import Path

import pytest

from karzar_widgets import referee

LINES = (Path(__file__).parents[1] / "cases/worked.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["why"] for case in CASES])
def test_worked_case(case):
    result = referee(case["log"])
    assert {key: result[key] for key in case["expect"]} == case["expect"]
