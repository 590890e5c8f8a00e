"""What every screen shares: the page protocol, actions, storage and rendering."""
