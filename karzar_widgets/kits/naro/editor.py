"""Builds a position's last round of Naro from taps. `naro.html` draws it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from karzar_widgets.content.problems import by_name
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import MONEY, Loot, Shot
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import Standings
from karzar_widgets.kits.naro.dict_editor import DictEditor, Position
from karzar_widgets.kits.naro.draft_scene import DraftScene
from karzar_widgets.kits.naro.drafts import pile_in, reseat, tidy
from karzar_widgets.kits.naro.oddities import oddities
from karzar_widgets.kits.naro.rounds import BOX, DRAFT_FACES, FACES, HIDING, PILE, Replay, is_untold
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


class NaroEditor(DictEditor):
    template = "kits/naro/editor.html"
    full_deck = len(MONEY)

    def __init__(self, position: Position) -> None:
        self.mode = "aim"
        # The seat whose wounds and holdings are shown, and the one whose target is being chosen.
        self.seat = 0
        self.shooter: int | None = None
        self.pile = "new"
        # The card of this round that the next face replaces.
        self.slot = 0
        super().__init__(position)

    def _judge(self) -> None:
        self.replay = Replay(self.position)
        self.refusal = self.replay.refusal
        self.oddity = None if self.refusal else next(oddities(self.position), None)
        self.shooter = None
        self.seat = min(self.seat, self.players - 1)
        self.slot %= max(len(self.entry[PILE[self.game]]), 1)
        self.mode = self.mode if self.mode in self.modes else MODES[0]
        self.pile = self.pile if self.has_start else PILES[0]

    def _tidy_draft(self, draft: Position) -> None:
        tidy(draft)

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        return self.replay.verdict()

    def story(self) -> tuple[Story, int]:
        steps = [step for step in self.replay.trace.steps if not isinstance(step.event, Standings)]
        log, result = self.verdict()
        story = Story(self.game, self.names, self.rulings, steps, log or {}, result)
        return story, story.start_of(Place("round", self.replay.opening.round + 1)) or 0

    # What the template shows.

    @property
    def is_box(self) -> bool:
        return self.game == BOX

    @property
    def players(self) -> int:
        return int(self.position["players"])

    @property
    def player_counts(self) -> range:
        return GAMES[self.game].player_counts

    @property
    def names(self) -> Sequence[str]:
        return self.position.get("names") or seat_names(self.game, self.players)

    def explain(self, refusal: Refusal) -> str:
        return by_name(super().explain(refusal), self.position.get("names", ()))

    @property
    def entry(self) -> dict[str, Any]:
        entry: dict[str, Any] = self.position["rounds"][-1]
        return entry

    @property
    def has_start(self) -> bool:
        """Whether the start can be changed: in a longer log, the earlier rounds decide it."""
        return len(self.position["rounds"]) == 1

    @property
    def lacks_money(self) -> bool:
        """Whether some cards or picks up to this round are unknown, so that no total means anything."""
        return False

    @property
    def winners(self) -> Sequence[int]:
        table = self.replay.table
        return () if self.lacks_money and len(table.living()) > 1 else table.winners

    @property
    def awaits_cards(self) -> bool:
        """Picks cannot be made from cards that are unknown."""
        return bool(self.replay.offer and any(map(is_untold, self.replay.offer[1])))

    @property
    def modes(self) -> list[str]:
        return [mode for mode in MODES if mode != "card" or self.is_box]

    @property
    def culprit(self) -> object:
        return self.refusal.facts.get("seat") if self.refusal else None

    @property
    def faces(self) -> list[Loot]:
        return list(FACES[self.game].values())

    def cards(self) -> list[Loot]:
        written = pile_in(deepcopy(self.position), self.pile, self.seat)
        return [DRAFT_FACES[self.game][card] for card in written]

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
        elif self.shooter is None and not self.replay.opening.seats[seat].alive:
            raise Refusal("dead_seat", seat=seat)
        elif self.mode == "aim" and self.shooter is None:
            self.shooter = seat
        else:
            with self._editing() as draft:
                self._mark(draft["rounds"][-1], seat)

    def _mark(self, entry: dict[str, Any], seat: int) -> None:
        if self.mode == "aim":
            entry["aims"][self.shooter] = None if seat == self.shooter else seat + 1
        elif self.mode == "card":
            entry["cards"][seat] = (Shot.CLICK if entry["cards"][seat] == Shot.BANG else Shot.BANG).value
        else:
            entry[HIDING[self.game]] = sorted({*entry.get(HIDING[self.game], ())} ^ {seat + 1})

    @action("wounds")
    def set_wounds(self, wounds: int) -> None:
        with self._editing_start() as start:
            start.setdefault("wounds", [0] * self.players)[self.seat] = wounds

    @action("chief")
    def make_chief(self) -> None:
        with self._editing_start() as start:
            start["chief"] = self.seat + 1

    @action("boss")
    def toggle_boss(self) -> None:
        with self._editing() as draft:
            if draft.pop("boss", None) != self.seat + 1:
                draft["boss"] = self.seat + 1

    @action("round")
    def set_round(self, number: int) -> None:
        with self._editing_start() as start:
            start["round"] = number

    @action("deck")
    def set_deck(self, cards: int) -> None:
        with self._editing_start() as start:
            start["deck"] = whole_number("deck", cards, 0, len(MONEY))

    @action("players", anytime=True)
    def set_players(self, players: int) -> None:
        with self._editing() as draft:
            reseat(draft, players)

    @action("pile")
    def show_pile(self, pile: str) -> None:
        self.pile = pile

    @action("face", anytime=True)
    def lay_face(self, written: str) -> None:
        card = _card(written)
        if len(self.cards()) >= LARGEST_PILE:
            raise Refusal("lab_pile_full", most=LARGEST_PILE)
        with self._editing() as draft:
            cards = pile_in(draft, self.pile, self.seat)
            if self.pile != "new":
                cards.append(card)
            elif cards:
                cards[self.slot] = card
                self.slot += 1

    @action("slot")
    def tap_card(self, place: int, written: str) -> None:
        """A card of this round can only be replaced; one of another pile is taken away."""
        if self.pile == "new":
            self.slot = place
            return
        with self._editing() as draft:
            cards = pile_in(draft, self.pile, self.seat)
            del cards[cards.index(_card(written), place)]

    @action
    def pick(self, written: str) -> None:
        with self._editing() as draft:
            draft["rounds"][-1].setdefault("picks", []).append(_card(written))

    @action
    def unpick(self) -> None:
        with self._editing() as draft:
            draft["rounds"][-1]["picks"] = self.entry.get("picks", [])[:-1]

    def clear(self) -> None:
        with self._editing() as draft:
            draft.pop("start", None)
            pile = PILE[self.game]
            cards = {"cards": [None] * self.players} if self.is_box else {}
            draft["rounds"] = [{pile: draft["rounds"][-1][pile], **cards, "aims": [None] * self.players}]

    @contextmanager
    def _editing_start(self) -> Iterator[dict[str, Any]]:
        with self._editing() as draft:
            yield draft.setdefault("start", {})
