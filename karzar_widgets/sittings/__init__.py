"""A game in progress. No HTML."""
