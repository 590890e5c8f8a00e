"""Voila with our template, a few kernels for all tabs, a cap on visitors, and a gate on what they send."""
