"""Which address is shown, and what the command says when it cannot serve. Nothing here listens."""

import errno
import socket
from types import SimpleNamespace

import click
import psutil
import pytest
import segno
from click.testing import CliRunner

from karzar_widgets.cli import serve as command
from karzar_widgets.server import connections, shipped
from karzar_widgets.server.joining import HALF_BLOCKS, Ways, invitation, terminal_code
from karzar_widgets.server.notices import notice
from karzar_widgets.server.settings import Settings

CLASSROOM = Settings("0.0.0.0", 8866, "/k/", 30, 40, idle_seconds=180)
WINDOWS = {
    "Loopback Pseudo-Interface 1": "127.0.0.1",
    "vEthernet (WSL)": "172.22.0.1",
    "Ethernet 2": "192.168.56.1",
    "Local Area Connection* 1": "169.254.7.7",
    "Ethernet": "10.0.0.9",
    "Wi-Fi": "192.168.1.23",
    "Unplugged": "192.168.0.2",
}


@pytest.fixture
def machine(monkeypatch):
    """Gives the machine these interfaces, and no way to connect."""

    def have(interfaces):
        six = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
        addresses = {
            name: [six, SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in interfaces.items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {"Unplugged": SimpleNamespace(isup=False)})
        monkeypatch.setattr(socket.socket, "connect", None)

    return have


@pytest.fixture
def chosen(monkeypatch):
    """The settings that the command would serve with."""

    def run(*arguments):
        runs = []
        monkeypatch.setattr("tornado.netutil.bind_sockets", lambda *_, **__: [])
        monkeypatch.setattr(command, "_run", lambda settings, _opens: runs.append(settings))
        result = CliRunner().invoke(command.serve, arguments)
        return runs[0] if runs else result.output

    return run


@pytest.mark.parametrize(
    ("interfaces", "ranked"),
    [
        (WINDOWS, ["Wi-Fi", "Ethernet", "Ethernet 2", "vEthernet (WSL)", "Local Area Connection* 1"]),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "172.20.1.5"}, ["eth0", "tun0", "docker0"]),
        (
            {"utun3": "192.168.9.1", "bridge100": "192.168.64.1", "en0": "10.1.1.4"},
            ["en0", "bridge100", "utun3"],
        ),
    ],
)
def test_the_likeliest_address_comes_first_and_all_are_shown(machine, interfaces, ranked):
    machine(interfaces)
    ways = Ways(CLASSROOM).found
    assert ways == [(f"http://{interfaces[name]}:8866/k/", name) for name in ranked]
    told = invitation(ways)
    assert f"Phones join at {ways[0].url}" in told and terminal_code(ways[0].url) in told
    page = notice("join", "/k/", ways=ways, shown=ways[0], code="", present=0, expected=30, cap=40)
    assert all(
        way.url in told and way.url.split("/")[2] + ("/k<" if way == ways[0] else "<") in page for way in ways
    )


def test_no_network_is_said_and_a_later_one_is_found(machine):
    machine({"lo": "127.0.0.1"})
    ways = Ways(CLASSROOM)
    assert "on no network" in invitation(ways.found)
    assert "به شبکه‌ای وصل نیست" in notice("join", "/", shown=None)
    machine(WINDOWS)
    ways.look()
    assert ways.found[0].url == "http://192.168.1.23:8866/k/"


def test_the_terminals_code_has_the_right_squares_in_a_windows_consoles_characters():
    url = "http://192.168.1.23:8866/"
    drawn = click.unstyle(terminal_code(url))
    lights = {block: squares for squares, block in HALF_BLOCKS.items()}
    rows = [[not lights[block][half] for block in line] for line in drawn.split("\n") for half in (0, 1)]
    assert rows[:-1] == [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=3)]
    assert all(drawn.encode(page) for page in ("cp437", "cp720"))


def test_only_a_classroom_listens_on_the_network(chosen):
    assert chosen()[:5] == ("127.0.0.1", 8866, "/", 0, 100)
    assert chosen("--classroom", "30", "--base-url", "a/b")[:5] == ("0.0.0.0", 8866, "/a/b/", 30, 40)
    behind_proxy = chosen("--classroom", "2", "--join-url", "https://school.example/k")
    assert Ways(behind_proxy).found == [("https://school.example/k/", "")]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--classroom", "30", "--cap", "20"], "would leave out part of a class of 30"),
        (["--base-url", "/a/../(b"], "such as /karzar/"),
        (["--join-url", "school"], "Give a whole address"),
    ],
)
def test_options_that_cannot_work_are_explained(chosen, arguments, said):
    assert said in chosen(*arguments)


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (errno.EADDRINUSE, "Port 8866 is in use"),
        (10048, "Port 8866 is in use"),
        (10013, "Port 8866 is reserved or in use"),
        (10049, "not an address of this computer"),
    ],
)
def test_a_port_that_cannot_be_had_is_explained(monkeypatch, number, said):
    def refuse(*_, **__):
        raise OSError(number, "refused")

    monkeypatch.setattr("tornado.netutil.bind_sockets", refuse)
    result = CliRunner().invoke(command.serve)
    assert result.exit_code == 1 and said in result.output


def test_the_cap_stays_within_what_windows_can_watch(chosen, monkeypatch):
    monkeypatch.setattr(connections, "sys", SimpleNamespace(platform="win32"))
    assert chosen("--classroom", "300", "--no-fork").cap == chosen("--classroom", "400").cap == 400
    for option in ("--cap", "--classroom"):
        assert "hold 400 tabs, not 401" in chosen(option, "401")


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (ModuleNotFoundError(name="zmq"), "Missing: the package zmq."),
        (
            ImportError("DLL load failed", name="_zmq"),
            "_zmq is installed but cannot be loaded: DLL load failed",
        ),
    ],
)
def test_a_library_that_cannot_be_loaded_is_not_called_missing(monkeypatch, error, said):
    def refuse(_name):
        raise error

    monkeypatch.setattr(command, "import_module", refuse)
    assert said in CliRunner().invoke(command.serve).output


def test_a_missing_piece_is_named(chosen, monkeypatch, tmp_path):
    monkeypatch.setattr(shipped, "find_spec", lambda name: name != "segno")
    monkeypatch.setattr(shipped, "NOTEBOOK", tmp_path / "app.ipynb")
    assert f"Missing: the package segno, the file {tmp_path / 'app.ipynb'}. Install" in chosen()
