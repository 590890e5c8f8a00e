"""The one Persian name of each game, side and card."""

import re
import tomllib
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

from karzar_widgets.persian.numbers import digits, ordinal
from karzar_widgets.persian.typed import word

HEROES: dict[str, str] = tomllib.loads(Path(__file__).with_name("heroes.toml").read_text(encoding="utf-8"))
NAMES = {
    "karzar": "کارزار",
    "karzar-two": "کارزار دونفره",
    "naro": "نارو",
    "naro-sheriff": "نارو، قانون کلانتر",
    "naro-box": "نارو، قانون جعبه",
    "deal": "چیدن",
    "battle": "رزم",
    "round": "دور",
    "score": "حساب پایانی",
    "iran": "ایران",
    "turan": "توران",
    "akvan": "اکوان",
    "mobed": "موبد",
    "witch": "زن جادو",
    "dragon": "اژدها",
    "zal": "زال",
    "rameshgar": "رامشگر",
    "simorgh": "سیمرغ",
    "bazur": "بازور",
    "nothing": "هیچ",
    "bullet": "تیر",
    "blank": "خالی",
    "bang": "بنگ",
    "click": "کلیک",
    "bill": "اسکناس",
    # Naro's card that nobody has named is shown as a bill with no amount.
    "untold": "اسکناس",
    "diamond": "الماس",
    "painting": "تابلو",
    "clip": "خشاب",
    "aid": "درمان",
    "godfather": "نشان رئیس",
}
# The players of a demonstration game. None shares a name with a hero.
CAST = ("امید", "سارا", "نیما", "لیلا", "کاوه", "مینا", "پویا", "رها")
# The portrait of each seat is `player-` and its letter.
FACES = "abcdefgh"
UNNAMED = "بازیکن\u00a0"


def seat_names(game: str, players: int) -> tuple[str, ...]:
    """For a log that gives none."""
    if game == "karzar-two":
        return (NAMES["iran"], NAMES["turan"])
    return tuple(UNNAMED + ordinal(seat) for seat in range(1, players + 1))


def in_persian_words(written: str) -> str:
    """A log's word, such as `mobed+zal` or `rostam:25`, as someone typing in Persian would write it."""
    return re.sub(
        r"[a-z-]+", lambda name: NAMES.get(name[0]) or HEROES.get(name[0].title(), name[0]), written
    )


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Names that read the same, however they are typed, get a number each."""
    words = [word(name) for name in names]
    taken, shown = set(words), []
    for name, folded in zip(names, words, strict=True):
        numbered = (f"{name} {digits(nth)}" for nth in count(1))
        is_shared = words.count(folded) > 1
        shown.append(next(each for each in numbered if word(each) not in taken) if is_shared else name)
        taken.add(word(shown[-1]))
    return tuple(shown)


def short_name(name: str) -> str:
    """For a name plate, where «بازیکن سوم» would not fit."""
    return name.removeprefix(UNNAMED)


def short_names(names: Sequence[str], room: int = 6) -> tuple[str, ...]:
    """For plates with `room` for about so many letters. Names that would be cut alike lose their middle."""
    whole = told_apart([short_name(name) for name in names])
    endings = [_telling_end(name, whole, room - 2) if len(name) > room else name for name in whole]
    return told_apart(
        [end if end == name else f"{name[0]}…{end}" for name, end in zip(whole, endings, strict=True)]
    )


def _telling_end(name: str, names: Sequence[str], seen: int) -> str:
    """The name from where it parts with those whose first `seen` letters are the same."""
    alike = [other for other in names if other[:seen] == name[:seen]]
    if len(set(alike)) < 2:
        return name
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))
    shared = name[: len(list(columns))]
    # A word that has only just begun is kept whole.
    parts_at = len(re.sub(r"(?<= ).$", "", shared))
    endings = [other[parts_at:].lstrip(" \u200c") for other in alike]
    return _telling_end(endings[alike.index(name)], endings, seen) or name


def initials(names: Sequence[str]) -> tuple[str, ...]:
    """Two letters for each face: a name's first two, or its first and the first that tells it apart.

    A seat with no name, or whose letters another has too, gets its number.
    """
    whole = [short_name(name) for name in names]
    ends = [_telling_end(name, whole, 2) for name in whole]
    pairs = [
        name[:2] if end == name else f"{name[0]}\u200c{end[0]}" for name, end in zip(whole, ends, strict=True)
    ]
    words = [word(pair) for pair in pairs]
    return tuple(
        digits(seat + 1) if words.count(words[seat]) > 1 or names[seat].startswith(UNNAMED) else pair
        for seat, pair in enumerate(pairs)
    )
