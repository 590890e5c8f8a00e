"""A lesson on screen, as both the lessons and a live room draw it."""
