"""Two-player Karzar on the screens. It borrows Karzar's pieces."""
