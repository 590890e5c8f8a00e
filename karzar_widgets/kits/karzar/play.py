"""How Karzar is run and asked in Play."""

from typing import Any, ClassVar

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import SIDES, Helper, HelperKind, Hero, PlayedHelper
from karzar_widgets.games.karzar.rules import MORNINGS, KarzarRule
from karzar_widgets.kits.karzar.field import LeadSlot, PaintedField, Piece
from karzar_widgets.kits.prompt import MoveButton, Prompt
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.sittings.customs import Customs

CUSTOMS = Customs(
    routine=(
        events.DecksShuffled,
        events.HandDealt,
        events.HeroTurnedUp,
        events.SparesReturned,
        events.DealFailed,
        events.KingsChosen,
        events.HeroesReturned,
        events.BattleBegan,
        events.HeroesLaid,
        events.HeroesDrawn,
    ),
    charted_rule=KarzarRule.END,
    forced_in_secret=("helper",),
    landmark_turns=("king", "hero"),
    spending_turns=("hero", "helper"),
    fresh_deal_turn="king",
)


class HeroPrompt(Prompt):
    """Asks for one hero of the hand, or for a pair of them in two taps. Both Karzars do."""

    def field(self, usual: PaintedField) -> PaintedField:
        """Empty places while nothing is on the field."""
        return (
            usual
            if usual.slots or any(usual.rows)
            else PaintedField([LeadSlot(side, None) for side in SIDES])
        )

    def offers(self) -> list[MoveButton]:
        return list(map(self.offer if self.kind == "hero" else self._half_of_pair, self._heroes()))

    def _heroes(self) -> list[Hero]:
        return sorted(self.hand.heroes, key=lambda hero: (hero.side, -hero.power))

    def _half_of_pair(self, hero: Any) -> MoveButton:
        name = move_name(hero)
        if not any(name in map(move_name, pair) for pair in self.options.values()):
            return MoveButton(hero, "hold", name, "champion")
        # A user's deck may have twins, of whom the first is the one held.
        held = next((each for each in self._heroes() if move_name(each) == self.held), None)
        if held in (None, hero):
            return MoveButton(hero, "hold", "" if held else name, is_held=bool(held))
        return MoveButton(hero, "move", move_name((held, hero)))


class KarzarPrompt(HeroPrompt):
    rules: ClassVar = {
        "king": KarzarRule.KINGS,
        "return": KarzarRule.RETURN_TWO,
        "hero": KarzarRule.HERO_TURN,
        "helper": KarzarRule.HELPER_TURN,
        "companion": KarzarRule.MOBED_DECLARED,
    }

    @property
    def kind(self) -> str:
        return "companion" if self.turn == "helper" and self.held else self.turn

    @property
    def is_asked_again(self) -> bool:
        last = self.sitting.played[-1]
        return last.turn.kind == "mobed" and self.seat in last.asked

    def field(self, usual: PaintedField) -> PaintedField:
        """The morning pairs while they guide a choice."""
        if self.kind not in ("king", "return"):
            return super().field(usual)
        laid = [hero for arch in self.view.arches[:MORNINGS] for hero in arch.laid]
        return PaintedField(rows=[[Piece(hero) for hero in laid if hero.side is side] for side in SIDES])

    def offers(self) -> list[MoveButton]:
        match self.kind:
            case "king":
                return Prompt.offers(self)
            case "helper":
                return [*map(self._helper, self.hand.helpers), self.offer(self.options[HelperKind.NOTHING])]
            case "companion":
                return [
                    MoveButton(
                        play.companion or play.card, "move", move_name(play), is_held=not play.companion
                    )
                    for play in self.options.values()
                    if isinstance(play, PlayedHelper) and move_name(play.card) == self.held
                ]
        return super().offers()

    def _helper(self, card: Helper) -> MoveButton:
        offer = self.offer(card, "undeclared")
        has_companions = any(name.startswith(f"{offer.name}+") for name in self.options)
        return offer._replace(action="hold") if has_companions else offer
