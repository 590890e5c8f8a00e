"""A game on everyone's own phone. docs/tables.md describes it."""
