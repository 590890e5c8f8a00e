"""`karzar serve`."""

import errno
import re
import threading
import webbrowser
from socket import socket
from typing import TYPE_CHECKING

import click

from karzar_widgets.cli.deck_option import deck_option, serve_deck
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.server.settings import Settings

if TYPE_CHECKING:
    from karzar_widgets.server.joining import Ways

DEFAULT_PORT = 8866
DEFAULT_CAP = 100
FEWEST_EXTRA_SEATS = 2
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
    help="End the kernel of a tab that has been silent this long.",
)
@click.option("--no-fork", is_flag=True, help="Start each kernel afresh, as on Windows.")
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
    no_fork: bool,
    deck: Deck | None,
    no_browser: bool,
) -> None:
    """Run the web app until Ctrl-C."""
    from karzar_widgets.server.shipped import missing_pieces

    if missing := missing_pieces():
        raise click.ClickException(f"Missing: {', '.join(missing)}. Install karzar-widgets again.")
    if classroom and cap and cap < classroom:
        raise click.UsageError(f"A cap of {cap} would leave out part of a class of {classroom}.")
    if cap is None:
        cap = classroom + max(FEWEST_EXTRA_SEATS, classroom // 3) if classroom else DEFAULT_CAP
    if host is None:
        host = "0.0.0.0" if classroom else "127.0.0.1"
    # Tried now, so that a busy port is reported at once, but not held: an open port should mean an answer.
    for trial in _bind(host, port):
        with trial:
            port = trial.getsockname()[1]
    from karzar_widgets.server.provisioner import can_fork

    serve_deck(deck)
    forks = not no_fork and can_fork()
    _run(Settings(host, port, base_url, classroom or 0, cap, forks, idle_seconds, join_url), not no_browser)


def _bind(host: str, port: int) -> list[socket]:
    from tornado.netutil import bind_sockets

    try:
        return bind_sockets(port, host)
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
    from karzar_widgets.server.provisioner import allow_more_open_files, start_fork_server

    allow_more_open_files()
    # Before Voila is imported, so that the two load side by side.
    if settings.forks:
        start_fork_server()
    try:
        from karzar_widgets.server import launcher
    except ImportError as error:
        raise click.ClickException(f"Missing: {error.name or error}. Install karzar-widgets again.") from None

    def announce(ways: "Ways") -> None:
        from karzar_widgets.server.joining import invitation
        from karzar_widgets.server.network import url_of

        url = first_page = url_of(settings.host, settings.port, settings.base_url)
        lines = [f"The app is at {url} for up to {settings.cap} tabs at once (Ctrl-C stops it)"]
        if settings.classroom:
            first_page += "join"
            lines += [f"The page for the projector is {first_page}", invitation(ways.found)]
        click.echo("\n".join(lines))
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

    launcher.serve(settings, lambda: _bind(settings.host, settings.port), announce)
