"""Builds a round of Naro from taps. `editor.html` draws it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from karzar_widgets.content.problems import by_name
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import Loot, LootKind, Shot
from karzar_widgets.games.naro.events import Died, Wounded
from karzar_widgets.games.naro.parts import Cards, RoundCards, Start
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition, NaroReplay
from karzar_widgets.games.position import replaced
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import Standings
from karzar_widgets.kits.editor import Editor
from karzar_widgets.kits.naro.data import write_data
from karzar_widgets.kits.naro.draft_scene import DraftScene, struck
from karzar_widgets.kits.naro.drafts import blank_round, reseat, through, tidy
from karzar_widgets.kits.naro.oddities import oddities
from karzar_widgets.logs.notation import FACES, SHARES, look_up
from karzar_widgets.persian.names import seat_names
from karzar_widgets.stories.story import Place, Story
from karzar_widgets.ui.actions import action

# What a tap on a seat does.
MODES = ("aim", "card", "hide", "player", "loot", "picks")
PILES = ("new", "left", "held")
# Few enough for a link.
LARGEST_PILE = 40


def _card(written: str) -> int | str:
    """As a log has it, where an amount is a number."""
    return int(written) if written.isdecimal() else written


def verdict_of(replay: NaroReplay) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    """No table log can begin in mid-game."""
    return None if replay.position.start else replay.completed().log(), replay.result()


class NaroEditor(Editor[NaroPosition]):
    template = "kits/naro/editor.html"

    def __init__(self, position: NaroPosition) -> None:
        self.mode = "aim"
        # The seat whose wounds and holdings are shown, and the one whose target is being chosen.
        self.seat = 0
        self.shooter: int | None = None
        self.pile = "new"
        # The card of this round that the next face replaces.
        self.slot = 0
        super().__init__(position)

    def _judge(self) -> None:
        self.at = self._round_to_edit(self.position)
        self.replay = through(self.position, self.at).replay()
        self.refusal = self.replay.refusal
        self.oddity = None if self.refusal else next(oddities(self.position), None)
        self.shooter = None
        self.seat = min(self.seat, self.players - 1)
        self.slot %= max(len(self.played.turned_up), 1)
        self.mode = self.mode if self.mode in self.modes else MODES[0]
        self.pile = self.pile if self.has_start else PILES[0]

    def _round_to_edit(self, position: NaroPosition) -> int:
        return len(position.rounds) - 1

    def _tidy(self, position: NaroPosition) -> NaroPosition:
        return tidy(position, self._round_to_edit(position), self.faces)

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        return verdict_of(self.replay)

    def as_data(self) -> dict[str, Any]:
        return write_data(self.position)

    def story(self) -> tuple[Story, int]:
        steps = [step for step in self.replay.steps if not isinstance(step.event, Standings)]
        log, result = self.verdict()
        story = Story(self.game, self.names, self.rulings, steps, log or {}, result)
        return story, story.start_of(Place("round", self.number(self.at))) or 0

    def usual_question(self) -> dict[str, object]:
        """About the seat that the most guns point at."""
        aims = self.position.rounds[-1].aims
        return {"task": "wounds", "seat": max(range(len(aims)), key=aims.count) + 1}

    # What the template shows.

    @property
    def is_box(self) -> bool:
        return isinstance(self.position, BoxPosition)

    @property
    def players(self) -> int:
        return self.position.players

    @property
    def player_counts(self) -> range:
        return GAMES[self.game].player_counts

    @property
    def names(self) -> Sequence[str]:
        return self.position.names or seat_names(self.game, self.players)

    def explain(self, refusal: Refusal) -> str:
        return by_name(super().explain(refusal), self.position.names)

    @property
    def played(self) -> RoundCards:
        return self.position.rounds[self.at]

    @property
    def start(self) -> Start:
        return self.position.start or Start()

    def number(self, index: int) -> int:
        """A position may have begun in mid-game."""
        return self.start.rounds_played + index + 1

    @property
    def wounded(self) -> list[int]:
        return struck(self.replay, Wounded)

    @property
    def killed(self) -> list[int]:
        return struck(self.replay, Died)

    @property
    def has_start(self) -> bool:
        """Whether the start can be changed: in a longer log, the earlier rounds decide it."""
        return self.at == 0

    @property
    def lacks_money(self) -> bool:
        """Whether some cards or picks up to this round are unknown, so that no total means anything."""
        return False

    @property
    def winners(self) -> Sequence[int]:
        resolver = self.replay.resolver
        return () if self.lacks_money and len(resolver.living) > 1 else resolver.winners

    @property
    def awaits_cards(self) -> bool:
        """Picks cannot be made from cards that are unknown."""
        return bool(
            self.replay.offer and any(card.kind is LootKind.UNTOLD for card in self.replay.offer.cards)
        )

    @property
    def modes(self) -> list[str]:
        return [mode for mode in MODES if mode != "card" or self.is_box]

    @property
    def culprit(self) -> object:
        return self.refusal.facts.get("seat") if self.refusal else None

    @property
    def faces(self) -> list[Loot]:
        return list(FACES[self.game].values())

    def cards(self) -> Cards:
        """Those of the pile that is shown."""
        if self.pile == "held":
            return self._held[self.seat]
        return self.played.turned_up if self.pile == "new" else self.start.left

    @property
    def _held(self) -> tuple[Cards, ...]:
        return self.start.held or ((),) * self.players

    def scene(self) -> DraftScene:
        shows_seat = self.mode == "player" or (self.mode, self.pile) == ("loot", "held")
        return DraftScene(self.replay, self.names, self.seat if shows_seat else self.shooter)

    # Actions. Seats arrive counted from 1.

    @action("mode", anytime=True)
    def set_mode(self, mode: str) -> None:
        self.mode, self.shooter = mode, None

    @action("seat", anytime=True)
    def tap_seat(self, number: int) -> None:
        seat = number - 1
        if self.mode in ("player", "loot", "picks"):
            self.seat = seat
            if self.mode == "loot" and self.has_start:
                self.pile = "held"
        elif self.shooter is None and not self.replay.opening.view.seats[seat].alive:
            raise Refusal("dead_seat", seat=seat)
        elif self.mode == "aim" and self.shooter is None:
            self.shooter = seat
        elif self.mode == "aim":
            assert self.shooter is not None
            target = None if seat == self.shooter else seat
            self._edit_round(aims=replaced(self.played.aims, self.shooter, target))
        elif self.mode == "card":
            shot = Shot.CLICK if self.played.shots[seat] is Shot.BANG else Shot.BANG
            self._edit_round(shots=replaced(self.played.shots, seat, shot))
        else:
            self._edit_round(hiding=tuple(sorted({*self.played.hiding} ^ {seat})))

    @action("wounds")
    def set_wounds(self, wounds: int) -> None:
        self._edit_start(wounds=replaced(self.start.wounds or [0] * self.players, self.seat, wounds))

    @action("chief")
    def make_chief(self) -> None:
        self._edit_start(chief=self.seat)

    @action("boss")
    def toggle_boss(self) -> None:
        self.edit(replace(self.position, boss=None if self.position.boss == self.seat else self.seat))

    @action("round")
    def set_round(self, number: int) -> None:
        self._edit_start(rounds_played=number - 1)

    @action("deck")
    def set_deck(self, cards: int) -> None:
        self._edit_start(deck=whole_number("deck", cards, 0, len(self.position.deck)))

    @action("players", anytime=True)
    def set_players(self, players: int) -> None:
        self.edit(reseat(self.position, players))

    @action("pile")
    def show_pile(self, pile: str) -> None:
        self.pile = pile

    @action("face", anytime=True)
    def lay_face(self, written: str) -> None:
        card, cards = look_up(_card(written), FACES[self.game]), self.cards()
        if len(cards) >= LARGEST_PILE:
            raise Refusal("lab_pile_full", most=LARGEST_PILE)
        if self.pile != "new":
            cards += (card,)
        elif cards:
            cards = replaced(cards, self.slot, card)
            self.slot += 1
        self._edit_pile(cards)

    @action("slot")
    def tap_card(self, place: int, written: str) -> None:
        """A card of this round can only be replaced; one of another pile is taken away."""
        if self.pile == "new":
            self.slot = place
            return
        cards = self.cards()
        place = [card.written for card in cards].index(_card(written), place)
        self._edit_pile(cards[:place] + cards[place + 1 :])

    @action
    def pick(self, written: str) -> None:
        self._edit_round(picks=(*(self.played.picks or ()), look_up(_card(written), SHARES[self.game])))

    @action
    def unpick(self) -> None:
        self._edit_round(picks=(self.played.picks or ())[:-1])

    def clear(self) -> None:
        played = blank_round(self.players)._replace(turned_up=self.played.turned_up)
        self.edit(replace(self.position, start=None, rounds=(played,)))

    def _edit_round(self, **changes: object) -> None:
        self.edit(self.position.with_round(self.at, **changes))

    def _edit_start(self, **changes: Any) -> None:
        self.edit(replace(self.position, start=self.start._replace(**changes)))

    def _edit_pile(self, cards: Cards) -> None:
        if self.pile == "new":
            self._edit_round(turned_up=cards)
        elif self.pile == "left":
            self._edit_start(left=cards)
        else:
            self._edit_start(held=replaced(self._held, self.seat, cards))
