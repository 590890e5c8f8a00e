"""`karzar serve`."""

import errno
import os
import threading
import webbrowser

import click

from karzar_widgets.cli.deck_option import deck_option, serve_deck
from karzar_widgets.games.karzar.deck import Deck

DEFAULT_PORT = 8866


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1; with --classroom, all]")
@click.option("--classroom", type=click.IntRange(1, 500), metavar="N", help="Get ready for N phones.")
@click.option("--base-url", default="/", metavar="/PREFIX/", help="Serve under this path.")
@click.option("--no-fork", is_flag=True, help="Start each kernel afresh, as on Windows.")
@deck_option
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
def serve(
    port: int,
    host: str | None,
    classroom: int | None,
    base_url: str,
    no_fork: bool,
    deck: Deck | None,
    no_browser: bool,
) -> None:
    """Run the web app until Ctrl-C."""
    from tornado.netutil import bind_sockets

    from karzar_widgets.server.network import addresses_of, url_of
    from karzar_widgets.server.provisioner import can_fork, start_fork_server

    if host is None:
        host = "0.0.0.0" if classroom else "127.0.0.1"
    base_url = f"/{base_url.strip('/')}/".replace("//", "/")
    forks = can_fork() and not no_fork
    try:
        sockets = bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use. Choose another with --port.") from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}") from None
    port = sockets[0].getsockname()[1]
    url = url_of(host, port, base_url)
    os.environ["KARZAR_SERVE"] = "1"
    serve_deck(deck)
    if classroom and (addresses := addresses_of(host)):
        os.environ["KARZAR_JOIN_URL"] = url_of(addresses[0].host, port, base_url)

    def announce() -> None:
        click.echo(f"The app is at {url} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    # Before Voila is imported, so that the two load side by side.
    if forks:
        start_fork_server()
    from karzar_widgets.server import launcher

    launcher.serve(sockets, announce, base_url, forks)
