"""Offers: listing what a caller can do now, and taking one by its id."""
