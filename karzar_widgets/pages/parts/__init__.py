"""The tables and pieces that screens share."""
