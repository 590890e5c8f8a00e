"""The keys that every lesson's link shares."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from karzar_widgets.content.lesson_text import with_balloons
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.sliders import read_value
from karzar_widgets.odds.keys import Whole

VERSION = "1"
SEED = Whole("seed", 0, 999_999_999)


def read_number(keys: Mapping[str, str], key: Whole, label: str, default: int = 0) -> int:
    return int(read_value(key, keys[key.name], {}, label)) if key.name in keys else default


def read_seed(text: str) -> int:
    return int(read_value(SEED, text, {}, "شمارهٔ بُر"))


class Showing(NamedTuple):
    """How a teacher wants the lessons shown. It follows them from one lesson to the next."""

    projector: bool = False
    balloons: bool = False
    seed: int = 1

    @classmethod
    def read(cls, keys: Mapping[str, str]) -> "Showing":
        if keys.get("v", VERSION) != VERSION:
            raise Refusal("lesson_version", given=keys["v"])
        return cls(
            bool(read_number(keys, Whole("projector", 0, 1), "نمایش روی پرده")),
            bool(read_number(keys, Whole("balloons", 0, 1), "بادکنک آبی")),
            read_seed(keys.get("seed", "1")),
        )

    def route(self, /, *path: str, **keys: object) -> str:
        usual = Showing()._asdict()
        keys |= {key: int(value) for key, value in self._asdict().items() if value != usual[key]}
        query = "?" + urlencode(keys | {"v": VERSION}, safe="/,") if keys else ""
        return "/".join(("/lessons", *path)) + query

    def retell(self, text: str) -> str:
        return with_balloons(text) if self.balloons else text
