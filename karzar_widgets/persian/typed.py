"""Numbers and words as people type them."""

import re
import unicodedata

from karzar_widgets.persian.folding import LETTERS, UNSEEN

# A thousands mark counts only between groups of three, so that «۱،۵» is not fifteen.
WHOLE = re.compile(r"([-+]?(?:[0-9]{1,15}|[0-9]{1,3}(?:[,٬،'’ ][0-9]{3}){1,4}))(?:[.٫]0{1,2})?")


def plain(text: str) -> str:
    """Lower case, Latin digits, Persian letters, single spaces and nothing invisible."""
    letters = unicodedata.normalize("NFKC", text).lower().translate(LETTERS).replace("−", "-")
    return " ".join("".join(char for char in letters if unicodedata.category(char) not in UNSEEN).split())


def word(text: str) -> str:
    """The same for every spacing of a name."""
    return re.sub(r"[ _\-‐–]", "", plain(text))


def whole_number(text: str) -> int | None:
    found = WHOLE.fullmatch(plain(text))
    return int(re.sub(r"[^-0-9]", "", found[1])) if found else None
