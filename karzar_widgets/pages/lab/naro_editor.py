"""Builds a position's last round of Naro from taps. `naro.html` draws it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from karzar_widgets.content.problems import by_name
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import MONEY, Loot, Shot
from karzar_widgets.games.naro.rules import BOX_ROUNDS
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import Standings
from karzar_widgets.logs.notation import look_up
from karzar_widgets.pages.lab.editor import Editor, Position
from karzar_widgets.pages.lab.naro_drafts import pile_in, reseat, tidy
from karzar_widgets.pages.lab.naro_oddities import oddities
from karzar_widgets.pages.lab.naro_scene import DraftScene
from karzar_widgets.pages.lab.rounds import BOX, DRAFT_FACES, FACES, HIDING, PILE, Replay, is_untold
from karzar_widgets.pages.step.story import Place, Story
from karzar_widgets.persian.names import seat_names

# What a tap on a seat does.
MODES = ("aim", "card", "hide", "player", "loot", "picks")
PILES = ("new", "left", "held")
# Few enough for a link.
LARGEST_PILE = 40


class NaroEditor(Editor):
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

    def _tidy(self, draft: Position) -> None:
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

    @property
    def problem(self) -> str | None:
        cause = super().problem
        return cause and by_name(cause, self.position.get("names", ()))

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

    def on_mode(self, mode: str) -> None:
        if mode in self.modes:
            self.mode, self.shooter = mode, None

    def on_seat(self, value: str) -> None:
        seat = whole_number("seat", value, 1, self.players) - 1
        if self.mode in ("player", "loot", "picks"):
            self.seat = seat
            if self.mode == "loot":
                self.on_pile("held")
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

    def on_wounds(self, value: str) -> None:
        with self._editing_start() as start:
            wounds = start.setdefault("wounds", [0] * self.players)
            wounds[self.seat] = whole_number("wounds", value, 0, self.replay.opening.deadly_wounds)

    def on_chief(self, _: str) -> None:
        with self._editing_start() as start:
            start["chief"] = self.seat + 1

    def on_boss(self, _: str) -> None:
        if not self.is_box:
            with self._editing() as draft:
                if draft.pop("boss", None) != self.seat + 1:
                    draft["boss"] = self.seat + 1

    def on_round(self, value: str) -> None:
        if self.is_box:
            with self._editing_start() as start:
                start["round"] = whole_number("round", value, 1, BOX_ROUNDS)

    def on_deck(self, value: str) -> None:
        if not self.is_box:
            with self._editing_start() as start:
                start["deck"] = whole_number("deck", value, 0, len(MONEY))

    def on_players(self, value: str) -> None:
        players = whole_number("players", value, self.player_counts[0], self.player_counts[-1])
        self._check_start_is_free()
        with self._editing() as draft:
            reseat(draft, players)

    def on_pile(self, pile: str) -> None:
        if pile in PILES and self.has_start:
            self.pile = pile

    def on_face(self, value: str) -> None:
        card = look_up(value, {str(written): written for written in FACES[self.game]})
        if len(self.cards()) >= LARGEST_PILE:
            raise Refusal("lab_pile_full", most=LARGEST_PILE)
        with self._editing() as draft:
            cards = pile_in(draft, self.pile, self.seat)
            if self.pile != "new":
                cards.append(card)
            elif cards:
                cards[self.slot] = card
                self.slot += 1

    def on_slot(self, value: str) -> None:
        """A card of this round can only be replaced; one of another pile is taken away."""
        for place, card in enumerate(self.cards()):
            if value == f"{place} {card.written}" and self.pile == "new":
                self.slot = place
            elif value == f"{place} {card.written}":
                with self._editing() as draft:
                    del pile_in(draft, self.pile, self.seat)[place]

    def on_pick(self, value: str) -> None:
        if self.replay.offer and not self.refusal and not self.awaits_cards:
            card = look_up(value, {str(card.written): card.written for card in self.replay.offer[1]})
            with self._editing() as draft:
                draft["rounds"][-1].setdefault("picks", []).append(card)

    def on_unpick(self, _: str) -> None:
        with self._editing() as draft:
            draft["rounds"][-1]["picks"] = self.entry.get("picks", [])[:-1]

    def on_clear(self, _: str) -> None:
        with self._editing() as draft:
            draft.pop("start", None)
            pile = PILE[self.game]
            cards = {"cards": [None] * self.players} if self.is_box else {}
            draft["rounds"] = [{pile: draft["rounds"][-1][pile], **cards, "aims": [None] * self.players}]

    def _check_start_is_free(self) -> None:
        if not self.has_start:
            raise Refusal("lab_start_is_fixed")

    @contextmanager
    def _editing_start(self) -> Iterator[dict[str, Any]]:
        self._check_start_is_free()
        with self._editing() as draft:
            yield draft.setdefault("start", {})
