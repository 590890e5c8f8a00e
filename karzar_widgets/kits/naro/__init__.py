"""Both editions of Naro on the screens."""
