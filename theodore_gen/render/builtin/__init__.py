"""The Numba renderer: it shades the visibility pass."""
