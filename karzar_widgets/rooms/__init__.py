"""Live classes: the only state that the server keeps."""
