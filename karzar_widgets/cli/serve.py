"""`karzar serve`."""

import errno
import threading
import webbrowser

import click

DEFAULT_PORT = 8866


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
def serve(port: int, host: str, no_browser: bool) -> None:
    """Run the web app until Ctrl-C."""
    from tornado.netutil import bind_sockets

    from karzar_widgets.server.provisioner import can_fork, start_fork_server

    try:
        sockets = bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use. Choose another with --port.") from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}") from None
    shown = "127.0.0.1" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{sockets[0].getsockname()[1]}/"

    def announce() -> None:
        click.echo(f"The app is at {url} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    # Before Voila is imported, so that the two load side by side.
    if can_fork():
        start_fork_server()
    from karzar_widgets.server import launcher

    launcher.serve(sockets, announce)
