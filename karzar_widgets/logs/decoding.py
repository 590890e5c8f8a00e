"""From a file's bytes to its text, however an editor or a spreadsheet saved it."""

import codecs
import re

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
PERSIAN_LETTER = re.compile("[آ-ی]")


def decoded(data: bytes) -> str | None:
    """`None` if it is not text."""
    encoding = _encoding_of(data)
    try:
        # Some editors add a second byte order mark to the one that they find.
        text = data.decode(encoding).rstrip("\0\x1a").lstrip("\ufeff")
    except UnicodeDecodeError:
        return None
    if CONTROL.search(text):
        return None
    # Windows-1256 has only the Arabic form of this letter.
    return text.replace("ي", "ی") if encoding == "cp1256" else text


def _encoding_of(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data.rstrip(b"\0"):
        # UTF-16 without its mark: delimiters and digits have a zero in one half.
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    # "ANSI" on a Persian Windows, unless this is UTF-8 with a damaged byte.
    as_utf8 = data.decode(errors="ignore")
    lost = len(data) - len(as_utf8.encode())
    return "cp1256" if lost > len(PERSIAN_LETTER.findall(as_utf8)) else "utf-8"
