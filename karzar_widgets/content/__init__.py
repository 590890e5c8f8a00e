"""All the wording: Persian text files, and the little code that fills them in."""
