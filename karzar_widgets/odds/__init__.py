"""Exact probabilities and game values, as fractions."""
