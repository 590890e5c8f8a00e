"""Hosts that need no server: the static site, single files and notebooks."""
