"""A game in play as it is drawn, which Play and a table of phones both show."""
