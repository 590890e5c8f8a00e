"""The headings and cells of a deck's table, in English or Persian, as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from karzar_widgets.games.karzar.cards import IRAN, PRIORITY, SIDES, TURAN, HelperKind, Side
from karzar_widgets.games.karzar.deck import MOST_COPIES, PLAYER_COUNTS
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.notation import POWERS
from karzar_widgets.logs.spreadsheet import FORMULA
from karzar_widgets.persian.names import HEROES, NAMES
from karzar_widgets.persian.numbers import COUNTS
from karzar_widgets.persian.typed import plain, whole_number, word

T = TypeVar("T")
# A word of the table's layout, or the number of players whose copies the column holds.
Column = str | int

LONGEST_NAME = 24
JOINERS = "\u200c\u200d"
STARS = range(1, 6)
HELPER, HERO = "helper", "hero"
ENGLISH_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


def _count_headings(count: int) -> list[str]:
    english, persian = ENGLISH_COUNTS[count], COUNTS[count]
    forms = (
        "{} players",
        "{} player",
        "players {}",
        "{}p",
        "p{}",
        "{} نفر",
        "{} نفره",
        "بازی {} نفره",
        "{} بازیکن",
    )
    others = [form.format(number) for form in forms for number in (count, english, persian)]
    # In words, since Windows-1256 has no Persian digits.
    return [f"{english}_player", f"{persian} نفر", *others]


# Of each list, the first is what plain data writes and the second what a file does.
HEADINGS: dict[Column, list[str]] = {
    "side": ["side", "جبهه", "team", "army", "faction", "طرف", "سپاه", "گروه", "تیم", "لشکر", "سمت"],
    "name": [
        *("name", "نام", "card", "card name", "اسم", "کارت", "نام کارت", "اسم کارت"),
        *(HERO, "heroes", "hero name", "پهلوان", "پهلوانان", "نام پهلوان", "اسم پهلوان"),
        *(HELPER, "helpers", "helper card", "کمکی", "کمکی‌ها", "کارت کمکی", "کارت‌های کمکی", "نام کمکی"),
    ],
    "power": ["power", "قدرت", "strength", "توان", "نیرو", "زور", "قدرت پهلوان", "قدرت کارت"],
    "stars": ["stars", "ستاره", "star", "ستاره‌ها"],
    "count": ["count", "تعداد", "copies", "quantity", "qty", "شمار", "تعداد کارت"],
    "players": ["players", "بازیکنان", "نفرات", "تعداد بازیکن", "تعداد بازیکنان", "تعداد نفرات"],
    "min_players": ["min_players", "حداقل بازیکن", "حداقل نفرات", "از چند نفر"],
    "type": ["type", "نوع", "kind", "نوع کارت"],
    "latin": ["latin", "لاتین", "نام لاتین", "نام انگلیسی"],
    **{count: _count_headings(count) for count in PLAYER_COUNTS},
}
GROUPS: dict[Side | str, list[str]] = {
    IRAN: ["iran", "ایران", "iranian", "ایرانی"],
    TURAN: ["turan", "توران", "turanian", "تورانی"],
    HELPER: [HELPER, "کمکی", "helpers", "کارت کمکی"],
}
KINDS = {kind: [kind.value, NAMES[kind]] for kind in PRIORITY}
ANSWERS = {
    True: ["yes", "بله", "y", "true", "x", "×", "*", "✓", "✔", "بلی", "آری", "آره", "هست", "دارد", "درست"],
    False: ["no", "نه", "n", "false", "", "—", "خیر", "نیست", "ندارد", "نادرست"],
}
TOTALS = ("total", "totals", "sum", "جمع", "جمعکل", "مجموع")
# These look like misspellings of our headings, but are words in their own right.
OTHER_HEADINGS = ("شماره", "country", "player", "start", "stats", "size", "نامه", "نماد", "عدد")
# The cards of the advanced game, whose rules we do not have.
ADVANCED = (
    *(
        "تهمینه",
        "درفش",
        "درفش کاویانی",
        "درفش کاویان",
        "نوشدارو",
        "هوم",
        "جام جهان‌نما",
        "آینده‌نگر",
        "پیشرفته",
    ),
    *("tahmineh", "tahmine", "derafsh", "nushdaru", "hoom", "jam-e jahan nama", "advanced"),
)
MISSPELT = 80


def _by_word(spellings: Mapping[T, list[str]]) -> dict[str, T]:
    return {word(each): meaning for meaning, words in spellings.items() for each in words}


COLUMNS, _GROUPS, _ANSWERS = _by_word(HEADINGS), _by_word(GROUPS), _by_word(ANSWERS)
_KINDS = _by_word(KINDS) | _by_word(
    {HelperKind.WITCH: ["جادوگر", "زن جادوگر"], HelperKind.AKVAN: ["اکوان دیو"]}
)
_ADVANCED = set(map(word, ADVANCED))
_HEROES = _by_word({latin: [latin, persian] for latin, persian in HEROES.items()}) | _by_word(
    {"Rostam": ["rustam", "رستم دستان", "رستم زال", "تهمتن"], "Sohrab": ["suhrab"]}
)


def text_of(cell: object) -> str:
    """A spreadsheet gives whole numbers as floats."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).strip(" \t\r\n\u00a0\u200c\u200e\u200f\ufeff")


@lru_cache(maxsize=512)
def column_of(heading: str) -> Column | None:
    """A remark in brackets, as in «قدرت (۱ تا ۲۱)», is passed over."""
    return COLUMNS.get(word(re.split(r"[(\[]", heading[:80])[0]).strip("#*:?؟"))


@lru_cache(maxsize=512)
def resembled_column(heading: str) -> Column | None:
    """The column of which an unknown heading may be a misspelling."""
    from rapidfuzz import fuzz, process

    typed = word(heading[:80])
    match = process.extractOne(typed, list(COLUMNS), scorer=fuzz.ratio, score_cutoff=MISSPELT)
    return COLUMNS[match[0]] if match and typed not in OTHER_HEADINGS else None


def names_advanced(text: str) -> bool:
    return word(text) in _ADVANCED


def read_group(text: str) -> Side | str:
    return _look_up(text, _GROUPS, GROUPS, "deck_unknown_side")


def names_group(text: str) -> bool:
    return word(text) in _GROUPS


def side_in(title: str) -> Side | None:
    """The one side that a sheet's name or a table's title speaks of, as «پهلوانان ایران» does."""
    sides = [side for side in SIDES if any(word(name) in word(title[:80]) for name in GROUPS[side][:2])]
    return sides[0] if len(sides) == 1 else None


def names_helper(text: str) -> bool:
    return word(text) in _KINDS


def read_helper(text: str) -> tuple[HelperKind, str]:
    """And the stars, if its name holds them, as «موبد ۲ ستاره» does."""
    starred = re.fullmatch(r"(mobed|موبد)[:(]?([0-9]+)(?:stars?|ستاره)?\)?", word(text))
    return (
        (HelperKind.MOBED, starred[2])
        if starred
        else (_look_up(text, _KINDS, KINDS, "deck_unknown_helper"), "")
    )


def read_name(text: str) -> str:
    """A hero of our roster gets his key there. Any other name stays as it was typed."""
    text = unicodedata.normalize("NFC", text)
    seen = "".join(char for char in text if unicodedata.category(char) != "Cf" or char in JOINERS)
    # Windows-1256 has only the Arabic forms of these two.
    name = text_of(" ".join(seen.split())).replace("ي", "ی").replace("ك", "ک")
    if FORMULA.match(name.lstrip("'")):
        name = text_of(name.lstrip("'"))
    if len(name) > LONGEST_NAME or not all(char.isprintable() or char in JOINERS for char in name):
        raise Refusal("deck_bad_name", given=text, most=LONGEST_NAME)
    # What is left of Persian after a save in a code page that lacks it.
    if "??" in name or "\ufffd" in name:
        raise Refusal("deck_lost_letters", given=text)
    return _HEROES.get(word(name), name)


def read_number(text: str, allowed: range) -> int:
    # Excel may write 12 as `'12`, `12,0` or `1.20E+01`.
    written = re.sub(r",0{1,2}$", "", text.lstrip("'"))
    is_scientific = re.fullmatch(r"[0-9](\.[0-9]{1,9})?[eE]\+0?[01]", written)
    number = whole_number(str(float(written)) if is_scientific else written)
    if number is None or number not in allowed:
        raise Refusal("deck_bad_number", given=text, low=allowed[0], high=allowed[-1])
    return number


def read_power(text: str) -> int:
    return read_number(text, POWERS)


def read_copies(text: str, if_yes: int) -> int:
    if word(text) in _ANSWERS and not any(map(str.isdigit, text)):
        return if_yes * _ANSWERS[word(text)]
    if any(map(str.isdigit, text)):
        return read_number(text, range(MOST_COPIES + 1))
    raise Refusal("deck_bad_copies", given=text, known=_usual(ANSWERS))


def read_players(text: str) -> set[int]:
    """Such as `3-8`, «۵ تا ۸», `5+` or `3 4 5`."""
    written = re.sub(r" ?(?:[-–]|تا|to) ?", "-", plain(text)).removesuffix("نفر").strip()
    counts: set[int] = set()
    for part in re.split(r"[ ,،;و]+", "3+" if written in ("all", "همه") else written):
        found = re.fullmatch(r"([2-8])(?:-([2-8])|(\+))?", part)
        if not found:
            raise Refusal("deck_bad_players", given=text)
        low, high = sorted((int(found[1]), PLAYER_COUNTS[-1] if found[3] else int(found[2] or found[1])))
        counts.update(range(low, high + 1))
    return counts


def _look_up(text: str, by_word: Mapping[str, T], spellings: Mapping[T, list[str]], code: str) -> T:
    if word(text) not in by_word:
        raise Refusal(code, given=text, known=_usual(spellings))
    return by_word[word(text)]


def _usual(spellings: Mapping[T, list[str]]) -> list[str]:
    return [each for words in spellings.values() for each in words[:2]]
