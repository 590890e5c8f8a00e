"""The forms for one round of Naro, and for its final count."""

from collections.abc import Iterable
from functools import cached_property

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.form import THOUSAND, Form, given, shown
from karzar_widgets.kits.naro.rounds import BOX, FACES, HIDING, PILE, Replay
from karzar_widgets.kits.tally import COUNT_TITLE, Log, up_to
from karzar_widgets.logs.naro_count import DIAMONDS
from karzar_widgets.logs.naro_rounds import LOOT_WORDS, MONEY_WORDS, SHARE_WORDS

STAGES = ("pile", "shots", "picks")
CARDS = {str(written): card for written, card in {**MONEY_WORDS, **LOOT_WORDS, **SHARE_WORDS}.items()}


def _joined(cards: Iterable[object]) -> str:
    return ",".join(map(str, cards))


def _flag(is_set: bool) -> str:
    return "yes" if is_set else ""


class NaroForm(Form):
    @property
    def is_box(self) -> bool:
        return self.tally.game == BOX

    @property
    def seats(self) -> range:
        return range(len(self.names))

    def _replay(self, *entry: Log) -> Replay:
        earlier = up_to(self.tally.log, self.at)
        return Replay(earlier | {"rounds": [*earlier["rounds"], *entry]})

    @cached_property
    def _before(self) -> Replay:
        """Its `opening` and `due` are those of this entry."""
        return self._replay({PILE[self.tally.game]: [], "aims": [], "cards": []})

    @property
    def living(self) -> list[int]:
        return [seat for seat, player in enumerate(self._before.opening.seats) if player.alive]

    def cards(self, key: str) -> list[str]:
        return [card for card in super().cards(key) if card in CARDS]

    def loot(self, key: str) -> list[Loot]:
        return [CARDS[card] for card in self.cards(key)]

    def _written_cards(self, key: str) -> list[int | str]:
        return [card.written for card in self.loot(key)]


class RoundForm(NaroForm):
    kind = "round"
    lists = ("pile", "picks")

    def _defaults(self) -> dict[str, str]:
        game, entry = self.tally.game, self.entry
        aims, cards = dict(enumerate(entry.get("aims", ()))), dict(enumerate(entry.get("cards", ())))
        fields = {
            "stage": STAGES[0],
            "pile": _joined(entry.get(PILE[game], ())),
            "picks": _joined(entry.get("picks", ())),
        }
        for seat in self.seats:
            fields[f"aim{seat}"] = str(aims.get(seat) or "")
            fields[f"card{seat}"] = str(cards.get(seat, Shot.CLICK) or "")
            fields[f"hide{seat}"] = _flag(seat + 1 in entry.get(HIDING[game], ()))
        return fields

    @property
    def stage(self) -> str:
        return self["stage"] if self["stage"] in STAGES else STAGES[0]

    @property
    def due(self) -> int:
        return self._before.due

    @property
    def chief(self) -> int:
        return self._before.opening.chief

    @property
    def left_over(self) -> tuple[Loot, ...]:
        return self._before.opening.centre

    @property
    def faces(self) -> list[Loot]:
        return list(FACES[self.tally.game].values())

    def push(self, key: str, card: str) -> None:
        if key == "pile" and len(self.cards(key)) < self.due:
            super().push(key, card)
        elif key == "picks":
            self.set(key, _joined([*self.cards(key)[: self.sharing[1]], card]))

    def _moves(self) -> Log:
        """The dead do nothing, whatever the fields said before an earlier round was corrected."""
        game, living = self.tally.game, self.living
        cards = [self[f"card{seat}"] or None if seat in living else None for seat in self.seats]
        return {
            PILE[game]: self._written_cards("pile"),
            **({"cards": cards} if self.is_box else {}),
            "aims": [self.seat(f"aim{seat}") if seat in living else None for seat in self.seats],
            **given(**{HIDING[game]: [seat + 1 for seat in living if self[f"hide{seat}"]]}),
        }

    @cached_property
    def sharing(self) -> tuple[Replay, int]:
        """The round as it stands, and how many of its picks were chosen. The rest take the highest card.

        Picks are dropped from the first that the other fields have made impossible.
        """
        picks = self._written_cards("picks")
        replay = self._replay(self._moves() | {"picks": picks})
        if replay.refusal and replay.refusal.path[2:3] == ("picks",):
            picks = picks[: int(replay.refusal.path[3])]
            replay = self._replay(self._moves() | {"picks": picks})
        return replay, len(picks)

    @property
    def warning(self) -> str:
        refusal = None if self.stage == "pile" else self.sharing[0].refusal
        return self.tally.explain(refusal) if refusal else ""

    def _written(self) -> Log:
        replay, chosen = self.sharing
        if replay.refusal:
            raise replay.refusal
        if self.is_box and replay.offer:
            raise Refusal("score_picks_left", seat=replay.offer[0])
        picks = [card.written for _, card in replay.picks[-1]] if chosen else []
        return self._with(self._moves() | given(picks=picks))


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
        for seat, player in enumerate(self._before.opening.seats):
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
            log = {key: value for key, value in self.tally.log.items() if key != "boss"}
            killer = given(killer=self.asks_killer and self.seat("killer"))
            return log | given(boss=self.seat("boss")) | {"count": {"money": amounts, **killer}}
        count = {
            "bills": amounts,
            "diamonds": [[card.value for card in self.loot(f"diamonds{seat}")] for seat in self.seats],
            "paintings": self._column("paintings", "شمار تابلوهای"),
            "wounds": self._column("wounds", "شمار زخم‌های"),
        }
        return self.tally.log | {"count": count}
