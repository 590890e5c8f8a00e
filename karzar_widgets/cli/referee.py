"""`karzar referee`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from karzar_widgets.games.refusal import Refusal

REFUSED = 2


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def referee(files: tuple[Path, ...], as_json: bool) -> None:
    """Judge table logs, and say in Persian what happened and why.

    If a file cannot be judged, the others still are, and the exit status is 2.
    """
    from karzar_widgets.content.problems import explain, locate, printable

    any_refused = False
    for path in files:
        try:
            lines = [_verdict(path)] if as_json else [f"== {printable(str(path))}", *_steps(path)]
            click.echo("\n".join(lines))
        except Refusal as refusal:
            any_refused = True
            if as_json:
                click.echo(json.dumps({"error": explain(refusal), "where": refusal.where}))
            else:
                parts = (str(path), refusal.where, locate(refusal))
                click.echo(": ".join([*map(printable, filter(None, parts)), explain(refusal)]), err=True)
    if any_refused:
        raise SystemExit(REFUSED)


def _verdict(path: Path) -> str:
    from karzar_widgets.logs.judge import judge
    from karzar_widgets.logs.reading import read_file

    # Escaped, because a name may hold a character that some readers take for a line's end.
    return json.dumps(judge(read_file(path)).result)


def _steps(path: Path) -> Iterator[str]:
    from karzar_widgets.content.problems import explain, printable
    from karzar_widgets.content.rulebook import rulebook
    from karzar_widgets.logs.reading import read_file
    from karzar_widgets.stories.story import judged_story

    story = judged_story(read_file(path))
    for section in story.sections:
        yield f"\n{section.place.title(story.game)}"
        for at in section.steps:
            step = story.steps[at]
            rule = rulebook()[step.event.rule]
            sentence = printable(story.narrator.sentence(step).striptags())
            yield f"- {sentence} [{rule.title}؛ {rule.source['label']}]"
    if not story.steps:
        yield explain(Refusal("nothing_to_show"))
