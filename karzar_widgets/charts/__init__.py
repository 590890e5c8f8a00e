"""Plotly figures, with one theme."""
