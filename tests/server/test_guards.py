"""What a visitor to `karzar serve` cannot do. docs/security.md lists the same."""

import json
import re
import sys
from pathlib import Path

import pytest
import websocket
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1

from karzar_widgets.server.gate import LARGEST_MESSAGE, admit
from tests.support.play import begun
from tests.support.servers import ROOT, karzar_serve, wait_until, with_faulty_screen
from tests.support.tab import Tab, cause, fetch

HUNG_UP = (ConnectionError, websocket.WebSocketConnectionClosedException)
HOME = {"id": "1", "route": "/"}
REQUESTS = [
    "execute_request",
    "inspect_request",
    "complete_request",
    "is_complete_request",
    "history_request",
    "apply_request",
    "debug_request",
    "usage_request",
    "create_subshell_request",
    "interrupt_request",
    "shutdown_request",
    "input_reply",
    "comm_close",
]


@pytest.fixture(scope="module")
def server():
    with karzar_serve(env=with_faulty_screen()) as running:
        yield running


@pytest.fixture(scope="module")
def neighbour(server):
    return Tab(server)


@pytest.fixture
def tab(server, neighbour):
    """Whatever it tries, its neighbour in the same kernel is unharmed."""
    assert len(server.kernels()) == 1
    opened = Tab(server)
    yield opened
    opened.leave()
    assert neighbour.works()


def test_no_request_on_any_channel_runs_code(tab, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    content = {"code": code, "silent": False, "cursor_pos": 3, "restart": False, "comm_id": tab.comm}
    channels = ("shell", "control", "stdin", "iopub")
    sent = {tab.send(kind, content, channel) for kind in REQUESTS for channel in channels}
    sent.add(tab.send("kernel_info_request", {}, "control"))
    header = {"msg_id": "binary", "msg_type": "execute_request", "session": "tab"}
    parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
    tab.socket.send_binary(serialize_msg_to_ws_v1(parts, "shell"))
    harmless = tab.send("kernel_info_request", content)
    tab.hear(lambda message: message["msg_type"] == "kernel_info_reply")
    assert tab.works()
    causes = set(map(cause, tab.heard))
    assert harmless in causes and not causes & {*sent, "binary"}
    assert not list(tmp_path.iterdir())


def test_no_widget_is_made_and_no_trait_is_set(tab):
    before = tab.states()
    assert tab.comm in before
    button = {f"_{end}_module": "@jupyter-widgets/controls" for end in ("model", "view")}
    button |= {f"_{end}_module_version": "2.0.0" for end in ("model", "view")}
    button |= {"_model_name": "ButtonModel", "_view_name": "ButtonView"}
    opening = {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": button}}
    sent = {tab.send("comm_open", opening)}
    for state in (
        {"_esm": "widget.js"},
        {"_css": "a.css"},
        {"_frame": {"html": "x"}},
        {"_follows_url": False},
    ):
        sent.add(tab.tell(method="update", state=state, buffer_paths=[]))
    assert tab.states() == before
    assert not sent & set(map(cause, tab.heard))


def test_an_action_reaches_only_a_pages_own_handlers(tab):
    home = tab.ask(route="/")
    for action in ("__class__", "render", "act", ".__init__", "reopen"):
        assert tab.ask(action=action, value="1") == home


def test_no_path_gives_a_file_or_another_notebook(server, neighbour):
    files = ["app.ipynb", "../README.md", "../../../../../../../../etc/passwd", "%2e%2e%2fREADME.md"]
    files += ["..\\README.md", str(ROOT / "README.md"), str(Path(sys.executable)), "screen.py", "conf.json"]
    folders = ["", "files/", "static/", "api/contents/", "voila/files/", "voila/static/", "voila/render/"]
    folders += ["voila/tree/", "voila/api/contents/", "voila/api/themes/", "voila/labextensions/"]
    folders += [f"voila/templates/{name}" for name in ("karzar/", "karzar/static/", "karzar/static/art/../")]
    paths = [f"/{folder}{file}" for folder in folders for file in files]
    paths += ["/voila/tree", "/voila/templates/lab/static/index.css", "/login", "/metrics", "/join"]
    assert {fetch(server, path).status for path in paths} == {404}
    assert "این آدرس درست نیست" in fetch(server, paths[0]).text
    assert fetch(server, "/voila/templates/karzar/static/art/emblems.svg").text.count("<symbol") > 20
    asked = neighbour.tell(method="custom", content={"asset": "../../README.md"})
    assert neighbour.works()
    assert {message["msg_type"] for message in neighbour.heard if cause(message) == asked} == {"status"}


def test_the_template_cannot_be_chosen_and_the_page_names_no_path(server):
    page = fetch(server, "/?template=lab&voila-template=lab&theme=dark").text
    assert "داریم میز را می‌چینیم" in page and "voila.js" not in page
    assert str(ROOT) not in page and sys.prefix not in page


def test_anothers_kernel_cannot_be_listed_reached_or_ended(server, tab, neighbour):
    for path in ("/api/kernels", "/api/kernels/", "/api/sessions", "/api/status", "/api/kernels/*"):
        assert fetch(server, path).status == 404
    assert re.fullmatch(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f-]{21}", neighbour.kernel)
    for part in (neighbour.kernel[:-1], "None"):
        assert fetch(server, f"/api/kernels/{part}/channels").status == 404
        assert fetch(server, f"/voila/api/shutdown/{part}", "POST").status == 404
    for method, path in (("DELETE", ""), ("POST", ""), ("POST", "/restart"), ("POST", "/interrupt")):
        assert fetch(server, f"/api/kernels/{neighbour.kernel}{path}", method).status in (404, 405)
    assert neighbour.ask(route="/rules/karzar?q=private") != tab.ask(route="/")
    tab.send("comm_msg", {"comm_id": neighbour.comm, "data": {"method": "request_state"}})
    tab.send("comm_info_request", {})
    tab.hear(lambda message: message["msg_type"] == "comm_info_reply")
    assert not re.search(f"{neighbour.kernel}|{neighbour.comm}|q=private", json.dumps(tab.heard))


def test_two_games_in_one_kernel_keep_their_secrets(server, tab):
    other = Tab(server)
    players = {tab: begun("karzar"), other: begun("naro-box")}
    for player, game in players.items():
        stored = {"play": game.shelf.storage.get("play")}
        assert 'data-page="/play"' in player.ask(route="/play", stored=stored)
    other.ask(action="menu")
    for player, rival in ((tab, other), (other, tab)):
        comms, before = set(rival.states()), rival.states()
        for comm in comms:
            player.send("comm_msg", {"comm_id": comm, "data": {"method": "request_state"}})
            player.send("comm_msg", {"comm_id": comm, "data": {"method": "request_states"}})
            player.send("comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": HOME}})
            player.send("comm_close", {"comm_id": comm, "data": {}})
        own = player.states()
        assert len(own) == 2 and not comms & set(own) and rival.states() == before
        heard = json.dumps(player.heard)
        assert rival.kernel not in heard
        assert json.dumps(before[rival.comm]["state"]["_frame"]["html"]) not in heard
        assert json.dumps(own[player.comm]["state"]["_frame"]["html"]) in heard
        assert not set(map(cause, player.heard)) & set(map(cause, rival.heard)) - {None}
    other.leave()


def test_malformed_messages_are_dropped_in_silence(server, tab):
    logged = server.log.read_text()
    for text in (
        "",
        "{",
        "[]",
        "null",
        '{"header": 1}',
        "[" * 3000,
        "[" + "[]," * 10**6 + "[]]",
        '"\\' * 10**6,
    ):
        tab.socket.send(text)
    for data in (b"", b"\xff" * 64, (6).to_bytes(8, "little"), (6).to_bytes(8, "little") + b"\xff" * 99):
        tab.socket.send_binary(data)
    for content in (None, 5, [], {"id": 5}, {"id": "a", "stored": {"a": {"b": 1}}}, {"id": "a", "x": 1e999}):
        tab.tell(method="custom", content=content)
    assert "data-page" in tab.ask(route="/rules/karzar?q=\ud800\x00")
    assert tab.works() and server.log.read_text() == logged


def test_nothing_but_what_is_needed_passes_the_gate():
    header = {"msg_id": "1", "msg_type": "comm_msg", "session": ["x"], "subshell_id": "other"}
    data = {"method": "request_state", "state": {"_esm": ""}}
    message = admit(json.dumps({"header": header, "content": {"comm_id": "c", "data": data, "code": "1"}}))
    assert message == ("comm_msg", {"comm_id": "c", "data": {"method": "request_state"}}, "1", "")


def test_an_oversized_message_closes_only_its_own_socket(tab):
    with pytest.raises(HUNG_UP):
        tab.ask(action="x", value="a" * LARGEST_MESSAGE)
    tab.connect()
    assert tab.works()


def test_a_visitor_who_asks_for_much_and_reads_nothing_is_hung_up_on(server, tab):
    for _ in range(40):
        tab.tell(method="custom", content={"asset": "vendor/plotly-cartesian.min.js"})
    wait_until(lambda: json.loads(fetch(server, f"/api/kernels/{tab.kernel}").text)["connections"] == 0)


def test_a_kernels_state_can_be_polled_as_in_jupyter(server, tab):
    def state():
        return json.loads(fetch(server, f"/api/kernels/{tab.kernel}").text)["execution_state"]

    tab.ask(route="/faulty")
    wait_until(lambda: state() == "idle")
    tab.tell(method="custom", content={"id": "1", "action": "spin"})
    wait_until(lambda: state() == "busy")


def test_an_endless_action_is_interrupted_and_the_page_says_so(tab):
    tab.ask(route="/faulty")
    assert "مشکلی پیش آمد" in tab.ask(action="spin")
    assert tab.works()


def test_a_tab_that_takes_much_memory_is_ended_and_the_memory_comes_back(server, tab):
    tab.ask(route="/faulty")
    tab.tell(method="custom", content={"id": "1", "action": "swell"})
    wait_until(lambda: not tab.has_kernel())
    wait_until(lambda: server.kernels()[0].memory_info().rss < 300 * 2**20)


def test_what_a_kernel_prints_or_raises_goes_only_to_the_log(server, tab):
    for action in ("print", "raise"):
        times = server.log.read_text().count("only-for-the-log")
        tab.ask(route="/faulty")
        tab.ask(action=action)
        wait_until(lambda: server.log.read_text().count("only-for-the-log") > times)  # noqa: B023
    assert tab.works() and not re.search("only-for-the-log|Traceback", json.dumps(tab.heard))
