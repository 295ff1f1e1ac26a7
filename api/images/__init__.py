"""Images: reading their files, and cutting hexes out of them. All of it blocks."""
