"""A whole game as steps to walk, dealt from a seed or read from a log. No HTML."""
