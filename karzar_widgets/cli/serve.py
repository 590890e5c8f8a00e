"""`karzar serve`."""

import errno
import re
import sys
import threading
import webbrowser
from importlib import import_module
from socket import SOMAXCONN, socket
from typing import TYPE_CHECKING

import click

from karzar_widgets.cli.deck_option import deck_option, serve_deck
from karzar_widgets.cli.versions import require
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.server.settings import Settings

if TYPE_CHECKING:
    from karzar_widgets.server.joining import Ways

# Newer than the widgets need. The server waits for a greeting that only ipykernel 7 sends, and it uses
# parts of Voila and Jupyter's server that they do not document.
NEEDS = (
    "ipykernel>=7.4,<8",
    "ipywidgets>=8.1,<9",
    "jupyter-client>=8.6,<9",
    "jupyter-server>=2.14,<3",
    "tornado>=6.5,<7",
    "voila>=0.5.13,<0.6",
)
DEFAULT_PORT = 8866
DEFAULT_CAP = 100
FEWEST_EXTRA_SEATS = 2
OVERLAPPING = ("127.0.0.1", "0.0.0.0")
# Each as Unix and as Windows number it. Windows also refuses a port that another program holds alone.
IN_USE = (errno.EADDRINUSE, 10048)
REFUSED = (errno.EACCES, 10013)
NOT_OURS = (errno.EADDRNOTAVAIL, 10049)


def _prefix(_context: object, _option: object, given: str) -> str:
    words = [word for word in given.split("/") if word]
    if not all(re.fullmatch(r"[\w@~-][\w@~.-]*", word, re.ASCII) for word in words):
        raise click.BadParameter("Give a path such as /karzar/, in Latin letters and digits.")
    return "/".join(["", *words, ""])


def _web_address(_context: object, _option: object, given: str | None) -> str | None:
    if given is not None and not re.fullmatch(r"https?://[\w.:-]{1,200}(/[^\s#?]{0,200})?", given):
        raise click.BadParameter("Give a whole address, such as https://school.example/karzar/.")
    return given and given.rstrip("/") + "/"


@click.command()
@click.option(
    "--classroom",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Get ready for N phones on the local network, and show them a QR code.",
)
@click.option(
    "--cap",
    type=click.IntRange(1),
    metavar="N",
    help=f"Admit at most N tabs at once.  [default: a third more than the class, or {DEFAULT_CAP}]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1; with --classroom, all]")
@click.option("--base-url", default="/", metavar="/PREFIX/", callback=_prefix, help="Serve under this path.")
@click.option("--join-url", metavar="URL", callback=_web_address, help="What phones open, behind a proxy.")
@click.option(
    "--idle-seconds",
    type=click.IntRange(5),
    default=180,
    show_default=True,
    help="Forget a tab that has been silent this long.",
)
@click.option("--no-fork", is_flag=True, expose_value=False, help="Has no effect: nothing forks.")
@deck_option
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
def serve(
    classroom: int | None,
    cap: int | None,
    port: int,
    host: str | None,
    base_url: str,
    join_url: str | None,
    idle_seconds: int,
    deck: Deck | None,
    no_browser: bool,
) -> None:
    """Run the web app until Ctrl-C."""
    _check_install()
    if classroom and cap and cap < classroom:
        raise click.UsageError(f"A cap of {cap} would leave out part of a class of {classroom}.")
    cap = _cap(classroom or 0, cap)
    if host is None:
        host = "0.0.0.0" if classroom else "127.0.0.1"
    # Tried now, so that a busy port is reported at once, but not held: an open port should mean an answer.
    for trial in _bind(host, port):
        with trial:
            port = trial.getsockname()[1]
    serve_deck(deck)
    _run(Settings(host, port, base_url, classroom or 0, cap, idle_seconds, join_url), not no_browser)


def _check_install() -> None:
    from karzar_widgets.server.shipped import missing_pieces

    try:
        if not (missing := missing_pieces()):
            require(NEEDS)
            import_module("karzar_widgets.server.launcher")
    except ModuleNotFoundError as error:
        missing = [f"the package {error.name}"]
    except ImportError as error:
        message = f"{error.name} is installed but cannot be loaded: {error}"
        advice = "\nInstall Microsoft's Visual C++ Redistributable." if "DLL" in str(error) else ""
        raise click.ClickException(message + advice) from None
    if missing:
        raise click.ClickException(f"Missing: {', '.join(missing)}. Install karzar-widgets again.")


def _cap(classroom: int, given: int | None) -> int:
    from karzar_widgets.server.connections import most_tabs

    most, asked = most_tabs(), given or classroom
    if asked > most:
        raise click.UsageError(
            f"This system lets one server hold {most} tabs, not {asked}. "
            "For more, run a second server with its own --port."
        )
    usual = classroom + max(FEWEST_EXTRA_SEATS, classroom // 3) if classroom else DEFAULT_CAP
    return given or min(usual, most)


def _bind(host: str, port: int) -> list[socket]:
    from tornado.netutil import bind_sockets

    try:
        # Windows lets these two share a port, and the teacher would then see another app than the class.
        if sys.platform == "win32" and host in OVERLAPPING:
            for address in OVERLAPPING:
                with socket() as trial:
                    trial.bind((address, port))
        return bind_sockets(port, host, backlog=SOMAXCONN)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number in IN_USE:
            message = f"Port {port} is in use. Choose another with --port."
        elif number in REFUSED:
            message = f"Port {port} is reserved or in use. Choose another with --port."
        elif number in NOT_OURS:
            message = f"{host} is not an address of this computer. Leave out --host, or correct it."
        else:
            message = f"Cannot listen on {host}, port {port}: {error}"
        raise click.ClickException(message) from None


def _run(settings: Settings, opens_browser: bool) -> None:
    from karzar_widgets.server import launcher

    def announce(ways: "Ways") -> None:
        from karzar_widgets.server.joining import invitation
        from karzar_widgets.server.network import url_of

        url = first_page = url_of(settings.host, settings.port, settings.base_url)
        lines = [f"The app is at {url} for up to {settings.cap} tabs at once (Ctrl-C stops it)"]
        if settings.classroom:
            first_page += "join"
            lines += [f"The page for the projector is {first_page}", invitation(ways.found)]
        # Windows writes to a file or a pipe in the locale's encoding, which may lack the code's squares.
        click.echo("\n".join(lines).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

    launcher.serve(settings, lambda: _bind(settings.host, settings.port), announce)
