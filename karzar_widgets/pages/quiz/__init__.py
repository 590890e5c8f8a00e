"""A teacher's quiz: putting it together, taking it, and its printed sheet."""
