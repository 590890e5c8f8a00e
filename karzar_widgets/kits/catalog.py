"""Every game's kit, by the game's id."""

from pkgutil import resolve_name

from karzar_widgets.games import catalog
from karzar_widgets.kits.kit import Kit

# Named and not imported, so that a screen loads only the game that it shows.
SHIPPED = {
    "karzar": "karzar_widgets.kits.karzar.kit:KarzarKit",
    "karzar-two": "karzar_widgets.kits.karzar_two.kit:TwoKit",
    "naro-sheriff": "karzar_widgets.kits.naro.kit:NaroKit",
    "naro-box": "karzar_widgets.kits.naro.kit:NaroKit",
}
KITS: dict[str, Kit] = {}


def register(kit: Kit) -> None:
    catalog.register(kit.rules)
    KITS[kit.game] = kit


def kit_of(game: object) -> Kit:
    """Refuses a game that nobody has registered."""
    rules = catalog.find_game(game)
    if rules.game not in KITS:
        KITS[rules.game] = resolve_name(SHIPPED[rules.game])(rules)
    return KITS[rules.game]
