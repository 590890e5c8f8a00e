"""The screens. Each is a state, the actions that change it, and a template."""
