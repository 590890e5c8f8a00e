"""What was meant by Persian that was typed while the keyboard was set to English."""

# The standard layout, ISIRI 9147. Older Windows layouts have «پ» on one of the last two keys.
KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,C\\`"
LETTERS = "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپوژپپ"
LAYOUT = str.maketrans(KEYS, LETTERS)


def retyped(word: str) -> str:
    """Shift is ignored, since phones add capitals, except where it gives «ژ»."""
    return "".join(key if key in KEYS else key.lower() for key in word).translate(LAYOUT)
