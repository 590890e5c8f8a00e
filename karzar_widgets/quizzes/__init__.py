"""A teacher's own questions: their format, their judging and their place in the browser. No HTML."""
