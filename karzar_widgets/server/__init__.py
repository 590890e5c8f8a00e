"""Voila with our template, forked kernels, a cap on visitors, and a gate on what they may send."""
