import csv
import json

import pytest
from click.testing import CliRunner

from karzar_widgets import App, Course, Play, Stepper, simulate
from karzar_widgets.cli.simulate import simulate as simulate_command
from karzar_widgets.ui.stored_deck import own_deck
from tests.support.decks import as_text, as_xlsx, deck, rows


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text(as_text(rows()), encoding="utf-8")
    return path


def powers(log):
    battles = [battle for karzar in log["karzars"] for battle in karzar["battles"]]
    return {int(card.partition(":")[2]) for battle in battles for card in battle["heroes"]}


def test_a_path_and_plain_rows_deal_the_same_game(file):
    dicts = list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))
    first, *others = (
        Stepper(players=3, seed=1, deck=given).log for given in (file, str(file), rows(), dicts)
    )
    assert others == [first] * 3
    assert min(powers(first)) > 21


def test_a_stepper_keeps_its_deck_through_other_games(file):
    stepper = Stepper("naro-box", deck=file)
    stepper.game, stepper.players = "karzar", 4
    assert min(powers(stepper.log)) > 21


def test_the_other_widgets_deal_from_it(file):
    assert Play("karzar", deck=file)._page.table.sitting.start.deck == deck()
    assert [own_deck(widget(deck=file)._storage) for widget in (App, Course, Play)] == [deck()] * 3


def test_workers_deal_from_it_too(file):
    alone, shared = (simulate(games=3, bots="simple", deck=file, jobs=n, keep_logs=True) for n in (1, 2))
    assert alone == shared
    assert min(powers(shared[-1]["log"])) > 21


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Stepper(players=8, deck=rows(20)), "۵۰ پهلوان"),
        (lambda: Play("karzar-two", deck=rows(20)), "۲۱ پهلوان"),
        (lambda: simulate("naro-box", deck=rows()), "فقط برای کارزار"),
        (lambda: App(deck="no-such-file.csv"), "پیدا نشد"),
        (lambda: Course(deck=7), "فهرستی از سطرها"),
    ],
)
def test_a_bad_deck_raises_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        call()
    assert caught.value.where == "deck"


def test_the_command_takes_a_file(tmp_path):
    path = tmp_path / "deck.xlsx"
    path.write_bytes(as_xlsx(rows(20)))
    arguments = ["karzar", "--games", "1", "--deck", str(path), "--logs", str(tmp_path)]
    assert CliRunner().invoke(simulate_command, arguments).exit_code == 0
    assert min(powers(json.loads(next(tmp_path.glob("*.json")).read_bytes()))) > 21
    refused = CliRunner().invoke(simulate_command, [*arguments, "--players", "8"])
    assert (refused.exit_code, "--deck" in refused.output, "۵۰ پهلوان" in refused.output) == (2, True, True)
