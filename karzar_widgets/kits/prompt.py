"""A person's question in Play: the words, the table as they know it, and a button for each move."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.persian.names import NAMES

if TYPE_CHECKING:
    from karzar_widgets.sittings.sitting import Sitting


class MoveButton(NamedTuple):
    # The card, side, seat or answer that the button shows.
    subject: Any
    # "move", or "hold" for the first card of a move that takes two.
    action: str
    name: str
    # Why it is disabled, as a key of content/play.toml.
    why: str = ""
    is_held: bool = False


def describe_move(game: str, kind: str, move: Any, names: Sequence[str]) -> Markup:
    name = move_name(move)
    return fill(_wording(game, kind)["move"], move=move, names=names, name=NAMES.get(name, name))


def _wording(game: str, kind: str) -> dict[str, str]:
    words = text_file("play")
    return {**words["usual"], **words["ask"].get(game, {}).get(kind, {})}


class Prompt:
    """As it stands it asks any game's question in plain words. A kit's own adds the cards and reasons."""

    # The rule that each kind of question cites. Any other cites the rule of the last event.
    rules: ClassVar[Mapping[str, str]] = {}
    # Answered in front of everyone, so a shared device needs no cover for them.
    open_kinds: ClassVar[tuple[str, ...]] = ()

    def __init__(self, sitting: "Sitting", seat: int, held: str | None, is_private: bool) -> None:
        """`held` names the first card of a two-card move. Unless `is_private`, the view has no secret."""
        self.sitting = sitting
        self.seat = seat
        self.held = held
        self.viewer = seat if is_private else None
        self.turn, self.view, self.options = sitting.asking(seat, in_public=not is_private)

    @property
    def kind(self) -> str:
        """The turn's kind, which a game may split into several questions."""
        return self.turn

    @property
    def rule(self) -> str:
        return self.rules.get(self.kind) or self.sitting.trace.steps[-1].event.rule

    @property
    def step(self) -> Step:
        return Step(Event(self.rule), self.view)

    @property
    def hand(self) -> Any:
        return self.view.hands[self.seat]

    def words(self, key: str) -> Markup:
        source = _wording(self.sitting.game, self.kind)[key]
        return fill(source, question=self, view=self.view, names=self.sitting.names)

    def offers(self) -> list[MoveButton]:
        return [self.offer(move) for move in self.options.values()]

    def offer(self, move: Any, why_not: str = "") -> MoveButton:
        name = move_name(move)
        return MoveButton(move, "move", name, "" if name in self.options else why_not)
