"""One spelling for the many ways in which a Persian word is typed. For matching only, never for showing."""

import re
import unicodedata

LETTERS = str.maketrans("يىئكةۀأإآٱؤ۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "یییکههااااو01234567890123456789", "ـء")
# Vowel marks, and the half-space with the other invisible characters.
UNSEEN = ("Mn", "Cf")
LOOSE_PREFIX = re.compile(r"\b((?:بر|در)?ن?می) (?=\w)")
LOOSE_SUFFIX = re.compile(r"(?<=\w) (ها|های|هایی|هام|هامو|هاش|هارو|ام|ای|اش|تر|ترین)\b")
STRETCHED = re.compile(r"([^\W\d])\1{2,}")


def fold(text: str) -> str:
    """Words with one space between them, in lower case, with Latin digits and their affixes attached."""
    letters = unicodedata.normalize("NFKC", text).lower().translate(LETTERS)
    seen = "".join(char for char in letters if unicodedata.category(char) not in UNSEEN)
    spaced = " ".join(re.findall(r"\d+|[^\W\d_]+", STRETCHED.sub(r"\1", seen)))
    return LOOSE_SUFFIX.sub(r"\1", LOOSE_PREFIX.sub(r"\1", spaced))
