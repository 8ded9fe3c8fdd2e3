"""The procedural patterns, one file for each family."""
