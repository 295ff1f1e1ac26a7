"""What each command does, by the journey's procedure."""
