"""Playing a whole game, against bots or round one device."""
