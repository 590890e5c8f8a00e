"""The lessons in probability and bluffing."""
