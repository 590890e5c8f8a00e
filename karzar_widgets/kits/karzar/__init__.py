"""Karzar on the screens."""
