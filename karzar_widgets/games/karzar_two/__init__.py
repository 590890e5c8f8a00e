"""Karzar for two."""
