"""A live class: the projector and the phones that follow it."""
