"""One seat's view of a table's game, or an onlooker's. It tells each step at its own pace."""

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.playing.table import PlayTable
from karzar_widgets.sittings.shared import SharedGame

# Narration that has fallen this many steps behind leaves them out when more come.
MOST_BEHIND = 40


class SeatTable(PlayTable):
    def __init__(self, shared: SharedGame, from_start: bool) -> None:
        super().__init__(shared.sitting)
        self.shared, self.steps = shared, shared.steps
        # How many steps there are, and where the latest that came together begin.
        self._known, self._latest = len(self.steps), 0
        self.tell_from(0 if from_start else self._known)

    def follow(self) -> None:
        """Takes up what the shared game has learned."""
        self.sitting = self.shared.sitting
        if len(self.steps) > self._known:
            # Nobody waits for a shared screen, so it keeps within one turn of players who skip.
            at = self.at if self.own_seats else max(self.at, self._latest)
            self.tell_from(self._known if self._known - at > MOST_BEHIND else at)
            self._known, self._latest = len(self.steps), self._known

    @property
    def mode(self) -> str:
        if self.is_telling:
            return "tell"
        if self.shared.is_over:
            return "end"
        return "ask" if self.sitting.viewer in self.shared.waiting else "wait"

    @property
    def seat(self) -> int:
        assert self.sitting.viewer is not None
        return self.sitting.viewer

    @property
    def own_seats(self) -> tuple[int, ...]:
        return () if self.sitting.viewer is None else (self.seat,)

    @property
    def _is_private(self) -> bool:
        return True

    @property
    def awaits_others(self) -> bool:
        return self.mode == "wait" and bool(self.own_seats)

    @property
    def rule(self) -> str:
        if self.is_telling or not self.shared.waiting:
            return super().rule
        return self.kit.prompt(self.sitting, self.shared.waiting[0], None, is_private=False).rule

    @property
    def delay(self) -> str:
        if not (waiting := self.shared.waiting):
            return super().delay
        source = text_file("table")["waiting"]
        return fill(source, waiting=waiting, names=self.sitting.names, chosen=self._chosen())

    def _chosen(self) -> Markup | None:
        """This seat's move, while the others make theirs."""
        if not self.own_seats or (name := self.shared.answer_of(self.seat)) is None:
            return None
        turns = self.sitting.match.turns_for(self.seat).items()
        move = self.sitting.asking(self.seat).options[name]
        return next(self.describe(kind, move) for kind, options in turns if move in options)

    def _is_own_move(self, turn: int, seat: int) -> bool:
        return seat in self.own_seats and self.shared.was_answered(turn, seat)

    def move(self, name: str) -> None:
        self.held, self.wants_advice = None, False
        self.shared.choose(self.seat, name)

    def go_on(self, start: int) -> None:
        """Skipping ends here, since what the others play next has yet to be told."""
        self.tell_from(len(self.steps) if self.is_skipping else start)
