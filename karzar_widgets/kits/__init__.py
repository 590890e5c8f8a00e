"""All that the screens know of each game. The files beside this one are shared by all games."""
