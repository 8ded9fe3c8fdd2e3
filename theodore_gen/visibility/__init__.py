"""The triangle and the ray length at each pixel."""
