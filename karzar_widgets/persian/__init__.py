"""Persian digits, text direction, and the names of things."""
