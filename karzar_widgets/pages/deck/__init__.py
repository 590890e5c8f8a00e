"""The editor of the user's own deck, and where that deck is kept."""
