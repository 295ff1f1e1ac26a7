"""HTTP only: a controller for each resource, and what they share."""
