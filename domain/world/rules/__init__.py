"""What each of a world's commands does."""
