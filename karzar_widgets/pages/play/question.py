"""What one person is asked: the words, the table as they know it, and a button for each move."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.karzar.cards import SIDES, Kind, Play
from karzar_widgets.games.karzar.rules import MORNINGS, Rule
from karzar_widgets.games.karzar_two.rules import Rule as Two
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.games.naro.rules import Box, Sheriff
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.karzar.field import Field, Piece, Slot
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.sittings.sitting import ONLOOKER, Sitting

if TYPE_CHECKING:
    from karzar_widgets.content.coach import Advice

RULES: dict[str, dict[str, str]] = {
    "karzar": {
        "king": Rule.KINGS,
        "return": Rule.RETURN_TWO,
        "hero": Rule.HERO_TURN,
        "helper": Rule.HELPER_TURN,
        "companion": Rule.MOBED_DECLARED,
    },
    "karzar-two": {"remove": Two.REMOVE, "hero": Two.TURN},
    "naro-sheriff": {"shot": Sheriff.CARD, "flee": Sheriff.WOUND_OR_FLEE, "pick": Sheriff.PICK},
    "naro-box": {
        "card": Box.CARD,
        "aim": Box.AIM,
        "order": Box.ORDER,
        "reaim": Box.ORDER,
        "duck": Box.DUCK,
        "pick": Box.SHARE,
    },
}
# Made in front of everyone, so a shared device needs no cover for them.
OPEN_KINDS = ("pick", "order", "reaim")


class Offer(NamedTuple):
    # The card, side, seat or answer that the button shows.
    subject: Any
    # "move", or "hold" for the first card of a move that takes two.
    action: str
    name: str
    # Why it is disabled, as a key of content/play.toml.
    why: str = ""
    is_held: bool = False


def describe_move(kind: str, move: Any, names: Sequence[str]) -> Markup:
    return fill(text_file("play")["move"][kind], move=move, names=names)


class Question:
    def __init__(self, sitting: Sitting, seat: int, held: str | None, is_private: bool) -> None:
        """`held` names the first card of a two-card move. Unless `is_private`, the view has no secret."""
        self.sitting = sitting
        self.seat = seat
        self.held = held
        self.viewer = seat if is_private else None
        self.view = sitting.match.view(seat if is_private else ONLOOKER)
        self.hand = self.view.hands[seat]
        self.options = sitting.options(seat)
        self.kind = list(sitting.match.turns_for(seat))[-1]
        if self.kind == "aim" and self.view.seats[seat].aim is not None:
            self.kind = "reaim"
        elif self.kind == "helper" and held:
            self.kind = "companion"
        self.rule = RULES[sitting.game][self.kind]
        if self.kind == "flee" and len(self.guns) == 1:
            self.rule = Sheriff.LONE_SHOT
        self.step = Step(Event(self.rule), self.view)

    @property
    def guns(self) -> list[int]:
        return [seat for seat, other in enumerate(self.view.seats) if other.aim == self.seat]

    @property
    def is_asked_again(self) -> bool:
        last = self.sitting.played[-1]
        return last.turn.kind == "mobed" and self.seat in last.asked

    @property
    def share_hint(self) -> str:
        offered = {card.kind for card in self.options.values()}
        hints: dict[str, str] = text_file("play")["share"]
        return next(hint for kind, hint in hints.items() if kind in offered)

    def words(self, key: str) -> Markup:
        source = text_file("play")["ask"][self.sitting.game][self.kind][key]
        return fill(source, question=self, view=self.view, hand=self.hand, names=self.sitting.names)

    def field(self, usual: Field) -> Field:
        """The morning pairs while they guide a choice, and empty places while nothing is on the field."""
        if self.kind in ("king", "return"):
            laid = [hero for arch in self.view.arches[:MORNINGS] for hero in arch.laid]
            return Field(rows=[[Piece(hero) for hero in laid if hero.side is side] for side in SIDES])
        return usual if usual.slots or any(usual.rows) else Field([Slot(side, None) for side in SIDES])

    def advice(self) -> tuple[str, "Advice"]:
        """The kind of turn that the coach's move answers, and the advice."""
        from karzar_widgets.content.coach import advise

        sitting = self.sitting
        view = sitting.match.view(self.seat)
        for kind, options in sitting.match.turns_for(self.seat).items():
            advice = advise(
                sitting.game,
                self.seat,
                sitting.match.rulings,
                kind,
                view,
                options,
                sitting.names,
                sitting.start.deck,
            )
            if advice.move:
                break
        return kind, advice

    def offers(self) -> list[Offer]:
        match self.kind:
            case "return" | "remove":
                return [self._half_of_pair(hero) for hero in self._heroes()]
            case "hero":
                return [self._offer(hero) for hero in self._heroes()]
            case "helper":
                return [*map(self._helper, self.hand.helpers), self._offer(self.options[Kind.NOTHING])]
            case "companion":
                plays = [play for play in self.options.values() if isinstance(play, Play)]
                return [
                    Offer(play.companion or play.card, "move", move_name(play), is_held=not play.companion)
                    for play in plays
                    if move_name(play.card) == self.held
                ]
            case "card":
                return [self._offer(card, "spent") for card in (Shot.BANG, Shot.CLICK)]
            case "shot" | "order":
                return [*self._targets(), self._offer(None, "spent")]
            case "aim" | "reaim":
                return list(self._targets())
            case "pick":
                shares = sorted(self.options.values(), key=lambda card: (card.kind, -card.value))
                return [self._offer(card) for card in shares]
        return [self._offer(move) for move in self.options.values()]

    def _offer(self, move: Any, why_not: str = "") -> Offer:
        name = move_name(move)
        return Offer(move, "move", name, "" if name in self.options else why_not)

    def _heroes(self) -> list[Any]:
        return sorted(self.hand.heroes, key=lambda hero: (hero.side, -hero.power))

    def _half_of_pair(self, hero: Any) -> Offer:
        name = move_name(hero)
        if not any(name in map(move_name, pair) for pair in self.options.values()):
            return Offer(hero, "hold", name, "champion")
        # A user's deck may have twins, of whom the first is the one held.
        held = next((each for each in self._heroes() if move_name(each) == self.held), None)
        if held in (None, hero):
            return Offer(hero, "hold", "" if held else name, is_held=bool(held))
        return Offer(hero, "move", move_name((held, hero)))

    def _helper(self, card: Any) -> Offer:
        offer = self._offer(card, "undeclared")
        has_companions = any(name.startswith(f"{offer.name}+") for name in self.options)
        return offer._replace(action="hold") if has_companions else offer

    def _targets(self) -> Iterable[Offer]:
        """In the order in which they sit round the table, from the player's right."""
        seats = self.view.seats
        for distance in range(1, len(seats)):
            seat = (self.seat - distance) % len(seats)
            why = "dead" if not seats[seat].alive else "same_aim" if self.kind == "reaim" else "no_bullet"
            yield self._offer(seat, why)
