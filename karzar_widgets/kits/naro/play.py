"""How Naro is run and asked in Play, under either rule set."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from karzar_widgets.content.wording import text_file
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.games.naro.rules import BoxRule, SheriffRule
from karzar_widgets.kits.prompt import MoveButton, Prompt
from karzar_widgets.odds.duel import Role
from karzar_widgets.sittings.customs import Customs

if TYPE_CHECKING:
    from karzar_widgets.sittings.shared import OwnMove

CUSTOMS = Customs(
    routine=(events.DeckShuffled, events.LootShown, events.CardsLaid, events.NoOrder),
    forced_in_public=("pick",),
    finish_line="target",
    landmark_turns=("shot", "card"),
)


def duel_choice(own: "OwnMove") -> tuple[Role, bool] | None:
    """Under the box's rules. A hand of one kind has no choice, and without a gun on you there is no duel."""
    kind, view, options = own.asking
    if kind == "card" and len(options) > 1:
        return Role.SHOOTER, own.move == Shot.BANG
    if kind == "duck" and any(other.aim == own.seat for other in view.seats):
        return Role.TARGET, not own.move
    return None


class NaroPrompt(Prompt):
    rules: ClassVar = {
        "shot": SheriffRule.CARD,
        "flee": SheriffRule.WOUND_OR_FLEE,
        "card": BoxRule.CARD,
        "aim": BoxRule.AIM,
        "order": BoxRule.ORDER,
        "reaim": BoxRule.ORDER,
        "duck": BoxRule.DUCK,
    }
    open_kinds = ("pick", "order", "reaim")

    @property
    def kind(self) -> str:
        return "reaim" if self.turn == "aim" and self.view.seats[self.seat].aim is not None else self.turn

    @property
    def rule(self) -> str:
        if self.kind == "pick":
            return BoxRule.SHARE if self.sitting.game == "naro-box" else SheriffRule.PICK
        return SheriffRule.LONE_SHOT if self.kind == "flee" and len(self.guns) == 1 else super().rule

    @property
    def guns(self) -> list[int]:
        return [seat for seat, other in enumerate(self.view.seats) if other.aim == self.seat]

    @property
    def share_hint(self) -> str:
        offered = {card.kind for card in self.options.values()}
        hints: dict[str, str] = text_file("play")["share"]
        return next(hint for kind, hint in hints.items() if kind in offered)

    def offers(self) -> list[MoveButton]:
        match self.kind:
            case "card":
                return [self.offer(card, "spent") for card in (Shot.BANG, Shot.CLICK)]
            case "shot" | "order":
                return [*self._targets(), self.offer(None, "spent")]
            case "aim" | "reaim":
                return list(self._targets())
            case "pick":
                shares = sorted(self.options.values(), key=lambda card: (card.kind, -card.value))
                return [self.offer(card) for card in shares]
        return super().offers()

    def _targets(self) -> Iterable[MoveButton]:
        """In the order in which they sit round the table, from the player's right."""
        seats = self.view.seats
        for distance in range(1, len(seats)):
            seat = (self.seat - distance) % len(seats)
            why = "dead" if not seats[seat].alive else "same_aim" if self.kind == "reaim" else "no_bullet"
            yield self.offer(seat, why)
