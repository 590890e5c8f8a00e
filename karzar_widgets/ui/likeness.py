"""What a hero looks like: armour, a face and a helmet from `emblems.svg`, laid one over the other."""

from functools import cache, lru_cache
from zlib import crc32

from karzar_widgets.content.wording import name_of
from karzar_widgets.games.karzar.cards import CHAMPIONS, SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import stand_in_deck

ARMOURS, FACES, HELMETS = 6, 7, 7
# Where the Shahnameh leaves us no choice.
OWN_FACES = {"Gordafarid": "woman"} | dict.fromkeys(("Sam", "Gudarz", "Gazhdaham", "Piran", "Viseh"), "elder")


@lru_cache(maxsize=1024)
def likeness(hero: Hero) -> tuple[str, ...]:
    """The emblems, from the back. They follow the name in any deck, or the power if there is no name."""
    if hero.champion:
        return (CHAMPIONS[hero.side],)
    number, face = _known().get((hero.side, name_of(hero) if hero.name else hero.power), (None, None))
    if number is None:
        number = crc32(hero.name.encode(errors="replace")) if hero.name else hero.power
    # Heroes of equal power often meet, so Turan's helmets and faces begin elsewhere.
    turned = number + 3 * SIDES.index(hero.side)
    return (
        f"armour-{hero.side}-{number % ARMOURS}",
        f"face-{face or (turned + 3 * (turned // HELMETS)) % FACES}",
        f"helmet-{turned % HELMETS}",
    )


@cache
def _known() -> dict[tuple[Side, str | int], tuple[int, str | None]]:
    """Our heroes are numbered in turn, so that no two look alike. A bare power gets no one's own face."""
    known: dict[tuple[Side, str | int], tuple[int, str | None]] = {}
    for side in SIDES:
        for number, hero in enumerate(hero for hero in stand_in_deck().heroes if hero.side is side):
            known[side, name_of(hero)] = number, OWN_FACES.get(hero.name)
            known.setdefault((side, hero.power), (number, None))
    return known
