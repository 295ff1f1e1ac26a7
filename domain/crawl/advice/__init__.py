"""Offers, odds, the outlook and routes."""
