"""What the road brings in any game: free dice, the GM's tables, checks and weather."""
