"""On PYTHONPATH, this makes a server's fresh deals the same in every run, as `conftest.py` does a test's."""

import random
import secrets


def seeded_draws():
    """The app draws each fresh seed by one of these. Keys and ids come from `token_hex`, and stay unique."""
    source = random.Random(1)
    return {"randbits": source.getrandbits, "randbelow": source.randrange}


if __name__ == "sitecustomize":
    vars(secrets).update(seeded_draws())
