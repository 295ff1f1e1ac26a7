"""A procedure: what it holds, how its file is read, and the presets."""
