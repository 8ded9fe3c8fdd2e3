"""Numba's settings, the disk cache and vector helpers."""
