"""One visitor's conversation with the app: requests in, frames out. It knows nothing of its host."""
