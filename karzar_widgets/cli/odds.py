"""`karzar odds`."""

import json
from collections.abc import Iterable

import click

from karzar_widgets.cli.referee import REFUSED
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.questions import QUESTIONS

EXAMPLES = "\n".join(f"  {name} {question.example}" for name, question in QUESTIONS.items())


@click.command(epilog=f"\b\nEach NAME, with all of its keys:\n{EXAMPLES}")
@click.argument("name")
@click.argument("pairs", metavar="KEY=VALUE...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help='Print one object, with "exact" and "value".')
def odds(name: str, pairs: tuple[str, ...], as_json: bool) -> None:
    """Answer a question from the lessons with an exact fraction.

    A chance is a fraction or a decimal, and a list has commas. A refused value makes the exit status 2.
    """
    try:
        if name not in QUESTIONS:
            raise Refusal("odds_unknown_question", given=name, known=list(QUESTIONS))
        exact = QUESTIONS[name].answer(_by_key(pairs))
    except Refusal as refusal:
        from karzar_widgets.content.problems import explain

        click.echo(": ".join(filter(None, [refusal.where, explain(refusal)])), err=True)
        raise SystemExit(REFUSED) from None
    if as_json:
        click.echo(json.dumps({"exact": str(exact), "value": float(exact)}))
    else:
        click.echo(exact if exact.denominator == 1 else f"{exact} ≈ {float(exact):.6g}")


def _by_key(pairs: Iterable[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal("odds_not_a_pair", given=pair)
        if key in given:
            raise Refusal("odds_repeated_key", given=key)
        given[key] = value
    return given
