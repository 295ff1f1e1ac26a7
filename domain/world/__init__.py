"""A world: what a campaign's journeys share."""
