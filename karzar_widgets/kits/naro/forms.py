"""The forms for one round of Naro, and for its final count."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import cast

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition, NaroReplay, Opening
from karzar_widgets.games.position import present
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Untraced
from karzar_widgets.kits.form import THOUSAND, Form, shown
from karzar_widgets.kits.naro.drafts import without_lost_picks
from karzar_widgets.kits.tally import COUNT_TITLE, Log, without
from karzar_widgets.logs.naro_count import DIAMONDS
from karzar_widgets.logs.notation import FACES, SHARES, SHOT_WORDS

STAGES = ("pile", "shots", "picks")


def _joined(cards: Iterable[object]) -> str:
    return ",".join(map(str, cards))


def _flag(is_set: bool) -> str:
    return "yes" if is_set else ""


class NaroForm(Form):
    @property
    def is_box(self) -> bool:
        return isinstance(self.tally.position, BoxPosition)

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @cached_property
    def _earlier(self) -> NaroPosition:
        position = cast(NaroPosition, self.tally.position)
        return replace(position, rounds=position.rounds[: self.at], count=None)

    @cached_property
    def opening(self) -> Opening:
        """The table before this entry."""
        return self._earlier.replay(Untraced()).openings[-1]

    @property
    def living(self) -> list[int]:
        return [seat for seat, player in enumerate(self.opening.view.seats) if player.alive]

    def loot(self, key: str) -> tuple[Loot, ...]:
        """A link may name cards that the game lacks, and those are left out."""
        words = (SHARES if key == "picks" else FACES)[self.tally.game]
        known = {str(written): card for written, card in words.items()}
        return tuple(known[card] for card in super().cards(key) if card in known)

    def cards(self, key: str) -> list[str]:
        return [str(card.written) for card in self.loot(key)]


class RoundForm(NaroForm):
    kind = "round"
    lists = ("pile", "picks")

    def _defaults(self) -> dict[str, str]:
        position, entry = self._earlier, self.entry
        aims, cards = dict(enumerate(entry.get("aims", ()))), dict(enumerate(entry.get("cards", ())))
        fields = {
            "stage": STAGES[0],
            "pile": _joined(entry.get(position.pile_key, ())),
            "picks": _joined(entry.get("picks", ())),
        }
        for seat in self.seats:
            fields[f"aim{seat}"] = str(aims.get(seat) or "")
            fields[f"card{seat}"] = str(cards.get(seat, Shot.CLICK) or "")
            fields[f"hide{seat}"] = _flag(seat + 1 in entry.get(position.hiding_key, ()))
        return fields

    @property
    def stage(self) -> str:
        return self["stage"] if self["stage"] in STAGES else STAGES[0]

    @property
    def next_stage(self) -> str:
        return dict(pairwise(STAGES)).get(self.stage, "")

    @property
    def faces(self) -> list[Loot]:
        return list(FACES[self.tally.game].values())

    def push(self, key: str, card: str) -> None:
        if key == "pile" and len(self.cards(key)) < self.opening.due:
            super().push(key, card)
        elif key == "picks":
            self.set(key, _joined([*self.cards(key)[: self.chosen], card]))

    def _played(self) -> RoundCards:
        """The dead do nothing, whatever the fields said before an earlier round was corrected."""
        living = self.living
        aims = (self.seat(f"aim{seat}") if seat in living else None for seat in self.seats)
        shots = (SHOT_WORDS.get(self[f"card{seat}"]) if seat in living else None for seat in self.seats)
        return RoundCards(
            self.loot("pile"),
            tuple(aim and aim - 1 for aim in aims),
            tuple(seat for seat in living if self[f"hide{seat}"]),
            tuple(shots) if self.is_box else (),
            self.loot("picks"),
        )

    @cached_property
    def replay(self) -> NaroReplay:
        """Up to this round as it stands. Whoever has not chosen takes the highest card."""
        position = replace(self._earlier, rounds=(*self._earlier.rounds, self._played()))
        return without_lost_picks(position, self.at).replay(Untraced())

    @property
    def chosen(self) -> int:
        """How many of the picks were chosen."""
        return len(self.replay.position.rounds[-1].picks or ())

    @property
    def warning(self) -> str:
        refusal = None if self.stage == "pile" else self.replay.refusal
        return self.tally.explain(refusal) if refusal else ""

    def _written(self) -> Log:
        replay = self.replay
        if replay.refusal:
            raise replay.refusal
        if self.is_box and replay.offer:
            raise Refusal("score_picks_left", seat=replay.offer.seat)
        position = replay.completed() if self.chosen else replay.position
        return self._with(position.log()["rounds"][-1])


class CountForm(NaroForm):
    kind = "count"
    title = COUNT_TITLE
    lists = ("diamonds",)
    diamonds = tuple(DIAMONDS.values())

    def _defaults(self) -> dict[str, str]:
        log = self.tally.log
        count = log.get("count", {})
        columns = {key: dict(enumerate(values)) for key, values in count.items() if key != "killer"}
        amounts = columns.get("bills" if self.is_box else "money", {})
        fields = {"boss": str(log.get("boss", "")), "killer": str(count.get("killer", ""))}
        for seat, player in enumerate(self.opening.view.seats):
            amount = amounts.get(seat)
            fields[f"dead{seat}"] = _flag(seat in amounts and amount is None)
            fields[f"money{seat}"] = shown(amount and (amount if amount % THOUSAND else amount // THOUSAND))
            fields[f"diamonds{seat}"] = _joined(
                f"diamond:{value}" for value in columns.get("diamonds", {}).get(seat, ())
            )
            fields[f"paintings{seat}"] = shown(columns.get("paintings", {}).get(seat) or None)
            fields[f"wounds{seat}"] = shown(columns.get("wounds", {}).get(seat, player.wounds) or None)
        return fields

    def is_dead(self, seat: int) -> bool:
        return bool(self[f"dead{seat}"]) or seat not in self.living

    @property
    def asks_killer(self) -> bool:
        boss = self.seat("boss")
        return boss is not None and boss - 1 in self.living and self.is_dead(boss - 1)

    def _column(self, key: str, noun: str) -> list[int]:
        return [
            0 if self.is_dead(seat) else self.number(f"{key}{seat}", f"{noun} {name}", blank=0)
            for seat, name in enumerate(self.names)
        ]

    def _written(self) -> Log:
        amounts = [
            None if self.is_dead(seat) else self.amount(f"money{seat}", f"پول {name}", blank=0)
            for seat, name in enumerate(self.names)
        ]
        if not self.is_box:
            log = without(self.tally.log, "boss")
            killer = present(killer=self.asks_killer and self.seat("killer"))
            return log | present(boss=self.seat("boss")) | {"count": {"money": amounts, **killer}}
        count = {
            "bills": amounts,
            "diamonds": [[card.value for card in self.loot(f"diamonds{seat}")] for seat in self.seats],
            "paintings": self._column("paintings", "تعداد تابلوهای"),
            "wounds": self._column("wounds", "تعداد زخم‌های"),
        }
        return self.tally.log | {"count": count}
