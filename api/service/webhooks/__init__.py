"""Sending a campaign's public story to URLs."""
