"""Dice notation and random tables."""
