"""For a command that needs newer libraries than the widgets do."""

import sys
from collections.abc import Iterable

import click


def require(needs: Iterable[str]) -> None:
    """Stops the command unless every requirement is met, and says how to meet them."""
    from importlib.metadata import version

    from packaging.requirements import Requirement

    found = {need: version(Requirement(need).name) for need in needs}
    unmet = [
        need for need in found if not Requirement(need).specifier.contains(found[need], prereleases=True)
    ]
    if unmet:
        command = click.get_current_context().command_path
        installed = ", ".join(f"{Requirement(need).name} {found[need]}" for need in unmet)
        # PowerShell would take a quoted program for a string, so it is quoted only where it must be.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        quoted = " ".join(f'"{need}"' for need in unmet)
        raise click.ClickException(
            f"`{command}` cannot run with {installed}. To get what it needs, run:\n\n"
            f"    {python} -m pip install {quoted}"
        )
