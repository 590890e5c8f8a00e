"""One module for each lesson, named after its id."""
