"""Images: reading their files, cutting hexes out of them, and drawing PNGs. All of it blocks."""
