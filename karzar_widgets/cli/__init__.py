"""The `karzar` command."""


def main() -> None:
    # Imported here, because every forked kernel imports this module again.
    from karzar_widgets.cli.commands import karzar

    karzar(prog_name="karzar")
