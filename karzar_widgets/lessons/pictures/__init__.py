"""Each lesson's small case: what the learner can do to it, and what can be counted in it."""
