"""The route and the styles of the editor of the user's own deck."""
