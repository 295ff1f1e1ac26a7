"""Hex maps, which belong to a campaign and to no one game: the grid, a map, a chart and its picture."""
