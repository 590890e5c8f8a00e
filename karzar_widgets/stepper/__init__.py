"""The stepper, which several screens show, and the bench that joins it to an editor."""
