"""What a caller can ask about the map in play."""
