"""What a bad link or a fault shows."""
