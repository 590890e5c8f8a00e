"""The stepper."""
