import json
import random
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.rooms.database import Database
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings.shared import SharedGame
from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.recovery import served_again
from tests.support.servers import free_port, karzar_serve
from tests.support.visitor import PROJECTOR

# Taps whatever leads on, until the game is over or it has made so many moves.
THUMB = """([seed, most]) => {
    const thumb = (window.thumb = {moves: 0, isDone: false});
    let tapped = "", tappedAt = 0;
    const timer = setInterval(() => {
        const screen = document.querySelector("[data-mode]");
        thumb.isDone = screen.dataset.mode === "end" || thumb.moves >= most;
        if (thumb.isDone) return clearInterval(timer);
        const offered = [...screen.querySelectorAll(
            ":is([data-action=skip], [data-action=move], [data-action=hold][aria-pressed=false]):enabled"
        )];
        if (!offered.length || (screen.textContent === tapped && Date.now() < tappedAt + 3000)) return;
        const control = offered[(seed = (seed * 48271) % 2147483647) % offered.length];
        [tapped, tappedAt] = [screen.textContent, Date.now()];
        thumb.moves += control.dataset.action === "move";
        control.click();
    }, 60);
}"""
LONGEST_GAME_MS = 300_000


def shows(visitor, name, value):
    expect(visitor.page.locator(f"[data-{name}]")).to_have_attribute(
        f"data-{name}", str(value), timeout=90_000
    )


def let_play(visitors, moves):
    for at, visitor in enumerate(visitors):
        visitor.page.evaluate(THUMB, [random.Random(at).randrange(1, 10**6), moves])
    for visitor in visitors:
        visitor.page.wait_for_function("thumb.isDone", timeout=LONGEST_GAME_MS, polling=200)


@pytest.mark.parametrize("game", ["karzar", "karzar-two", "naro-sheriff", "naro-box"])
def test_four_browsers_play_a_game_to_its_end_through_a_reload_and_a_restart(visit, tmp_path, game):
    port = free_port()
    url = f"http://{PLAIN_HTTP_HOST}:{port}/"
    with karzar_serve(port, data_dir=tmp_path):
        host = visit(f"{url}#/play").ready()
        host.tap("game", game)
        host.tap("open-table")
        code = host.page.locator("[data-room]").get_attribute("data-room")
        assert host.page.url == host.page.locator("[data-link]").get_attribute("data-link")
        everyone = [host, visit(f"{url}#/room").ready()]
        everyone[1].control("code").press_sequentially(code)
        shows(host, "joined", 2)
        everyone += [
            visit(f"{url}#/room/{code}", size).ready() for size in (PROJECTOR, host.page.viewport_size)
        ]
        shows(host, "joined", 4)
        assert host.flaws() == host.out_of_view() == []
        host.tap("start")
        for visitor in everyone:
            shows(visitor, "mode", "tell")
        # At the two-player game, the others watch.
        players = everyone[:2] if game == "karzar-two" else everyone
        let_play(players[:-1], 1)
        shows(host, "mode", "wait")
        assert host.flaws() == host.out_of_view("[data-narration]", "[data-waiting]") == []
        host.page.reload()
        expect(host.sentence).to_contain_text("انتخابت ثبت شد")

    with served_again(port, tmp_path, everyone):
        for visitor in everyone:
            visitor.page.locator("[data-mode]").wait_for()
        expect(host.sentence).to_contain_text("انتخابت ثبت شد")
        let_play(everyone, 10**6)
        with everyone[1].page.expect_download() as download:
            everyone[1].tap("download")
        download.value.save_as(log := tmp_path / "log.json")
        with closing(Database(tmp_path / "rooms.sqlite3")) as database:
            table = Table(Room(database, code))
            played = SharedGame(table, table.game(), kit_of(game).customs).sitting
        command = [sys.executable, "-m", "karzar_widgets", "referee", "--json", log]
        verdict = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        assert played.is_over and verdict == json.loads(json.dumps(played.result()))
        assert len({visitor.sentence.text_content() for visitor in everyone}) == 1
        for winner in played.trace.steps[-1].event.winners:
            expect(host.sentence).to_contain_text(played.names[winner])

        everyone[1].tap("replay")
        expect(everyone[1].control("scrub")).to_be_attached()
        host.tap("again", "same")
        for visitor in everyone:
            shows(visitor, "mode", "tell")
