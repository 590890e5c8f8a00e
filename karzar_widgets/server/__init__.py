"""Voila with our template, forked kernels, and care for kernels whose tabs have gone."""
