"""One module for each format that a stored dataset exports to."""
