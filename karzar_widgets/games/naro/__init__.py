"""Cash 'n Guns, under the sheriff rules and the box rules."""
