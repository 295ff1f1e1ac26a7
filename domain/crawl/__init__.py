"""Hexcrawls, whose travel procedure is data."""
